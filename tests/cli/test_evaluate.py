import json
import shutil
from dataclasses import replace

import pytest
from command_runs import run_bioee
from tiny_training import cooking_documents

from bioee.document import Event, Mention, Trigger
from bioee.formats.standoff import write_standoff
from bioee.training import evaluation


@pytest.fixture
def evaluate(tiny_checkpoint, cooking):
    def run(*flags, corpus=cooking / "cooking"):
        return run_bioee("evaluate", tiny_checkpoint, "--corpus", corpus, *flags)

    return run


def test_it_agrees_with_extracting_and_then_scoring(evaluate, tiny_checkpoint, cooking, tmp_path):
    gold, predicted = cooking / "cooking" / "test", tmp_path / "predicted"
    run_bioee("extract", gold, "--model", tiny_checkpoint, "--to", "a2", "-o", predicted)
    scored = json.loads(run_bioee("score", gold, predicted, "--json").stdout)
    run = evaluate("--split", "test", "--json")
    assert (run.status, run.stderr) == (0, "")
    assert json.loads(run.stdout)["by_type"] == scored["by_type"]
    assert scored["events"]["gold"] == 36 and scored["events"]["f1"] > 90


def test_it_prints_a_table_and_takes_a_threshold(evaluate):
    assert {"Boil", "Negation", "Events"} <= set(evaluate().stdout.split())
    assert json.loads(evaluate("--min_score", 1, "--json").stdout)["events"]["predicted"] == 0


@pytest.mark.parametrize("entities", ["given", "find"])
def test_changing_the_gold_changes_no_prediction(evaluate, tmp_path, monkeypatch, entities):
    def misannotated(document):
        """A trigger and an entity to be found, both across a sentence's end."""
        stop = document.text.index(". ")
        span = stop - 2, stop + 4, document.text[stop - 2 : stop + 4]
        given = document.given_entities[: 1 if entities == "find" else None]
        mentions = (*given, Mention("T900", "Pot", *span, given=False))
        return replace(document, entities=mentions, events=(Event("E1", "Mix", Trigger(*span)),))

    predictions, score = [], evaluation.score_documents

    def noting(gold, predicted, **options):
        predictions.append(predicted)
        return score(gold, predicted, **options)

    monkeypatch.setattr(evaluation, "score_documents", noting)
    f1 = []
    for name, change in [("right", replace), ("wrong", misannotated)]:
        for document in cooking_documents(4, 2):
            write_standoff(change(document), tmp_path / name / "dev")
        run = evaluate("--entities", entities, "--json", corpus=tmp_path / name)
        f1.append(json.loads(run.stdout)["events"]["f1"])
    assert predictions[0] == predictions[1]
    assert f1[0] > 90 and f1[1] == 0


def test_splits_that_cannot_be_scored_are_refused(evaluate, cooking, tmp_path):
    blind = shutil.copytree(
        cooking / "cooking", tmp_path / "blind", ignore=shutil.ignore_patterns("*.a2")
    )
    for run, cause in [
        (evaluate("--split", "train"), "12 of the 12 train documents"),
        (evaluate("--split", "dev"), "only train, validation, test"),
        (evaluate(corpus=blind), "no public gold"),
    ]:
        [line] = run.stderr.splitlines()
        assert (run.status, run.stdout) == (1, "") and cause in line
