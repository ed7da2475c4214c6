"""The types, roles and event structures of a corpus, learned from its annotation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bioee.document import Document, Mention

FORWARD, BACKWARD = "forward", "backward"


@dataclass(frozen=True)
class EventType:
    structures: list[list[str]]  # each a sorted list of roles, such as ["Cause", "Theme"]
    entity_arguments: dict[str, list[str]]  # role -> the entity types that fill it
    nested_roles: list[str]  # the roles that another event may fill
    # Where a trigger has several arguments in one of these roles, they mostly share one event.
    joint_roles: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Schema:
    entity_types: list[str]
    given_types: list[str]  # the entity types that the task supplies
    nestings: list[list[str]]  # [outer, inner] entity types seen one inside the other
    event_types: dict[str, EventType]
    # type -> "forward" if a head comes before its tail, "backward" if after, or both
    relation_types: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, saved: dict) -> "Schema":
        events = {name: EventType(**fields) for name, fields in saved["event_types"].items()}
        fields: dict[str, Any] = saved | {"event_types": events}
        return cls(**fields)

    @classmethod
    def learn(cls, documents: Iterable[Document]) -> "Schema":
        """Relations between entities are learned from a corpus that has no events."""
        entity_types: set[str] = set()
        given_types: set[str] = set()
        nestings: set[tuple[str, str]] = set()
        structures, directions = defaultdict(set), defaultdict(set)
        fillers: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        nested_roles = defaultdict(set)
        togetherness: Counter[tuple[str, str]] = Counter()
        for document in documents:
            togetherness.update(_togetherness(document))
            type_of = {entity.id: entity.type for entity in document.entities}
            entity_types.update(type_of.values())
            given_types.update(entity.type for entity in document.given_entities)
            nestings.update(_nestings(document.entities))
            place_of = {entity.id: (entity.start, entity.end) for entity in document.entities}
            for relation in document.relations:
                if relation.head in place_of and relation.tail in place_of:
                    is_backward = place_of[relation.head] > place_of[relation.tail]
                    directions[relation.type].add(BACKWARD if is_backward else FORWARD)
            for event in document.events:
                roles = sorted(argument.base_role for argument in event.arguments)
                structures[event.type].add(tuple(roles))
                for argument in event.arguments:
                    if argument.ref in type_of:
                        fillers[event.type][argument.base_role].add(type_of[argument.ref])
                    else:
                        nested_roles[event.type].add(argument.base_role)
        event_types = {
            name: EventType(
                structures=sorted(map(list, structures[name])),
                entity_arguments={
                    role: sorted(fillers[name][role]) for role in sorted(fillers[name])
                },
                nested_roles=sorted(nested_roles[name]),
                joint_roles=sorted(role for kind, role in +togetherness if kind == name),
            )
            for name in sorted(structures)
        }
        return cls(
            sorted(entity_types),
            sorted(given_types),
            sorted(map(list, nestings)),
            event_types,
            {} if event_types else {name: sorted(directions[name]) for name in sorted(directions)},
        )


def _togetherness(document: Document) -> Counter[tuple[str, str]]:
    """By event type and role: triggers whose several arguments share an event, less the others."""
    places: dict[str, object] = {entity.id: entity.spans for entity in document.entities}
    places |= {event.id: event.trigger for event in document.events}
    by_event: defaultdict[tuple, defaultdict[str, set]] = defaultdict(lambda: defaultdict(set))
    for event in document.events:
        for argument in event.arguments:
            key = event.type, argument.base_role, event.trigger
            by_event[key][event.id].add(places[argument.ref])
    votes: Counter[tuple[str, str]] = Counter()
    for (kind, role, _), fillers in by_event.items():
        if len(set().union(*fillers.values())) > 1:
            votes[kind, role] += 1 if max(map(len, fillers.values())) > 1 else -1
    return votes


def _nestings(entities: Iterable[Mention]) -> Iterator[tuple[str, str]]:
    enclosing: list[Mention] = []
    for inner in sorted(entities, key=lambda entity: (entity.start, -entity.end)):
        enclosing = [outer for outer in enclosing if outer.end > inner.start]
        yield from ((outer.type, inner.type) for outer in enclosing if outer.end >= inner.end)
        enclosing.append(inner)
