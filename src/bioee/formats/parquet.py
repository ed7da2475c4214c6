"""Parquet: one record a row."""

import pyarrow as pa

_SPANS = pa.list_(pa.list_(pa.int32()))
_OFFSETS = [("start", pa.int32()), ("end", pa.int32())]
_EXTENT = [*_OFFSETS, ("text", pa.string()), ("fragments", _SPANS)]
_ID_AND_TYPE = [("id", pa.string()), ("type", pa.string())]
_SCORE = pa.float64()  # Python's own float, so that a score reads back exactly


def _list_of(*fields: tuple[str, pa.DataType]) -> pa.DataType:
    return pa.list_(pa.struct(fields))


_ATTRIBUTES = ("attributes", _list_of(("name", pa.string()), ("value", pa.string())))

ARROW_SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "text": pa.string(),
        "sentences": _SPANS,
        "sections": _list_of(("name", pa.string()), *_OFFSETS),
        "equivalences": pa.list_(pa.list_(pa.string())),
        "entities": _list_of(
            *_ID_AND_TYPE,
            *_EXTENT,
            ("given", pa.bool_()),
            ("score", _SCORE),
            ("identifiers", pa.list_(pa.string())),
            _ATTRIBUTES,
        ),
        "events": _list_of(
            *_ID_AND_TYPE,
            ("trigger", pa.struct(_EXTENT)),
            ("arguments", _list_of(("role", pa.string()), ("ref", pa.string()))),
            ("negated", pa.bool_()),
            ("speculated", pa.bool_()),
            ("score", _SCORE),
            ("negation_score", _SCORE),
            ("speculation_score", _SCORE),
            _ATTRIBUTES,
        ),
        "relations": _list_of(
            *_ID_AND_TYPE,
            ("head", pa.string()),
            ("tail", pa.string()),
            ("score", _SCORE),
            _ATTRIBUTES,
        ),
    }
)
