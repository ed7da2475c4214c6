"""A corpus as Parquet files, one a split, each of which says what corpus it belongs to."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from bioee.corpora.corpus import SPLITS, Corpus, Splits
from bioee.errors import InputError
from bioee.formats.files import atomic_write
from bioee.formats.parquet import ARROW_SCHEMA
from bioee.formats.records import from_record
from bioee.formats.validation import validate

_METADATA_KEY = b"bioee.corpus"


def description(corpus: Corpus) -> dict[str, Any]:
    """Everything about a corpus but its documents, as JSON data."""
    facts = {field.name: getattr(corpus, field.name) for field in fields(corpus)}
    del facts["splits"]
    return facts | {"unlabelled": sorted(corpus.unlabelled)}


def write_split(corpus: Corpus, table: pa.Table, path: Path) -> None:
    metadata = {_METADATA_KEY: json.dumps(description(corpus))}
    with atomic_write(path, "wb") as stream:
        pq.write_table(table.replace_schema_metadata(metadata), stream)


def split_files(folder: Path) -> list[Path]:
    """The splits' files in a folder that export wrote, or in one corpus's part of it."""
    return [
        path
        for split in SPLITS
        for pattern in (f"{split}.parquet", f"*/{split}.parquet")
        for path in folder.glob(pattern)
    ]


def read_exported(paths: list[Path]) -> Corpus:
    folders = sorted({str(path.parent) for path in paths})
    if len(folders) > 1:
        raise InputError(f"several corpora are here; name one of {', '.join(folders)}")
    splits: Splits = {}
    for path in paths:
        try:
            file = pq.ParquetFile(path)
            records = file.read(ARROW_SCHEMA.names).to_pylist()
        except pa.ArrowException as error:
            raise InputError(f"not a complete Parquet file ({error})", path) from error
        metadata = file.schema_arrow.metadata or {}
        if _METADATA_KEY not in metadata:
            raise InputError("was not written by `bioee data export`", path)
        splits[path.stem] = [validate(from_record(record), path) for record in records]
    known = json.loads(metadata[_METADATA_KEY])
    return Corpus(**known | {"splits": splits, "unlabelled": frozenset(known["unlabelled"])})
