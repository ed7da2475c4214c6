"""`--task` and `--model`, and relations in each output format."""

import csv
import json

import networkx
import pytest
from command_runs import run_bioee

from bioee.formats import read_documents
from bioee.tasks import BUNDLED_MODELS, DETECTION_TASK, EVENT_TASK, INTERACTION_TASK

TEXT = "Oskel is dulled by Velmo root."


@pytest.fixture
def extract(trained):
    def run(*options):
        done = run_bioee("extract", "--text", TEXT, "--model", trained("sdpgru"), *options)
        assert done.status == 0, done.stderr
        return done

    return run


def test_a_model_does_its_own_task_unless_told(trained):
    command = "extract", "--text", "Bo boils rice.", "--model", trained("crfattn")
    runs = run_bioee(*command), run_bioee(*command, "--task", DETECTION_TASK)
    counts = [[len(event["arguments"]) for event in run.records()[0]["events"]] for run in runs]
    assert counts == [[2], [0]]


def test_a_task_alone_chooses_its_bundled_model(extract, trained, monkeypatch):
    monkeypatch.setitem(BUNDLED_MODELS, INTERACTION_TASK, trained("sdpgru"))
    [result] = run_bioee("extract", "--text", TEXT, "--task", INTERACTION_TASK).records()
    assert result["relations"] and [result] == extract().records()


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (EVENT_TASK, f"this sdpgru model cannot do {EVENT_TASK}, only {INTERACTION_TASK}"),
        ("ddi", f"no task 'ddi': there are {EVENT_TASK}"),
    ],
)
def test_a_wrong_task_is_named_in_one_line(task, cause, trained):
    run = run_bioee("extract", "--text", TEXT, "--model", trained("sdpgru"), "--task", task)
    [line] = run.stderr.splitlines()
    assert run.status == 1 and cause in line


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("o.jsonl", "jsonl"),
        ("o.parquet", "parquet"),
        ("o.xml", "bioc"),
        ("o", "brat"),
        ("o", "standoff"),
    ],
)
def test_a_relation_is_read_back_from_what_was_written(name, kind, extract, tmp_path):
    extract("-o", tmp_path / name, "--to", kind)
    [document] = read_documents(tmp_path / name)
    named = {entity.id: entity.text for entity in document.entities}
    found = [(link.type, named[link.head], named[link.tail]) for link in document.relations]
    assert found == [("dull", "Velmo root", "Oskel")]


def test_a_relation_in_the_formats_for_people_and_other_programs(extract, tmp_path):
    assert 'R1 dull "Velmo root" -> "Oskel"' in extract("--to", "listing").stdout
    [row] = csv.DictReader(extract("--to", "csv").stdout.splitlines())
    assert row["arguments"] == "head: Velmo root (Remedy); tail: Oskel (Remedy)"
    assert (row["type"], row["sentence"]) == ("dull", TEXT)
    [(_, _, edge)] = networkx.parse_graphml(extract("--to", "graphml").stdout).edges(data=True)
    assert "dull" in edge.values()
    assert '"dull"' in extract("--to", "html").stdout


@pytest.mark.parametrize(
    ("name", "corpus", "options", "measure"),
    [
        ("sdpgru", "remedies", [], "relations"),
        ("crfattn", "cooking", ["--task", DETECTION_TASK], "triggers"),
    ],
)
def test_evaluate_scores_the_task(name, corpus, options, measure, trained, invented):
    run = run_bioee("evaluate", trained(name), "--corpus", invented / corpus, "--json", *options)
    report = json.loads(run.stdout)
    assert report[measure]["f1"] > 90 and report["arguments"]["predicted"] == 0


def test_shards_are_made_for_the_task(trained, tmp_path):
    (tmp_path / "note.txt").write_text("Bo boils rice.")
    options = "--model", trained("crfattn"), "--task", DETECTION_TASK, "--to", "jsonl"
    run = run_bioee("extract", tmp_path / "note.txt", "-o", tmp_path / "shards", *options)
    assert run.status == 0, run.stderr
    [document] = read_documents(tmp_path / "shards")
    assert [(event.type, event.arguments) for event in document.events] == [("Boil", ())]
