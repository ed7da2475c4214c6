"""Parquet: one record a row."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from bioee.document import Document
from bioee.formats.records import to_record
from bioee.formats.source import Source

ROWS_PER_BATCH = 1000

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


def read_parquet(source: Source) -> Iterator[Document]:
    """Read results, or any table with a text column."""
    # The index is at the end, so a pipe or a gzip file has to be read whole.
    is_seekable = source.path.is_file() and source.path.suffix.lower() != ".gz"
    try:
        with pq.ParquetFile(
            source.path if is_seekable else pa.BufferReader(source.stream.read())
        ) as file:
            names = file.schema_arrow.names
            source.require_columns(names)
            named = (source.text_column, source.id_column)
            wanted = [name for name in names if name in named or name in ARROW_SCHEMA.names]
            batches = file.iter_batches(ROWS_PER_BATCH, columns=wanted, use_threads=False)
            rows = (row for batch in batches for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield from source.attempt(number, source.row_document, row, number)
    except (pa.ArrowException, UnicodeDecodeError) as error:
        raise source.error(f"not a Parquet file, or a damaged one ({error})") from None


def parquet_writer(stream: IO[bytes]) -> pq.ParquetWriter:
    return pq.ParquetWriter(stream, ARROW_SCHEMA, compression="zstd")


def write_parquet(documents: Iterable[Document], stream: IO[bytes]) -> None:
    records = map(to_record, documents)
    with parquet_writer(stream) as writer:
        while batch := list(islice(records, ROWS_PER_BATCH)):
            writer.write_table(pa.Table.from_pylist(batch, ARROW_SCHEMA))
