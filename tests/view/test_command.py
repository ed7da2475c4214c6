import json
import subprocess
import sys

import lxml.html
import pytest
from typer.testing import CliRunner
from view.samples import simple, simple_gold

from bioee.cli import app
from bioee.errors import BioeeError
from bioee.formats import write_documents
from bioee.view import render_page


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_documents([simple()], "results.jsonl", "jsonl")
    write_documents([simple_gold()], "gold.jsonl", "jsonl")
    write_documents([simple_gold()], "gold", "standoff")


def view(*arguments, **options):
    result = CliRunner().invoke(app, ["view", *arguments], catch_exceptions=False, **options)
    assert result.exit_code == 0, result.output


def event_verdicts(path):
    content = json.loads(lxml.html.parse(path).getroot().get_element_by_id("content").text)
    (passage,) = content["documents"][0]["passages"]
    events = [item for item in passage["items"] if item["kind"] == "event"]
    return {event["type"]: event["verdict"] for event in events if "foundBy" not in event}


def test_results_become_a_page(tmp_path):
    view("results.jsonl", "-o", "page.html")
    view("-o", "piped.html", input=(tmp_path / "results.jsonl").read_text())
    for name in ("page.html", "piped.html"):
        assert (tmp_path / name).read_text(encoding="utf-8") == render_page([simple()])


@pytest.mark.parametrize("gold", ["gold", "gold.jsonl"])
def test_results_against_gold(gold):
    view("results.jsonl", "--against", gold, "-o", "page.html")
    assert event_verdicts("page.html") == {
        "Development": "hit",
        "Positive_regulation": "false",
        "Regulation": "miss",
    }


def test_bare_a2_files_borrow_the_golds_text_and_entities(tmp_path):
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare/d1.a2").write_text(
        "T3\tDevelopment 13 25\tangiogenesis\nE1\tDevelopment:T3 AtLoc:T1\n"
    )
    view("bare", "--against", "gold", "-o", "page.html")
    assert event_verdicts("page.html") == {"Development": "hit", "Regulation": "miss"}


@pytest.mark.parametrize(
    ("gold", "output"),
    [("gold", "results.jsonl"), ("gold", "gold/d1.a2"), ("gold.jsonl", "gold.jsonl")],
)
def test_an_input_is_never_replaced(tmp_path, gold, output):
    before = (tmp_path / output).read_bytes()
    with pytest.raises(BioeeError, match="input"):
        view("results.jsonl", "--against", gold, "-o", output)
    assert (tmp_path / output).read_bytes() == before


def test_drawing_needs_no_torch():
    code = "import sys, bioee.view; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
