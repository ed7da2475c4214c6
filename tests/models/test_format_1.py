"""A stored checkpoint opens in every later release.

`format_1/` holds a tiny model of the cooking corpus, and its predictions, as the last release
with format 1 wrote them. Never write them again with newer code.
"""

import json
from pathlib import Path

import pytest
from comparisons import approximately
from tiny_training import train_tiny
from transformers import AutoModel, pipeline

from bioee.models.configuration import FORMAT_VERSION
from bioee.tasks import DETECTION_TASK, EVENT_TASK

CHECKPOINT = Path(__file__).parent / "format_1" / "checkpoint"
STORED = list(map(json.loads, (CHECKPOINT.parent / "predictions.jsonl").read_text().splitlines()))


def format_of(folder):
    return json.loads((folder / "config.json").read_text())["format_version"]


def results(folder):
    extract = pipeline(EVENT_TASK, model=folder)
    return [extract(row["input"]) for row in STORED]


@pytest.fixture(scope="module")
def expected():
    return approximately([row["result"] for row in STORED])


def test_it_predicts_what_it_did_when_it_was_stored(expected):
    assert format_of(CHECKPOINT) == 1
    assert results(CHECKPOINT) == expected


def test_it_is_saved_again_in_the_current_format(expected, tmp_path):
    AutoModel.from_pretrained(CHECKPOINT).save_pretrained(tmp_path)
    assert format_of(tmp_path) == FORMAT_VERSION
    assert results(tmp_path) == expected


def test_it_does_a_task_that_is_newer_than_it():
    result = pipeline(DETECTION_TASK, model=CHECKPOINT)("Bo never boils beans.")
    assert [(event["type"], event["negated"]) for event in result["events"]] == [("Boil", True)]


def test_it_can_be_fine_tuned(cooking, tmp_path, caplog):
    old = AutoModel.from_pretrained(CHECKPOINT)
    inherited = dict.fromkeys([*old.config.to_dict(), "word_vectors", "treebank"])
    flags = {"init_from": CHECKPOINT, "max_steps": 3, "learning_rate": 1e-3}
    new = train_tiny(cooking, tmp_path, **inherited | flags)
    assert "do not fit" not in caplog.text
    assert not new.triggers.weight.equal(old.triggers.weight)
    assert new.record.scores[0].f1 > 90  # which three steps could not reach from scratch
    assert format_of(tmp_path) == FORMAT_VERSION
