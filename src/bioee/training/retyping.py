"""Documents in another corpus's types, or without some of their own."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from bioee.document import Document, Event, Mention, Relation
from bioee.features.given import type_in_schema
from bioee.schema import Schema

_Annotation = Mention | Event | Relation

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

    def name_for(item: _Annotation) -> str | None:
        names = item.type, _BROADER_TYPES.get(item.type, item.type)
        if isinstance(item, Mention):
            return type_in_schema(names[0], schema) or type_in_schema(names[1], schema)
        known = schema.event_types if isinstance(item, Event) else schema.relation_types
        return next((name for name in names if name in known), None)

    return _retyped(document, name_for)


def without_types(document: Document, types: Collection[str]) -> Document:
    return _retyped(document, lambda item: None if item.type in types else item.type)


def _retyped(document: Document, name_for: Callable[[_Annotation], str | None]) -> Document:
    """An argument or a relation goes with what it refers to."""

    def renamed(items: Iterable) -> list:
        return [replace(item, type=name) for item in items if (name := name_for(item))]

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
