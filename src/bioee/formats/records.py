"""The result format: a `Document` as plain JSON data, and back."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from numbers import Integral, Real
from typing import Any, TypeVar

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
from bioee.formats.validation import span_fault, validate

Record = dict[str, Any]
T = TypeVar("T")

_WHOLE = "the record"
_SPACE = re.compile(r"\s")
_SURROGATE = re.compile("[\ud800-\udfff]")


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
    fields = _Fields(record, _WHOLE)
    name = fields.optional("id", _id) or default_id
    try:
        document = _document(fields, name)
    except InputError as error:
        raise InputError(f"document {name!r}: {error}") from None
    return validate(document)


def _document(fields: "_Fields", name: str) -> Document:
    text = fields.required("text", _string)
    entities, events, relations = (fields.parts(key) for key in ("entities", "events", "relations"))
    taken = {part.optional("id", _id) for part in (*entities, *events, *relations)}
    entity_ids, event_ids, relation_ids = (unused_ids(prefix, taken) for prefix in "TER")
    return Document(
        id=name,
        text=text,
        entities=tuple(_entity(part, text, entity_ids) for part in entities),
        events=tuple(_event(part, text, event_ids) for part in events),
        relations=tuple(_relation(part, relation_ids) for part in relations),
        equivalences=fields.each("equivalences", lambda group: tuple(map(_id, _list(group)))),
        sentences=fields.each("sentences", _span),
        sections=tuple(map(_section, fields.parts("sections"))),
        entity_mode="find" if fields.values.get("entities") is None else "given",
    )


def unused_ids(prefix: str, taken: set[Any]) -> Iterator[str]:
    """T1, T2, ... without those already taken."""
    return (name for number in count(1) if (name := f"{prefix}{number}") not in taken)


class _WrongType(Exception):
    """Holds what the value should have been; `_Fields` adds where it was."""


class _Fields:
    """One object of a record, which knows its place so that errors can name it."""

    __slots__ = ("place", "values")

    def __init__(self, values: Any, place: str) -> None:
        if not isinstance(values, dict | Mapping):
            raise InputError(f"{place} must be an object with named fields, not {values!r:.60}")
        self.values, self.place = values, place

    def optional(self, key: str, convert: Callable[[Any], T]) -> T | None:
        value = self.values.get(key)
        try:
            return None if value is None else convert(value)
        except _WrongType as error:
            expected, found = error.args
            raise InputError(
                f'"{key}" of {self.place} needs {expected}, not {found!r:.60}'
            ) from None

    def required(self, key: str, convert: Callable[[Any], T]) -> T:
        value = self.optional(key, convert)
        if value is None:
            present = ", ".join(str(k) for k, v in self.values.items() if v is not None)
            raise InputError(f'{self.place} has no "{key}" (it has: {present or "nothing"})')
        return value

    def each(self, key: str, convert: Callable[[Any], T]) -> tuple[T, ...]:
        return self.optional(key, lambda values: tuple(map(convert, _list(values)))) or ()

    def parts(self, key: str) -> list["_Fields"]:
        prefix = "" if self.place == _WHOLE else f"{self.place}."
        values = self.optional(key, _list) or ()
        return [_Fields(value, f"{prefix}{key}[{index}]") for index, value in enumerate(values)]


def _string(value: Any) -> str:
    if not isinstance(value, str):
        raise _WrongType("a string", value)
    if not value.isascii() and _SURROGATE.search(value):  # JSON can spell one; UTF-8 cannot
        raise _WrongType("a string without half of a UTF-16 surrogate pair", value)
    return str(value)


def _id(value: Any) -> str:
    """PubMed ids are often stored as numbers."""
    return str(int(value)) if not isinstance(value, str) and _is_integer(value) else _string(value)


def _is_integer(value: Any) -> bool:
    if isinstance(value, float):  # pandas makes floats of a column with a gap
        return value.is_integer()
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def _offset(value: Any) -> int:
    if not _is_integer(value):
        raise _WrongType("a whole number", value)
    return int(value)


def _score(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, float | Real) or not math.isfinite(value):
        raise _WrongType("a number", value)
    return float(value)


def _flag(value: Any) -> bool:
    if not isinstance(value, bool) and getattr(value, "dtype", None) != "bool":
        raise _WrongType("true or false", value)
    return bool(value)


def _list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise _WrongType("a list", value)
    return list(value)


def _span(value: Any) -> Span:
    if not isinstance(value, Iterable) or len(offsets := _list(value)) != 2:
        raise _WrongType("[start, end] pairs", value)
    return _offset(offsets[0]), _offset(offsets[1])


def _extent(fields: _Fields, text: str) -> tuple[int, int, str, tuple[Span, ...]]:
    """The start, end, text and fragments of an entity or a trigger."""
    fragments = tuple(sorted(fields.each("fragments", _span)))
    if fragments:
        start, end = fragments[0][0], max(end for _, end in fragments)
        stated = fields.optional("start", _offset), fields.optional("end", _offset)
        if stated[0] not in (None, start) or stated[1] not in (None, end):
            raise InputError(f"the fragments of {fields.place} cover {start}-{end}, not {stated}")
    else:
        start, end = fields.required("start", _offset), fields.required("end", _offset)
    if fault := span_fault(text, fragments or ((start, end),)):
        raise InputError(f"{fields.place} {fault}")
    found, quoted = text[start:end], fields.optional("text", _string)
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


def _attributes(fields: _Fields) -> tuple[Attribute, ...]:
    return tuple(
        Attribute(part.required("name", _string), part.optional("value", _string) or "")
        for part in fields.parts("attributes")
    )


def _entity(fields: _Fields, text: str, new_ids: Iterator[str]) -> Mention:
    return Mention(
        fields.optional("id", _id) or next(new_ids),
        fields.required("type", _string),
        *_extent(fields, text),
        given=fields.optional("given", _flag) is not False,
        score=fields.optional("score", _score),
        identifiers=fields.each("identifiers", _id),
        attributes=_attributes(fields),
    )


def _event(fields: _Fields, text: str, new_ids: Iterator[str]) -> Event:
    trigger = fields.required("trigger", lambda value: _Fields(value, f"{fields.place}.trigger"))
    return Event(
        id=fields.optional("id", _id) or next(new_ids),
        type=fields.required("type", _string),
        trigger=Trigger(*_extent(trigger, text)),
        arguments=tuple(
            Argument(part.required("role", _string), part.required("ref", _id))
            for part in fields.parts("arguments")
        ),
        negated=bool(fields.optional("negated", _flag)),
        speculated=bool(fields.optional("speculated", _flag)),
        score=fields.optional("score", _score),
        negation_score=fields.optional("negation_score", _score),
        speculation_score=fields.optional("speculation_score", _score),
        attributes=_attributes(fields),
    )


def _relation(fields: _Fields, new_ids: Iterator[str]) -> Relation:
    return Relation(
        id=fields.optional("id", _id) or next(new_ids),
        type=fields.required("type", _string),
        head=fields.required("head", _id),
        tail=fields.required("tail", _id),
        score=fields.optional("score", _score),
        attributes=_attributes(fields),
    )


def _section(fields: _Fields) -> Section:
    return Section(
        fields.required("name", _string),
        fields.required("start", _offset),
        fields.required("end", _offset),
    )
