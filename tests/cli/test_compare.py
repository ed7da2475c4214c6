import json

import pytest
from command_runs import run_bioee

from bioee.formats.records import to_record
from bioee.scoring import read_gold_folder

RIGHT = "T2\tBinding 10 15\tbinds\nE1\tBinding:T2 Theme:T1\n"
WIDE = "T2\tBinding 4 15\toften binds\nE1\tBinding:T2 Theme:T1\n"
BARE = "T2\tBinding 10 15\tbinds\nE1\tBinding:T2\n"


@pytest.fixture
def inputs(tmp_path):
    """Thirty documents: the gold, a system that misses half the Themes, and one with wide spans."""
    folders = gold, first, second = [tmp_path / name for name in ("gold", "first", "second")]
    for folder in folders:
        folder.mkdir()
    for number in range(30):
        (gold / f"d{number}.txt").write_text("p53 often binds MDM2.")
        (gold / f"d{number}.a1").write_text("T1\tProtein 0 3\tp53\n")
        for folder, events in ((gold, RIGHT), (first, (RIGHT, BARE)[number % 2]), (second, WIDE)):
            (folder / f"d{number}.a2").write_text(events)
    return folders


def as_json(*arguments):
    run = run_bioee(*arguments, "--json")
    assert (run.status, run.stderr) == (0, "")
    return json.loads(run.stdout)


def test_the_listing_gives_both_scores_and_the_test(inputs):
    lines = [" ".join(line.split()) for line in run_bioee("compare", *inputs).stdout.splitlines()]
    assert "First 30 15 30 15 50.00 50.00 50.00" in lines
    assert "Second 30 30 30 30 100.00 100.00 100.00" in lines
    assert lines[-2:] == [
        "Second minus first: +50.00 F1, 95% interval +33.33 to +66.67, p = 0.0002",
        "30 documents, approximate matching, bionlp protocol, 10,000 samples, seed 0",
    ]


@pytest.mark.parametrize(
    ("rules", "chosen", "measure", "difference"),
    [
        ((), (), "events", 50),
        (("--match", "strict"), (), "events", -50),
        ((), ("--measure", "triggers"), "triggers", 0),
        (("--protocol", "cec"), (), "elements", -100),
    ],
)
def test_scores_are_those_of_the_score_command(inputs, rules, chosen, measure, difference):
    gold, first, second = inputs
    result = as_json("compare", *inputs, *rules, *chosen, "--samples", 200, "--seed", 3)
    assert (result["measure"], result["difference"]) == (measure, difference)
    assert (result["samples"], result["seed"]) == (200, 3)
    assert result["first"] == as_json("score", gold, first, *rules)[measure]
    assert result["second"] == as_json("score", gold, second, *rules)[measure]


def test_json_lines_compare_as_folders_do(inputs, tmp_path):
    gold, first, _ = inputs
    path = tmp_path / "gold.jsonl"
    path.write_text("".join(json.dumps(to_record(d)) + "\n" for d in read_gold_folder(gold)[::-1]))
    assert as_json("compare", path, first, path) == as_json("compare", gold, first, gold)


def test_few_documents_bring_a_warning(inputs, tmp_path):
    for path in tmp_path.glob("*/d0.*"):
        path.unlink()
    run = run_bioee("compare", *inputs, "--json")
    assert json.loads(run.stdout)["documents"] == 29
    assert "with only 29 documents" in run.stderr


@pytest.mark.parametrize(
    ("removed", "options", "message"),
    [
        ("second/d7.a2", (), "the second predictions: no prediction for document 'd7'"),
        ("*/d[1-9]*", (), "needs more than one"),
        ("nothing", ("--measure", "relations"), "the gold has no relations"),
        ("nothing", ("--samples", 0), "samples must be"),
    ],
)
def test_bad_input_is_explained(inputs, tmp_path, removed, options, message):
    for path in tmp_path.glob(removed):
        path.unlink()
    run = run_bioee("compare", *inputs, *options)
    assert (run.status, run.stdout) == (1, "")
    assert message in run.stderr


def test_a_missing_path_is_named(inputs, tmp_path):
    run = run_bioee("compare", *inputs[:2], tmp_path / "third")
    assert "third: no such file or folder" in run.stderr
