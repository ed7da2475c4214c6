"""The annotations of a document as the things that the page draws."""

from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Literal

from bioee.document import Attribute, Document, Event, Mention, Relation, Span
from bioee.formats.validation import validate

Kind = Literal["entity", "event", "relation", "equivalence"]
Verdict = Literal["hit", "false", "miss"]
Details = tuple[tuple[str, str], ...]


@dataclass(slots=True)
class Item:
    """An entity or event, drawn as a label over its spans, or a relation, drawn as an arc."""

    key: int  # unlike an id, distinct between a prediction and its gold
    kind: Kind
    id: str
    type: str
    spans: tuple[Span, ...] = ()
    links: tuple[tuple[str, int], ...] = ()  # (role, key): the arguments, or a relation's two ends
    score: float | None = None
    floor: float | None = None  # the lowest score of the item and of all that it is built on
    negated: bool = False
    speculated: bool = False
    details: Details = ()  # further lines for the tooltip
    verdict: Verdict | None = None
    found_by: tuple[int, ...] = ()  # of a gold item: the predictions that match it


def document_items(document: Document, first_key: int = 0) -> list[Item]:
    """Entities, events, relations and equivalences, with keys counted from `first_key`."""
    validate(document)
    nodes: tuple[Mention | Event, ...] = (*document.entities, *document.events)
    keys = {node.id: key for key, node in enumerate(nodes, first_key)}
    items: list[Item] = []
    annotations: tuple[Mention | Event | Relation, ...] = (*nodes, *document.relations)
    for key, annotation in enumerate(annotations, first_key):
        item = Item(key, "entity", annotation.id, annotation.type, score=annotation.score)
        if isinstance(annotation, Mention):
            item.spans = annotation.spans
            item.details = tuple(("identifier", name) for name in annotation.identifiers)
        elif isinstance(annotation, Event):
            item.kind, item.spans = "event", annotation.trigger.spans
            item.links = tuple((each.role, keys[each.ref]) for each in annotation.arguments)
            item.negated, item.speculated = annotation.negated, annotation.speculated
            item.details = _modification_details(annotation)
        else:
            item.kind = "relation"
            item.links = (("from", keys[annotation.head]), ("to", keys[annotation.tail]))
        item.details += _attribute_details(annotation.attributes)
        items.append(item)
    for group in document.equivalences:
        for member in group[1:]:
            ends = (("from", keys[group[0]]), ("to", keys[member]))
            items.append(Item(first_key + len(items), "equivalence", "", "Equiv", links=ends))
    _set_floors(items)
    return items


def _modification_details(event: Event) -> Details:
    modifications = (
        ("negated", event.negated, event.negation_score),
        ("speculated", event.speculated, event.speculation_score),
    )
    return tuple(
        (name, "yes" if score is None else f"{score:.2f}")
        for name, holds, score in modifications
        if holds
    )


def _attribute_details(attributes: tuple[Attribute, ...]) -> Details:
    return tuple((attribute.name, attribute.value or "yes") for attribute in attributes)


def _set_floors(items: list[Item]) -> None:
    """An event without one of its arguments would be another event, so the slider hides both."""
    by_key = {item.key: item for item in items}
    parts = {item.key: [key for _, key in item.links] for item in items}
    for key in TopologicalSorter(parts).static_order():
        scores = (by_key[key].score, *(by_key[part].floor for part in parts[key]))
        by_key[key].floor = min((score for score in scores if score is not None), default=None)
