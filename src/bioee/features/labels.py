"""The numbering of everything that a model predicts."""

from collections.abc import Hashable, Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TypeVar

from bioee.errors import BioeeError
from bioee.schema import Schema

Name = TypeVar("Name", bound=Hashable)

UNKNOWN = -1  # the type of a given entity that the schema lacks
IGNORED = -100  # a target that no loss counts
WORD_CLASSES = (  # the universal parts of speech
    *("X", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB"),
)


def numbered(names: Iterable[Name], first: int = 0) -> dict[Name, int]:
    return {name: number for number, name in enumerate(names, first)}


@dataclass(frozen=True)
class Labels:
    """One label space for all of a model's schemas; the first schema is the default.

    Entity types and event types are numbered together, entities first, as mention types.
    """

    schemas: dict[str, Schema]
    # A tag is everything true of one token, such as ["B-Gene_expression", "B-Regulation"].
    trigger_tags: list[list[str]]
    dependency_labels: list[str]
    max_entity_tokens: int

    @classmethod
    def from_dict(cls, saved: dict) -> "Labels":
        schemas = {name: Schema.from_dict(schema) for name, schema in saved["schemas"]}
        return cls(
            schemas, saved["trigger_tags"], saved["dependency_labels"], saved["max_entity_tokens"]
        )

    def to_dict(self) -> dict:
        fields = asdict(self)
        # A list, because transformers sorts the keys of a saved configuration.
        return fields | {"schemas": [list(item) for item in fields["schemas"].items()]}

    @cached_property
    def entity_ids(self) -> dict[str, int]:
        names = {name for schema in self.schemas.values() for name in schema.entity_types}
        return numbered(sorted(names))

    @cached_property
    def event_ids(self) -> dict[str, int]:
        names = {name for schema in self.schemas.values() for name in schema.event_types}
        return numbered(sorted(names), first=len(self.entity_ids))

    @cached_property
    def mention_types(self) -> list[str]:
        return [*self.entity_ids, *self.event_ids]

    @cached_property
    def role_ids(self) -> dict[str, int]:
        """Roles count from 1; 0 is no role."""
        events = [
            event for schema in self.schemas.values() for event in schema.event_types.values()
        ]
        names = {role for event in events for roles in event.structures for role in roles}
        return numbered(sorted(names), first=1)

    @cached_property
    def relation_ids(self) -> dict[tuple[str, str], int]:
        """A class is a type and a direction. They count from 1; 0 is no relation."""
        classes = {
            (name, direction)
            for schema in self.schemas.values()
            for name, directions in schema.relation_types.items()
            for direction in directions
        }
        return numbered(sorted(classes), first=1)

    @cached_property
    def tag_ids(self) -> dict[frozenset[str], int]:
        return {frozenset(tag): number for number, tag in enumerate(self.trigger_tags)}

    @cached_property
    def dependency_ids(self) -> dict[str, int]:
        """Labels count from 1; 0 is any label not seen in training."""
        return numbered(self.dependency_labels, first=1)

    def schema_name(self, requested: str | None) -> str:
        if requested is None:
            return next(iter(self.schemas))
        if requested not in self.schemas:
            raise BioeeError(f"no schema {requested!r}: this model has {', '.join(self.schemas)}")
        return requested
