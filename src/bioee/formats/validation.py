"""The checks that a document passes, whichever format it came from."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from bioee.document import Document, Event, Mention, Relation, Span, Trigger
from bioee.errors import InputError

MAX_CHARACTERS = 10_000_000  # a long article has 100,000
MAX_NESTING_DEPTH = 100  # the corpora reach 5

Place = tuple[object, int | None]  # a source and a line in it
_Fault = tuple[str | None, str]  # the id of the annotation at fault, and the cause


def validate(
    document: Document, source: object = None, *, places: Mapping[str, Place] | None = None
) -> Document:
    """Return the document, or raise `InputError` for its first fault.

    `places` says where each id was defined, so that the message can give that line.
    """
    for check in (_text_faults, _id_faults, _span_faults, _reference_faults, _nesting_faults):
        for culprit, cause in check(document):
            if places and culprit is not None and culprit in places:
                raise InputError(cause, *places[culprit])
            raise InputError(f"document {document.id!r}: {cause}", source)
    return document


def _text_faults(document: Document) -> Iterator[_Fault]:
    size = len(document.text)
    if size > MAX_CHARACTERS:
        yield None, f"{size:,} characters is over the limit of {MAX_CHARACTERS:,}; split it"
    try:
        document.text.encode()
    except UnicodeEncodeError as error:
        yield None, f"the text has half of a UTF-16 surrogate pair at offset {error.start}"


def _id_faults(document: Document) -> Iterator[_Fault]:
    annotations: tuple[Mention | Event | Relation, ...]
    annotations = (*document.entities, *document.events, *document.relations)
    seen = set()
    for annotation in annotations:
        if annotation.id in seen:
            yield annotation.id, f"the id {annotation.id} is used twice"
        seen.add(annotation.id)


def _span_faults(document: Document) -> Iterator[_Fault]:
    mentions: list[tuple[str, Mention | Trigger]] = [(e.id, e) for e in document.entities]
    mentions += [(event.id, event.trigger) for event in document.events]
    for owner, mention in mentions:
        if cause := span_fault(document.text, ((mention.start, mention.end),)):
            yield owner, f"{owner} {cause}"
        if cause := span_fault(document.text, mention.spans):
            yield owner, f"{owner} {cause}"
        if (mention.spans[0][0], mention.spans[-1][1]) != (mention.start, mention.end):
            yield owner, f"{owner} does not start and end where its fragments do"
        if (found := document.text[mention.start : mention.end]) != mention.text:
            offsets = f"{mention.start}-{mention.end}"
            yield owner, f"{owner} quotes {mention.text!r}, but offsets {offsets} hold {found!r}"
    stretches = [("a sentence", span) for span in document.sentences]
    stretches += [(f"section {s.name!r}", (s.start, s.end)) for s in document.sections]
    for name, (start, end) in stretches:
        if not 0 <= start <= end <= len(document.text):
            yield None, f"{name} {span_fault(document.text, ((start, end),))}"


def span_fault(text: str, spans: tuple[Span, ...]) -> str | None:
    """Why `spans` cannot be the pieces of a mention in `text`, if they cannot."""
    for start, end in spans:
        if start < 0 or end > len(text):
            return f"has offsets {start}-{end}, outside the text of {len(text)} characters"
        if start >= end:
            return f"has offsets {start}-{end}, which cover no text"
    if any(end > start for (_, end), (start, _) in pairwise(spans)):
        return "has fragments that overlap or are out of order"
    return None


def _reference_faults(document: Document) -> Iterator[_Fault]:
    entities = {entity.id for entity in document.entities}
    targets = entities | {event.id for event in document.events}
    links = [(event.id, argument.ref) for event in document.events for argument in event.arguments]
    links += [(r.id, ref) for r in document.relations for ref in (r.head, r.tail)]
    for owner, ref in links:
        if ref not in targets:
            yield owner, f"{owner} refers to {ref}, which is not defined as an entity or event"
    for group in document.equivalences:
        for ref in group:
            if ref not in entities:
                yield ref, f"an equivalence names {ref}, which is not defined as an entity"


def _nesting_faults(document: Document) -> Iterator[_Fault]:
    refs = {event.id: [a.ref for a in event.arguments] for event in document.events}
    try:
        inner_first = list(TopologicalSorter(refs).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        yield cycle[0], f"events form a cycle: {' -> '.join(cycle)}"
        return
    depths: dict[str, int] = {}
    for name in filter(refs.__contains__, inner_first):
        depths[name] = 1 + max((depths.get(ref, 0) for ref in refs[name]), default=0)
        if depths[name] > MAX_NESTING_DEPTH:
            yield name, f"{name} nests events deeper than the limit of {MAX_NESTING_DEPTH}"
