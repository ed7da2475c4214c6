"""The syntax of a standoff file: one record for each annotation line."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from bioee.document import Argument, Span
from bioee.errors import InputError
from bioee.formats.standoff.quotes import LINE_END, quote_fault, quoted_text, same_words

# Editors turn tabs into spaces, so either may separate fields.
_HEAD = r"(?P<id>\S+)\s+(?P<type>\S+)"
_OFFSETS = r"[0-9]{1,12} +[0-9]{1,12}"
_TARGET = rf"{_HEAD}\s+(?P<target>\S+)"
_ATTRIBUTE = rf"{_TARGET}(?:\s+(?P<value>[^\t]*))?"  # a further tab is a lost line end
_FORMS = {  # by the first character of the id: the pattern, and an example for messages
    "T": (
        rf"{_HEAD}\s+(?P<spans>{_OFFSETS}(?: *; *{_OFFSETS})*)(?:(?:\t| +)(?P<value>.*))?",
        "T1<tab>Protein 0 3<tab>p53",
    ),
    "E": (
        rf"{_HEAD}:(?P<target>[^\s:]+)(?P<arguments>(?:\s+\S+:[^\s:]+)*)",
        "E1<tab>Binding:T3 Theme:T1 Theme2:T2",
    ),
    "R": (rf"{_HEAD}(?P<arguments>(?:\s+\S+:[^\s:]+){{2}})", "R1<tab>Part-of Arg1:T1 Arg2:T2"),
    "*": (rf"{_HEAD}(?P<members>(?:\s+\S+){{2,}})", "*<tab>Equiv T1 T2"),
    "M": (_ATTRIBUTE, "M1<tab>Negation E1"),
    "A": (_ATTRIBUTE, "A1<tab>Confidence E1 High"),
    "#": (rf"{_TARGET}(?:\s+(?P<value>.*))?", "#1<tab>AnnotatorNotes T1<tab>a note"),
    "N": (
        rf"{_HEAD}\s+(?:Annotation:)?(?P<target>\S+)\s+(?:Referent:)?(?P<value>[^\t]+)(?:\t.*)?",
        "N1<tab>Reference T1 UniProt:P04637<tab>p53",
    ),
}
_PATTERNS = {kind: re.compile(pattern) for kind, (pattern, _) in _FORMS.items()}


@dataclass(frozen=True, slots=True)
class Line:
    """One annotation. Which fields are filled depends on its `kind`."""

    source: object
    number: int
    id: str
    type: str
    spans: tuple[Span, ...]
    target: str  # an event's trigger, or what an attribute, note or normalisation is about
    arguments: tuple[Argument, ...]
    members: tuple[str, ...]
    value: str

    @property
    def kind(self) -> str:
        return self.id[0]

    @property
    def links(self) -> tuple[str, ...]:
        """The ids that it takes as arguments or declares equivalent."""
        return (*(argument.ref for argument in self.arguments), *self.members)

    @property
    def references(self) -> tuple[str, ...]:
        return (self.target, *self.links) if self.target else self.links

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.source, self.number)


def parse_lines(annotations: str, text: str, source: object) -> Iterator[Line]:
    """The annotations of one file, with every mention checked against `text`."""
    rows = deque(enumerate(LINE_END.split(annotations), start=1))
    while rows:
        number, row = rows.popleft()
        if row.split(maxsplit=1)[:1] in ([], ["#"]):  # blank, or a comment
            continue
        line = _parse_row(row.strip(), source, number)
        if line.kind == "T":
            quote = _whole_quote(line, text, rows)
            if cause := quote_fault(text, line.spans, quote):
                raise line.error(f"{line.id} {cause}")
        yield line


def _parse_row(row: str, source: object, number: int) -> Line:
    if row[0] not in _FORMS:
        cause = f"{row[:80]!r} is not an annotation, whose id starts with one of {' '.join(_FORMS)}"
        raise InputError(cause, source, number)
    match = _PATTERNS[row[0]].fullmatch(row)
    if match is None:
        cause = f"cannot read {row[:80]!r}; expected a line like {_FORMS[row[0]][1]!r}"
        raise InputError(cause, source, number)
    fields = match.groupdict(default="")
    offsets = [int(offset) for offset in fields.get("spans", "").replace(";", " ").split()]
    return Line(
        source,
        number,
        fields["id"],
        fields["type"],
        spans=tuple(zip(offsets[::2], offsets[1::2], strict=True)),
        target=fields.get("target", ""),
        arguments=tuple(Argument(*a.rsplit(":", 1)) for a in fields.get("arguments", "").split()),
        members=tuple(fields.get("members", "").split()),
        value=fields.get("value", ""),
    )


def _whole_quote(line: Line, text: str, rows: deque[tuple[int, str]]) -> str:
    """A mention's quote, taking the rest from `rows` if it was written with its line breaks."""
    expected = quoted_text(text, line.spans)
    breaks = len(LINE_END.findall(expected.rstrip()))
    if 0 < breaks <= len(rows):
        continued = " ".join([line.value, *(rows[index][1] for index in range(breaks))])
        if same_words(continued, expected):
            for _ in range(breaks):
                rows.popleft()
            return continued
    return line.value
