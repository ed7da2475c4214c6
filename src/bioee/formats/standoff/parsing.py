"""Building a `Document` from standoff annotations."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations

from bioee.document import Attribute, Document, Event, Mention, Relation, Trigger
from bioee.formats.standoff.lines import Line, parse_lines
from bioee.formats.validation import validate

NEGATION, SPECULATION = "Negation", "Speculation"


def parse_standoff(
    text: str,
    *,
    a1: str | None = None,
    a2: str | None = None,
    ann: str | None = None,
    id: str = "document",
    sources: Mapping[str, object] | None = None,
) -> Document:
    """Read a document from the contents of its files.

    >>> parse_standoff("p53 binds.", a1="T1\\tProtein 0 3\\tp53").entities[0].type
    'Protein'

    `sources` maps "txt", "a1", "a2" and "ann" to the file names that messages give.
    """
    names = {kind: f"{id}.{kind}" for kind in ("txt", "a1", "a2", "ann")} | dict(sources or {})
    given = [*parse_lines(a1 or "", text, names["a1"]), *parse_lines(ann or "", text, names["ann"])]
    lines = [*given, *parse_lines(a2 or "", text, names["a2"])]
    defined = _definitions(lines)
    remarks = _remarks(lines)

    given_ids = {line.id for line in given}
    only_triggers = {line.target for line in lines if line.kind == "E"}
    only_triggers -= {ref for line in lines for ref in line.links}
    only_triggers -= {line.id for line in given if line.source == names["a1"]}
    # A trigger has no id in a Document, so what is said of it is said of its events.
    for line in lines:
        if line.kind == "E" and line.target in only_triggers:
            remarks[line.id] += remarks[line.target]

    document = Document(
        id,
        text,
        entities=tuple(
            _entity(line, text, line.id in given_ids, remarks[line.id])
            for line in lines
            if line.kind == "T" and line.id not in only_triggers
        ),
        events=tuple(
            _event(line, _trigger(defined[line.target], text), remarks[line.id])
            for line in lines
            if line.kind == "E"
        ),
        relations=tuple(_relations(lines, remarks)),
        equivalences=tuple(line.members for line in lines if _is_equivalence(line)),
        entity_mode="find" if a1 is None and ann is None else "given",
    )
    places = {line.id: (line.source, line.number) for line in defined.values()}
    return validate(document, names["txt"], places=places)


def _definitions(lines: list[Line]) -> dict[str, Line]:
    """The mentions, events and relations by id, once every reference is known to resolve."""
    defined: dict[str, Line] = {}
    for line in lines:
        if line.kind in "TER" and (first := defined.setdefault(line.id, line)) is not line:
            raise line.error(f"{line.id} is already defined at {first.source}:{first.number}")
    for line in lines:
        for ref in line.references:
            if ref not in defined:
                raise line.error(f"{line.id} refers to {ref}, which is not defined")
        if line.kind == "E" and defined[line.target].kind != "T":
            raise line.error(f"the trigger of {line.id} must be a T line, not {line.target}")
        if _is_equivalence(line) and any(defined[ref].kind != "T" for ref in line.members):
            raise line.error("the members of an equivalence must be T lines")
    return defined


def _remarks(lines: list[Line]) -> defaultdict[str, list[Line]]:
    """The modifications, attributes, notes and normalisations of each id."""
    remarks = defaultdict(list)
    for line in lines:
        if line.kind in "MAN#":
            remarks[line.target].append(line)
    return remarks


def _trigger(line: Line, text: str) -> Trigger:
    spans = tuple(sorted(line.spans))  # brat lists fragments in the order they were drawn
    start, end = spans[0][0], spans[-1][1]
    return Trigger(start, end, text[start:end], spans if len(spans) > 1 else ())


def _entity(line: Line, text: str, given: bool, remarks: list[Line]) -> Mention:
    words = _trigger(line, text)
    return Mention(
        line.id,
        line.type,
        words.start,
        words.end,
        words.text,
        words.fragments,
        given=given,
        identifiers=tuple(_identifier(remark) for remark in remarks if remark.kind == "N"),
        attributes=_attributes(remark for remark in remarks if remark.kind != "N"),
    )


def _identifier(line: Line) -> str:
    """The shared tasks name the database in the line's type; brat names it in the value."""
    named = line.type == "Reference" or ":" in line.value
    return line.value.strip() if named else f"{line.type}:{line.value.strip()}"


def _event(line: Line, trigger: Trigger, remarks: list[Line]) -> Event:
    flags = {remark.type for remark in remarks if _is_modification(remark)}
    return Event(
        line.id,
        line.type,
        trigger,
        line.arguments,
        negated=NEGATION in flags,
        speculated=SPECULATION in flags,
        attributes=_attributes(remark for remark in remarks if not _is_modification(remark)),
    )


def _is_modification(line: Line) -> bool:
    is_set = line.kind in "MA" and line.value.lower() in ("", "true")
    return is_set and line.type in (NEGATION, SPECULATION)


def _is_equivalence(line: Line) -> bool:
    return line.kind == "*" and line.type.lower() == "equiv"


def _attributes(remarks: Iterable[Line]) -> tuple[Attribute, ...]:
    return tuple(Attribute(remark.type, remark.value) for remark in remarks)


def _relations(lines: list[Line], remarks: Mapping[str, list[Line]]) -> Iterable[Relation]:
    for line in lines:
        if line.kind == "R":
            head, tail = line.links[::-1] if line.arguments[0].role == "Arg2" else line.links
            yield Relation(line.id, line.type, head, tail, attributes=_attributes(remarks[line.id]))
    # brat writes any symmetric, transitive relation as a `*` line, not only Equiv.
    pairs = [
        (line.type, *pair)
        for line in lines
        if line.kind == "*" and not _is_equivalence(line)
        for pair in combinations(line.members, 2)
    ]
    for number, (relation_type, head, tail) in enumerate(pairs, start=1):
        yield Relation(f"*{number}", relation_type, head, tail)
