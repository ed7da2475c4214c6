"""The result format: a `Document` as plain JSON data, and back."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from bioee.document import (
    Argument,
    Attribute,
    Document,
    Event,
    Mention,
    Relation,
    Section,
    Span,
    Trigger,
)
from bioee.errors import InputError
from bioee.formats.fields import (
    Fields,
    as_flag,
    as_id,
    as_list,
    as_offset,
    as_score,
    as_span,
    as_string,
)
from bioee.formats.validation import span_fault, validate

Record = dict[str, Any]

_SPACE = re.compile(r"\s")


def to_record(document: Document) -> Record:
    """The document as JSON data, always with the same keys.

    >>> to_record(Document("d1", "VEGF"))["entities"]
    []
    """
    return {
        "id": document.id,
        "text": document.text,
        "sentences": _span_lists(document.sentences),
        "sections": [{"name": s.name, "start": s.start, "end": s.end} for s in document.sections],
        "equivalences": [list(group) for group in document.equivalences],
        "entities": [
            {
                "id": entity.id,
                "type": entity.type,
                "start": entity.start,
                "end": entity.end,
                "text": entity.text,
                "fragments": _span_lists(entity.fragments),
                "given": entity.given,
                "score": entity.score,
                "identifiers": list(entity.identifiers),
                "attributes": _attribute_records(entity.attributes),
            }
            for entity in document.entities
        ],
        "events": [
            {
                "id": event.id,
                "type": event.type,
                "trigger": {
                    "start": event.trigger.start,
                    "end": event.trigger.end,
                    "text": event.trigger.text,
                    "fragments": _span_lists(event.trigger.fragments),
                },
                "arguments": [{"role": a.role, "ref": a.ref} for a in event.arguments],
                "negated": event.negated,
                "speculated": event.speculated,
                "score": event.score,
                "negation_score": event.negation_score,
                "speculation_score": event.speculation_score,
                "attributes": _attribute_records(event.attributes),
            }
            for event in document.events
        ],
        "relations": [
            {
                "id": relation.id,
                "type": relation.type,
                "head": relation.head,
                "tail": relation.tail,
                "score": relation.score,
                "attributes": _attribute_records(relation.attributes),
            }
            for relation in document.relations
        ],
    }


def _span_lists(spans: tuple[Span, ...]) -> list[list[int]]:
    return [[start, end] for start, end in spans] if spans else []


def _attribute_records(attributes: tuple[Attribute, ...]) -> list[Record]:
    return [{"name": a.name, "value": a.value} for a in attributes] if attributes else []


def from_record(record: Mapping[str, Any], default_id: str = "document") -> Document:
    """The document that a record describes. Only `text` is required; other keys are ignored.

    >>> record = {"text": "VEGF", "entities": [{"type": "Gene", "start": 0, "end": 4}]}
    >>> from_record(record).entities[0].id
    'T1'
    """
    fields = Fields(record)
    name = fields.optional("id", as_id) or default_id
    try:
        document = _document(fields, name)
    except InputError as error:
        raise InputError(f"document {name!r}: {error}") from None
    return validate(document)


def _document(fields: Fields, name: str) -> Document:
    text = fields.required("text", as_string)
    entities, events, relations = (fields.parts(key) for key in ("entities", "events", "relations"))
    taken = {part.optional("id", as_id) for part in (*entities, *events, *relations)}
    entity_ids, event_ids, relation_ids = (unused_ids(prefix, taken) for prefix in "TER")
    return Document(
        id=name,
        text=text,
        entities=tuple(_entity(part, text, entity_ids) for part in entities),
        events=tuple(_event(part, text, event_ids) for part in events),
        relations=tuple(_relation(part, relation_ids) for part in relations),
        equivalences=fields.each("equivalences", lambda group: tuple(map(as_id, as_list(group)))),
        sentences=fields.each("sentences", as_span),
        sections=tuple(map(_section, fields.parts("sections"))),
        entity_mode="find" if fields.values.get("entities") is None else "given",
    )


def unused_ids(prefix: str, taken: set[Any]) -> Iterator[str]:
    """T1, T2, ... without those already taken."""
    return (name for number in count(1) if (name := f"{prefix}{number}") not in taken)


def _extent(fields: Fields, text: str) -> tuple[int, int, str, tuple[Span, ...]]:
    """The start, end, text and fragments of an entity or a trigger."""
    fragments = tuple(sorted(fields.each("fragments", as_span)))
    if fragments:
        start, end = fragments[0][0], max(end for _, end in fragments)
        stated = fields.optional("start", as_offset), fields.optional("end", as_offset)
        if stated[0] not in (None, start) or stated[1] not in (None, end):
            raise InputError(f"the fragments of {fields.place} cover {start}-{end}, not {stated}")
    else:
        start, end = fields.required("start", as_offset), fields.required("end", as_offset)
    if fault := span_fault(text, fragments or ((start, end),)):
        raise InputError(f"{fields.place} {fault}")
    found, quoted = text[start:end], fields.optional("text", as_string)
    if quoted is not None and quoted != found and not _quotes(quoted, text, fragments, found):
        raise InputError(
            f"{fields.place} is {quoted!r}, but the text at {start}-{end} is {found!r}; "
            "offsets count characters (code points) from 0, and exclude the end"
        )
    return start, end, found, fragments if len(fragments) > 1 else ()


def _quotes(quoted: str, text: str, fragments: tuple[Span, ...], found: str) -> bool:
    """Other tools quote any white space as a space, and fragments without their gaps."""
    readings = (found, " ".join(text[start:end] for start, end in fragments))
    return _SPACE.sub(" ", quoted) in (_SPACE.sub(" ", reading) for reading in readings)


def _attributes(fields: Fields) -> tuple[Attribute, ...]:
    return tuple(
        Attribute(part.required("name", as_string), part.optional("value", as_string) or "")
        for part in fields.parts("attributes")
    )


def _entity(fields: Fields, text: str, new_ids: Iterator[str]) -> Mention:
    return Mention(
        fields.optional("id", as_id) or next(new_ids),
        fields.required("type", as_string),
        *_extent(fields, text),
        given=fields.optional("given", as_flag) is not False,
        score=fields.optional("score", as_score),
        identifiers=fields.each("identifiers", as_id),
        attributes=_attributes(fields),
    )


def _event(fields: Fields, text: str, new_ids: Iterator[str]) -> Event:
    trigger = fields.required("trigger", lambda value: Fields(value, f"{fields.place}.trigger"))
    return Event(
        id=fields.optional("id", as_id) or next(new_ids),
        type=fields.required("type", as_string),
        trigger=Trigger(*_extent(trigger, text)),
        arguments=tuple(
            Argument(part.required("role", as_string), part.required("ref", as_id))
            for part in fields.parts("arguments")
        ),
        negated=bool(fields.optional("negated", as_flag)),
        speculated=bool(fields.optional("speculated", as_flag)),
        score=fields.optional("score", as_score),
        negation_score=fields.optional("negation_score", as_score),
        speculation_score=fields.optional("speculation_score", as_score),
        attributes=_attributes(fields),
    )


def _relation(fields: Fields, new_ids: Iterator[str]) -> Relation:
    return Relation(
        id=fields.optional("id", as_id) or next(new_ids),
        type=fields.required("type", as_string),
        head=fields.required("head", as_id),
        tail=fields.required("tail", as_id),
        score=fields.optional("score", as_score),
        attributes=_attributes(fields),
    )


def _section(fields: Fields) -> Section:
    return Section(
        fields.required("name", as_string),
        fields.required("start", as_offset),
        fields.required("end", as_offset),
    )
