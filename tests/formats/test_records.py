import json

import numpy as np
import pytest
from hypothesis import given
from strategies import documents

from bioee.document import Document, Mention
from bioee.errors import InputError
from bioee.formats import from_record, to_record

TEXT = "VEGF induces growth."
VEGF = {"type": "Gene", "start": 0, "end": 4}
INDUCES = {"type": "Regulation", "trigger": {"start": 5, "end": 12}}


@given(documents())
def test_a_record_is_plain_json_that_reads_back(document):
    record = to_record(document)
    assert json.loads(json.dumps(record)) == record
    assert from_record(record) == document
    assert record.keys() == to_record(Document("empty", "")).keys()


def test_entities_need_only_a_type_and_a_place():
    pieces = {"type": "Cell", "fragments": [(13, 19), (0, 4)], "text": "VEGF growth"}
    entities = [VEGF, {**VEGF, "id": "T1", "given": False}, pieces]
    assert from_record({"text": TEXT, "entities": entities}).entities == (
        Mention("T2", "Gene", 0, 4, "VEGF"),
        Mention("T1", "Gene", 0, 4, "VEGF", given=False),
        Mention("T3", "Cell", 0, 19, TEXT[:19], ((0, 4), (13, 19))),
    )


@pytest.mark.parametrize(
    ("extra", "mode"), [({}, "find"), ({"entities": None}, "find"), ({"entities": []}, "given")]
)
def test_an_entities_key_means_given(extra, mode):
    assert from_record({"text": TEXT, **extra}).entity_mode == mode


def test_offsets_and_quotes_as_other_tools_write_them():
    entity = {"type": "Gene", "start": 0.0, "end": 4.0, "text": "IL 2"}
    document = from_record({"id": 7.0, "text": "IL\u00a02", "entities": [entity]})
    assert (document.id, document.entities) == ("7", (Mention("T1", "Gene", 0, 4, "IL\u00a02"),))


def test_numpy_values_become_plain_ones():
    entity = {**VEGF, "end": np.int64(4), "given": np.False_, "score": np.float32(0.5), "id": None}
    record = {"id": np.int32(7), "text": TEXT, "entities": np.array([entity])}
    result = json.loads(json.dumps(to_record(from_record(record))))
    assert result["id"] == "7"
    assert [result["entities"][0][key] for key in ("end", "given", "score")] == [4, False, 0.5]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([TEXT], "must be an object"),
        ({"abstract": TEXT}, r'no "text" \(it has: abstract\)'),
        ({"text": 3}, '"text" of the record needs a string, not 3'),
        ({"text": "a\ud800"}, "surrogate"),
        ({"text": TEXT, "entities": "VEGF"}, "needs a list"),
        ({"text": TEXT, "entities": [{"start": 0, "end": 4}]}, r'entities\[0\] has no "type"'),
        ({"text": TEXT, "entities": [{**VEGF, "end": "4"}]}, "needs a whole number"),
        ({"text": TEXT, "entities": [{**VEGF, "end": 99}]}, "outside the text"),
        ({"text": TEXT, "entities": [{**VEGF, "text": "EGF"}]}, "'EGF', but .* is 'VEGF'"),
        ({"text": TEXT, "entities": [{**VEGF, "score": float("nan")}]}, "needs a number"),
        ({"text": TEXT, "entities": [{**VEGF, "fragments": [[0, 2], [5, 9]]}]}, "cover 0-9"),
        ({"id": "d7", "text": TEXT, "entities": [{**VEGF, "end": 4.5}]}, "^document 'd7': .*4.5"),
        ({"text": TEXT, "sentences": [0, 20]}, "pairs"),
        ({"text": TEXT, "events": [{**INDUCES, "negated": "no"}]}, "true or false"),
        (
            {"text": TEXT, "events": [{**INDUCES, "arguments": [{"role": "Theme", "ref": "T9"}]}]},
            "T9",
        ),
        (
            {"text": TEXT, "events": [{**INDUCES, "arguments": [{"role": "Theme", "ref": "E1"}]}]},
            "cycle",
        ),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(record, message):
    with pytest.raises(InputError, match=message):
        from_record(record)
