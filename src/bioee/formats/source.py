"""One input, a file or standard input, as every reader sees it."""

import gzip
import io
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.files import decode_text
from bioee.formats.records import from_record

STANDARD_STREAM = Path("-")
MAX_EXPANSION = 200  # of a gzip file; PubMed's expand about 10 times
EXPANSION_ALLOWANCE = 64 * 2**20  # bytes that any gzip file may expand to
HEAD_BYTES = 4096


class Citation(NamedTuple):
    """What a PubMed file says of a PMID: that here is its record, or that it is deleted."""

    pmid: int
    version: int
    is_deleted: bool


ErrorHandler = Callable[[InputError], None]
CitationHandler = Callable[[Citation], None]


@dataclass(frozen=True)
class Source:
    """An open input, with the options for reading it."""

    path: Path
    stream: io.BufferedReader
    encoding: str = "utf-8"
    text_column: str | None = None
    id_column: str | None = None
    on_error: ErrorHandler | None = None
    on_citation: CitationHandler | None = None
    left_out: Counter[str] = field(default_factory=Counter)  # to tell the user of, by kind

    @property
    def name(self) -> str:
        return input_name(self.path)

    @property
    def stem(self) -> str:
        return "stdin" if self.path == STANDARD_STREAM else without_gz(self.path).stem

    def head(self) -> str:
        """Roughly how the input begins, to tell its format by. Nothing is consumed."""
        start = self.stream.peek(HEAD_BYTES)[:HEAD_BYTES]
        return start.decode(self.encoding, errors="replace").lstrip("\ufeff \t\r\n")

    def text(self) -> str:
        return decode_text(self.stream.read(), self.encoding, self.name)

    def lines(self) -> Iterator[str]:
        """The lines with their ends. Only CR and LF end one, not U+2028 and its kin."""
        done = 0
        try:
            for line in io.TextIOWrapper(self.stream, self.encoding, newline=""):
                if "\0" in line:
                    raise self.error("a binary file, or UTF-16 text that needs --encoding")
                done += 1
                yield line.removeprefix("\ufeff")  # joined files have a mark at each seam
        except UnicodeDecodeError as error:
            raise self.wrong_encoding(
                done + error.object.count(b"\n", 0, error.start) + 1
            ) from None
        except UnicodeError:  # UTF-16 without its byte-order mark
            raise self.wrong_encoding() from None

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.name, line)

    def wrong_encoding(self, line: int | None = None) -> InputError:
        return self.error(f"not {self.encoding} text; name its encoding with --encoding", line)

    def missing_column(self, column: str, columns: Iterable[str]) -> InputError:
        option = "--id_column" if column == self.id_column else "--text_column"
        names = ", ".join(columns)
        return self.error(f"no column {column!r}; choose one with {option} from: {names:.300}")

    def require_columns(self, columns: Collection[str]) -> None:
        for column in (self.text_column or "text", self.id_column):
            if column is not None and column not in columns:
                raise self.missing_column(column, columns)

    def attempt(
        self, line: int | None, build: Callable[..., Document], *arguments: Any
    ) -> Iterator[Document]:
        """Yield the document that `build` makes, or report why there is none."""
        try:
            document = build(*arguments)
        except InputError as error:
            report(self.error(error.cause, error.line or line), self.on_error)
        else:
            yield document

    def row_document(self, row: Any, number: int) -> Document:
        """The document in the `number`th row of a table or of JSON data."""
        if isinstance(row, Mapping):
            self.require_columns(row)
            text = row[self.text_column or "text"]  # None is an empty cell
            row = {
                **row,
                "text": "" if text is None else text,
                "id": row.get(self.id_column or "id"),
            }
        return from_record(row, f"{self.stem}-{number}")


def report(error: InputError, on_error: ErrorHandler | None) -> None:
    if on_error is None:
        raise error from None
    on_error(error)


def input_name(path: Path) -> str:
    return "standard input" if path == STANDARD_STREAM else str(path)


def without_gz(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


@contextmanager
def open_input(path: Path) -> Iterator[io.BufferedReader]:
    """A file or standard input as bytes, expanded if it is gzip."""
    name = input_name(path)
    try:
        with ExitStack() as stack:
            file = (
                sys.stdin.buffer
                if path == STANDARD_STREAM
                else stack.enter_context(path.open("rb"))
            )
            counted = _Counted(file)
            stream: io.BufferedReader[Any] = io.BufferedReader(counted, 2**16)
            if stream.peek(2).startswith(b"\x1f\x8b"):
                expanded = _Expanded(gzip.GzipFile(fileobj=stream), counted, name)
                stream = io.BufferedReader(expanded, 2**16)
            yield stream
    except EOFError:
        raise InputError("the gzip data ends early; the file is truncated", name) from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"the gzip data is damaged ({error})", name) from None
    except OSError as error:
        raise InputError(error.strerror or str(error), name) from None


class _Counted(io.RawIOBase):
    """Counts the bytes read, since a pipe cannot tell its position."""

    def __init__(self, stream: Any) -> None:
        self.stream, self.count = stream, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self.stream.readinto(buffer)
        self.count += size
        return size


class _Expanded(_Counted):
    def __init__(self, stream: gzip.GzipFile, compressed: _Counted, name: str) -> None:
        super().__init__(stream)
        self.compressed, self.name = compressed, name

    def readinto(self, buffer: Any) -> int:
        size = super().readinto(buffer)
        if self.count > max(EXPANSION_ALLOWANCE, MAX_EXPANSION * self.compressed.count):
            cause = f"expands past the limit of {MAX_EXPANSION} times its size; gunzip it first"
            raise InputError(cause, self.name)
        return size
