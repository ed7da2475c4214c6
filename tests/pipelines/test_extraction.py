import itertools
import json
import logging

import datasets
import pandas as pd
import pytest
from transformers import BertConfig, BertModel, pipeline
from transformers.pipelines import PIPELINE_REGISTRY
from transformers.pipelines.pt_utils import KeyDataset

import bioee
from bioee.document import Document, Mention
from bioee.errors import BioeeError, CheckpointError, InputError
from bioee.tasks import BUNDLED_MODELS

TASK = "biomedical-event-extraction"
TEXTS = ["Ada stops the boiling of rice and plums.", "", "Bo never boils beans.", " \n"]
BEANS = {"id": "mine", "type": "Food", "start": 15, "end": 20}
RECORD = {"id": "d1", "text": TEXTS[2], "entities": [BEANS]}


@pytest.fixture(scope="module")
def extract(tiny_checkpoint):
    return pipeline(TASK, model=tiny_checkpoint)


def event_types(result):
    return sorted(event["type"] for event in result["events"])


def entity_texts(result):
    return sorted(entity["text"] for entity in result["entities"])


def test_a_text_gives_nested_events_as_json_data(extract):
    result = extract(TEXTS[0])
    assert json.loads(json.dumps(result)) == result
    assert entity_texts(result) == ["Ada", "plums", "rice"]
    assert event_types(result) == ["Boil", "Boil", "Stop", "Stop"]
    boilings = {event["id"] for event in result["events"] if event["type"] == "Boil"}
    refs = {argument["ref"] for event in result["events"] for argument in event["arguments"]}
    assert boilings <= refs


def test_a_record_keeps_its_id_and_its_entities(extract):
    result = extract(RECORD)
    assert result["id"] == "d1"
    assert [(entity["id"], entity["given"]) for entity in result["entities"]] == [("mine", True)]


@pytest.mark.parametrize(
    "wrap",
    [
        list,
        tuple,
        lambda texts: pd.Series(texts, index=[9, 7, 5, 3]),
        lambda texts: pd.Series(texts).to_numpy(),
        lambda texts: datasets.Dataset.from_dict({"text": texts}),
        lambda texts: datasets.Dataset.from_dict({"body": texts})["body"],
        lambda texts: KeyDataset(datasets.Dataset.from_dict({"body": texts}), "body"),
    ],
    ids=["list", "tuple", "series", "array", "dataset", "column", "key dataset"],
)
def test_a_collection_gives_a_list_in_its_order(extract, wrap):
    results = extract(wrap(TEXTS), batch_size=2)
    assert [(result["id"], result["text"]) for result in results] == [
        *zip("0123", TEXTS, strict=True)
    ]
    assert [len(result["events"]) for result in results] == [4, 0, 1, 0]


def test_rows_of_a_corpus_are_read_with_their_entities(extract, cooking):
    rows = bioee.load_corpus(cooking / "cooking")["test"]
    for row, result in zip(rows, extract(rows), strict=True):
        given = [[e["id"] for e in item["entities"] if e["given"]] for item in (row, result)]
        assert result["id"] == row["id"]
        assert given[0] == given[1] != []
        assert event_types(result) == event_types(row)


def test_a_generator_is_read_lazily(extract):
    counter = itertools.count()
    results = extract(TEXTS[2] + " " * 100_000 for _ in counter)
    assert next(counter) == 0
    assert event_types(next(results)) == ["Boil"]


def test_a_result_fed_back_says_once_that_it_gives_no_entity(tiny_checkpoint, caplog):
    extract = pipeline(TASK, model=tiny_checkpoint)
    result, with_given = extract(TEXTS[0]), extract(RECORD)
    assert extract(with_given) == with_given
    assert extract(result, entities="find") == result
    assert extract(result, entities="given")["entities"] == []
    assert "no given entity" not in caplog.text
    assert extract(result)["entities"] == extract(result)["entities"] == []
    assert caplog.text.count("no given entity") == 1


def test_no_input_gives_no_result(extract):
    assert extract([]) == []


def test_options_hold_from_the_build_and_give_way_to_a_call(extract):
    strict = pipeline(TASK, model=extract.model, min_score=1, entities="find", schema="cooking")
    assert entity_texts(strict(RECORD)) == ["Bo", "beans"]
    assert event_types(strict(RECORD)) == []
    assert event_types(strict(RECORD, min_score=0.3)) == ["Boil"]
    assert entity_texts(strict(RECORD, entities="given")) == ["beans"]
    assert event_types(strict(RECORD)) == []


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"min_score": 50}, BioeeError, "from 0 to 1"),
        ({"schema": "mlee"}, BioeeError, "this model has cooking"),
        ({"entities": "gold"}, BioeeError, "'given', 'find' or 'merge'"),
        ({"entities": [BEANS]}, BioeeError, "'given', 'find' or 'merge'"),
        ({"threshold": 0.5}, TypeError, "there are entities, min_score, schema"),
    ],
)
def test_a_bad_option_is_refused_at_once(extract, options, error, cause):
    with pytest.raises(error, match=cause):
        pipeline(TASK, model=extract.model, **options)
    with pytest.raises(error, match=cause):
        extract(iter(TEXTS), **options)


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        (None, "not NoneType"),
        (b"Bo boils.", "not bytes"),
        (pd.DataFrame({"text": TEXTS}), "not DataFrame"),
        (["Bo.", None], "input 1 is None"),
        (pd.Series(["Bo.", "Ada.", float("nan")]), "input 2 is nan"),
        ([["Bo", "boils"]], r"input 0 is \['Bo', 'boils'\]"),
        (["Bo.", {"body": "Bo."}], "document '1'.*text"),
        ({"id": "d1", "text": "Bo.", "entities": [BEANS]}, "document 'd1'.*15"),
        (Document("d1", "Bo.", (Mention("T1", "Food", 5, 9, "rice"),)), "outside the text"),
    ],
)
def test_a_bad_input_is_named(extract, inputs, cause):
    with pytest.raises(InputError, match=cause):
        extract(inputs)


def test_a_model_of_another_kind_is_refused():
    config = BertConfig(vocab_size=4, hidden_size=4, num_hidden_layers=0)
    with pytest.raises(CheckpointError, match=f"this bert model cannot do {TASK}"):
        pipeline(TASK, model=BertModel(config))


def test_the_default_model_loads_without_a_word(tiny_checkpoint, monkeypatch, caplog, capfd):
    monkeypatch.setattr(logging.getLogger("transformers"), "propagate", True)
    default = PIPELINE_REGISTRY.supported_tasks[TASK]["default"]
    monkeypatch.setitem(default, "model", (str(tiny_checkpoint), None))
    pipeline(TASK)
    assert "No model was supplied" in caplog.text  # other defaults keep their warning

    caplog.clear()
    capfd.readouterr()
    monkeypatch.setitem(BUNDLED_MODELS, TASK, tiny_checkpoint)
    assert event_types(pipeline(TASK)(TEXTS[2])) == ["Boil"]
    assert (caplog.text, *capfd.readouterr()) == ("", "", "")
