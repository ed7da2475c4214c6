"""Comparing a mention's quoted text with its offsets, and explaining a disagreement."""

import re
import unicodedata
from collections.abc import Iterator

from bioee.document import Span
from bioee.formats.validation import span_fault

# Not str.splitlines, which also breaks at U+2028 and other characters that a mention may hold.
LINE_END = re.compile(r"\r\n|\r|\n")


def quoted_text(text: str, spans: tuple[Span, ...]) -> str:
    """A mention as standoff quotes it: its fragments, joined by spaces."""
    return " ".join(text[start:end] for start, end in spans)


def same_words(first: str, second: str) -> bool:
    """Tools differ in the white space that they quote, so it is not compared."""
    return first.split() == second.split()


def quote_fault(text: str, spans: tuple[Span, ...], quote: str) -> str | None:
    """What is wrong with a mention's offsets, if anything. The quote may be left out."""
    fault = span_fault(text, tuple(sorted(spans)))
    found = quoted_text(text, spans)
    if not quote or (fault is None and same_words(quote, found)):
        return fault
    offsets = ";".join(f"{start}-{end}" for start, end in spans)
    fault = f"it {fault}" if fault else f"offsets {offsets} hold {found!r}"
    causes = (
        cause
        for cause, reading in _other_readings(text, spans)
        if same_words(quote, reading) and reading == reading.strip()  # not a fit by chance
    )
    cause = next(causes, "the text was edited after it was annotated, or is another document's")
    return f"quotes {quote!r}, but {fault}; likely cause: {cause}"


def _other_readings(text: str, spans: tuple[Span, ...]) -> Iterator[tuple[str, str]]:
    """What the offsets would cover under each of the usual mistakes."""
    for cause, counted in (
        ("the text has CRLF line ends, but the offsets count LF", text.replace("\r\n", "\n")),
        ("the offsets count CRLF line ends, but the text has none", LINE_END.sub("\r\n", text)),
        ("the offsets count a byte-order mark (BOM) before the text", "\ufeff" + text),
        ("the offsets count composed accents (NFC)", unicodedata.normalize("NFC", text)),
        ("the offsets count decomposed accents (NFD)", unicodedata.normalize("NFD", text)),
    ):
        yield cause, quoted_text(counted, spans)
    for cause, encoding, width in (
        ("the offsets count UTF-16 code units, not characters", "utf-16-le", 2),
        ("the offsets count UTF-8 bytes, not characters", "utf-8", 1),
    ):
        data = text.encode(encoding, errors="replace")
        pieces = (data[start * width : end * width] for start, end in spans)
        yield cause, " ".join(piece.decode(encoding, errors="replace") for piece in pieces)
    for cause, start_shift, end_shift in (
        ("the offsets include their end", 0, 1),
        ("the offsets count from 1", -1, -1),
    ):
        yield cause, quoted_text(text, tuple((s + start_shift, e + end_shift) for s, e in spans))
