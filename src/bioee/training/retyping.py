"""Documents in another corpus's types, or without some of their own."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from bioee.document import Document
from bioee.features.given import type_in_schema
from bioee.schema import Schema

# CG refines MLEE, whose annotators gave these words the broader type.
_BROADER_TYPES = {
    "Amino_acid": "Drug_or_compound",
    "Amino_acid_catabolism": "Catabolism",
    "Carcinogenesis": "Development",
    "Cell_death": "Death",
    "Cell_differentiation": "Development",
    "Glycolysis": "Metabolism",
    "Metastasis": "Localization",
}


def in_schema(document: Document, schema: Schema) -> Document:
    """With each type under the schema's name for it, and without the types that it lacks."""

    def name_for(kind: str) -> str | None:
        for name in (kind, _BROADER_TYPES.get(kind, kind)):
            if name in schema.event_types or name in schema.relation_types:
                return name
            if entity_type := type_in_schema(name, schema):
                return entity_type
        return None

    return _retyped(document, name_for)


def without_types(document: Document, types: Collection[str]) -> Document:
    return _retyped(document, lambda kind: None if kind in types else kind)


def _retyped(document: Document, name_for: Callable[[str], str | None]) -> Document:
    """An argument or a relation goes with what it refers to."""

    def renamed(items: Iterable) -> list:
        return [replace(item, type=name) for item in items if (name := name_for(item.type))]

    entities, events = renamed(document.entities), renamed(document.events)
    ids = {item.id for item in (*entities, *events)}
    return replace(
        document,
        entities=tuple(entities),
        events=tuple(
            replace(event, arguments=tuple(a for a in event.arguments if a.ref in ids))
            for event in events
        ),
        relations=tuple(r for r in renamed(document.relations) if {r.head, r.tail} <= ids),
    )
