"""CSV and TSV with a text column, as programs and spreadsheets save them."""

import csv
from collections.abc import Iterator
from itertools import chain, islice

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.source import Source
from bioee.formats.validation import MAX_CHARACTERS, validate

MAX_LINES_TO_HEADER = 50  # a sheet may open with a title and notes
_DELIMITERS = ",;\t|"


def read_table(source: Source, usual_delimiter: str) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = source.lines()
    opening = list(islice(lines, MAX_LINES_TO_HEADER))
    if not "".join(opening).strip():
        raise source.error("the table is empty: it has no header")
    header_line, delimiter, header = _find_header(source, opening, usual_delimiter)
    text_at = _position(source, header, source.text_column or "text")
    has_ids = source.id_column is not None or "id" in map(_plain, header)
    id_at = _position(source, header, source.id_column or "id") if has_ids else None

    def document(row: list[str], number: int) -> Document:
        if any(map(str.strip, row[len(header) :])) or len(row) <= max(text_at, id_at or 0):
            raise InputError(
                f"the row has {len(row)} cell(s) and the header {len(header)}; "
                f"a cell that holds {delimiter!r} or a line break needs double quotes"
            )
        stated_id = "" if id_at is None else row[id_at].strip()
        return validate(Document(stated_id or f"{source.stem}-{number}", row[text_at]))

    rows = _rows(chain(opening[header_line:], lines), delimiter, source, header_line)
    # Joined tables repeat their header.
    filled = ((line, row) for line, row in rows if row != header and any(map(str.strip, row)))
    for number, (line, row) in enumerate(filled, 1):
        yield from source.attempt(line, document, row, number)


def _plain(name: str) -> str:
    return name.strip().casefold()


def _find_header(source: Source, lines: list[str], usual: str) -> tuple[int, str, list[str]]:
    """The first line with the text column's name as a cell: its number, delimiter and cells."""
    wanted = source.text_column or "text"
    widest: list[str] = []
    for number, line in enumerate(lines, 1):
        for delimiter in usual + _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if _plain(wanted) in map(_plain, cells):
                return number, delimiter, cells
            if len(widest) < min(len(cells), 2) and not line.startswith("sep="):
                widest = cells
    raise source.missing_column(wanted, widest)


def _position(source: Source, header: list[str], column: str) -> int:
    exact = [index for index, name in enumerate(header) if name == column]
    found = exact or [index for index, name in enumerate(header) if _plain(name) == _plain(column)]
    if not found:
        raise source.missing_column(column, header)
    if len(found) > 1:
        raise source.error(f"{len(found)} columns are named {column!r}; rename all but one")
    return found[0]


def _rows(
    lines: Iterator[str], delimiter: str, source: Source, lines_before: int
) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line that it starts on."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = lines_before + 1
    try:
        for row in reader:
            yield line, row
            line = lines_before + reader.line_num + 1
    except csv.Error as error:
        cause = f'cannot read this row ({error}); a cell that opens with " must close with one'
        raise source.error(cause, line) from None
