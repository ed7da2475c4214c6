"""JSON Lines, and JSON files that hold records or BioC."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO, Any

from bioee.document import Document
from bioee.formats.bioc_reading import bioc_document
from bioee.formats.records import to_record
from bioee.formats.source import Source, report

_COLLECTION_KEYS = ("documents", "PubTator3")
_VALUE_START = re.compile(r"\S")
# JSON allows these in a string, but `str.splitlines` and some editors end a line at them.
_LINE_SEPARATORS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def read_jsonl(source: Source) -> Iterator[Document]:
    numbers = count(1)
    for line_number, line in enumerate(source.lines(), 1):
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = f"not one JSON value a line ({_why(error)}); for indented JSON, use --from json"
            report(source.error(cause, line_number), source.on_error)
            next(numbers)
        else:
            yield from _documents(value, source, line_number, numbers)


def read_json(source: Source) -> Iterator[Document]:
    """One JSON value or several in a row, laid out in any way. The file is read whole."""
    text, end, numbers, decoder = source.text(), 0, count(1), json.JSONDecoder()
    while start := _VALUE_START.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            cause = f"the JSON is truncated or malformed ({_why(error)})"
            raise source.error(cause, getattr(error, "lineno", None)) from None
        yield from _documents(value, source, None, numbers)


def _why(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg}, column {error.colno}"
    return "it nests too deeply" if isinstance(error, RecursionError) else str(error)


def _documents(
    value: Any, source: Source, line: int | None, numbers: Iterator[int]
) -> Iterator[Document]:
    for item in value if isinstance(value, list) else [value]:
        for member in _members(item):
            number = next(numbers)
            if isinstance(member, dict) and "passages" in member and "text" not in member:
                yield from source.attempt(line, bioc_document, member, source.left_out)
            else:
                yield from source.attempt(line, source.row_document, member, number)


def _members(value: Any) -> list[Any]:
    """The documents of a BioC collection, or else the value itself."""
    if isinstance(value, dict) and "text" not in value:
        for key in _COLLECTION_KEYS:
            if isinstance(value.get(key), list):
                return value[key]
    return [value]


def write_jsonl(documents: Iterable[Document], stream: IO[bytes]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode
    for document in documents:
        line = encode(to_record(document))
        for separator, escape in _LINE_SEPARATORS.items():
            line = line.replace(separator, escape)
        stream.write(f"{line}\n".encode())
