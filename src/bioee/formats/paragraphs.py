"""Unlabelled text, a paragraph at a time."""

import zlib
from collections.abc import Iterator
from gzip import BadGzipFile
from lzma import LZMAError
from pathlib import Path

import smart_open

from bioee.errors import InputError
from bioee.formats.reading import read_documents


def read_paragraphs(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a text file, which may be compressed, or of any other format's documents."""
    if ".txt" not in map(str.lower, path.suffixes):
        for document in read_documents(path, encoding=encoding):
            yield from document.text.splitlines()
        return
    try:  # line by line, because such a file may be far larger than a document
        with smart_open.open(path.resolve(), encoding=encoding) as lines:
            yield from lines
    except (UnicodeError, LookupError, EOFError, LZMAError, BadGzipFile, zlib.error) as error:
        raise InputError(f"not whole {encoding} text; see --encoding ({error})", path) from error
