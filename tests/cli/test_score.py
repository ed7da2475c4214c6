import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bioee.cli import app
from bioee.errors import InputError
from bioee.formats.records import to_record
from bioee.formats.standoff import read_standoff

A1 = "T1\tProtein 0 3\tp53\nT2\tProtein 16 20\tMDM2\n"
A2 = "T3\tBinding 10 15\tbinds\nE1\tBinding:T3 Theme:T1 Theme2:T2\n"
GOLD = {"d1.txt": "p53 often binds MDM2.", "d1.a1": A1, "d1.a2": A2}
ONE_OF_TWO = "T3\tBinding 4 15\toften binds\nE1\tBinding:T3 Theme:T2 Theme2:T1\nE2\tBinding:T3\n"
OWN_IDS = (
    "T1\tBinding 4 15\toften binds\nT2\tProtein 0 3\tp53\nT3\tProtein 16 20\tMDM2\n"
    "E1\tBinding:T1 Theme:T2 Theme2:T3\nE2\tBinding:T1\n"
)


@pytest.fixture
def folder(tmp_path):
    def make(name, files):
        (tmp_path / name).mkdir()
        for file, content in files.items():
            (tmp_path / name / file).write_text(content)
        return tmp_path / name

    return make


def run(*arguments):
    result = CliRunner().invoke(app, ["score", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def as_jsonl(folder):
    path = folder.with_suffix(".jsonl")
    path.write_text(json.dumps(to_record(read_standoff(folder / "d1.txt"))) + "\n")
    return path


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"d1.a2": ONE_OF_TWO}, id="bare"),
        pytest.param({"d1.A2": ONE_OF_TWO, "d1.a1": A1, "._d1.a2": ""}, id="with a1"),
        pytest.param({"d1.a2": ONE_OF_TWO, "d1.txt": GOLD["d1.txt"]}, id="with text"),
        pytest.param(GOLD | {"d1.a2": ONE_OF_TWO}, id="whole"),
        pytest.param({"d1.a2": OWN_IDS}, id="bare, from raw text"),
        pytest.param({"d1.txt": GOLD["d1.txt"], "d1.a2": OWN_IDS}, id="from raw text"),
        pytest.param({"d1.txt": GOLD["d1.txt"], "d1.ann": OWN_IDS}, id="brat"),
    ],
)
def test_every_layout_of_predictions_scores_alike(folder, files):
    report = json.loads(run(folder("gold", GOLD), folder("predicted", files), "--json"))
    assert report["by_type"] == {"Binding": report["events"]}
    assert report["events"] == {
        **{"gold": 1, "gold_matched": 1, "predicted": 2, "predicted_matched": 1},
        **{"precision": 50, "recall": 100, "f1": pytest.approx(200 / 3)},
    }
    assert report["entities"]["f1"] == 100


def test_json_lines_score_as_folders_do(folder):
    gold, predicted = folder("gold", GOLD), folder("predicted", GOLD | {"d1.a2": ONE_OF_TWO})
    expected = run(gold, predicted)
    assert run(as_jsonl(gold), as_jsonl(predicted)) == run(gold, as_jsonl(predicted)) == expected
    assert run(as_jsonl(gold), folder("bare", {"d1.a2": ONE_OF_TWO})) == expected


def test_the_tables_have_a_row_for_each_type(folder):
    folders = folder("gold", GOLD), folder("predicted", {"d1.a2": ONE_OF_TWO})
    rows = [" ".join(row.split()) for row in run(*folders).splitlines()]
    assert "Binding 1 1 2 1 50.00 100.00 66.67" in rows
    assert "Protein 2 2 2 2 100.00 100.00 100.00" in rows
    rows = [" ".join(row.split()) for row in run(*folders, "--protocol", "ace").splitlines()]
    assert {"Triggers 1 0 1 0 0.00 0.00 0.00", "Theme 2 2 2 2 100.00 100.00 100.00"} <= {*rows}


@pytest.mark.parametrize(
    ("predicted", "cause"),
    [
        ({"d1.txt": GOLD["d1.txt"]}, "no prediction for document 'd1'"),
        ({"d1.a2": A2, "d2.a2": ""}, "no gold for document 'd2'"),
        ({"d1.a2": A2 + "E2\tBinding:T3 Theme:T9"}, r"d1\.a2:3: E2 refers to T9"),
        (GOLD | {"d1.txt": GOLD["d1.txt"] + " More."}, "different texts"),
    ],
)
def test_predictions_that_do_not_fit_are_refused(folder, predicted, cause):
    with pytest.raises(InputError, match=cause):
        run(folder("gold", GOLD), folder("predicted", predicted))


def test_unlabelled_gold_is_refused(folder):
    gold = folder("gold", {"d1.txt": GOLD["d1.txt"], "d1.a1": A1})
    predicted = folder("predicted", GOLD)
    for unlabelled in (gold, as_jsonl(gold)):
        with pytest.raises(InputError, match="no gold to score against"):
            run(unlabelled, predicted)


def test_scoring_imports_no_deep_learning_library(folder):
    gold = as_jsonl(folder("gold", GOLD))
    script = (
        "import sys; from bioee.cli import app; app(standalone_mode=False);"
        "print('imported:', sorted({'torch', 'transformers', 'datasets'} & sys.modules.keys()))"
    )
    output = subprocess.check_output([sys.executable, "-c", script, "score", gold, gold], text=True)
    assert "100.00" in output
    assert output.endswith("imported: []\n")
