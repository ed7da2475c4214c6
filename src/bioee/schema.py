"""The types, roles and event structures of a corpus, learned from its annotation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from bioee.document import Document, Mention

FORWARD, BACKWARD = "forward", "backward"


@dataclass(frozen=True)
class EventType:
    structures: list[list[str]]  # each a sorted list of roles, such as ["Cause", "Theme"]
    entity_arguments: dict[str, list[str]]  # role -> the entity types that fill it
    nested_roles: list[str]  # the roles that another event may fill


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
        return cls(**saved | {"event_types": events})

    @classmethod
    def learn(cls, documents: Iterable[Document]) -> "Schema":
        """Relations between entities are learned from a corpus that has no events."""
        entity_types: set[str] = set()
        given_types: set[str] = set()
        nestings: set[tuple[str, str]] = set()
        structures, directions = defaultdict(set), defaultdict(set)
        fillers: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        nested_roles = defaultdict(set)
        for document in documents:
            type_of = {entity.id: entity.type for entity in document.entities}
            entity_types.update(type_of.values())
            given_types.update(entity.type for entity in document.given_entities)
            nestings.update(_nestings(document.entities))
            start_of = {entity.id: entity.start for entity in document.entities}
            for relation in document.relations:
                if relation.head in start_of and relation.tail in start_of:
                    is_backward = start_of[relation.head] > start_of[relation.tail]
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


def _nestings(entities: Iterable[Mention]) -> Iterator[tuple[str, str]]:
    enclosing: list[Mention] = []
    for inner in sorted(entities, key=lambda entity: (entity.start, -entity.end)):
        enclosing = [outer for outer in enclosing if outer.end > inner.start]
        yield from ((outer.type, inner.type) for outer in enclosing if outer.end >= inner.end)
        enclosing.append(inner)
