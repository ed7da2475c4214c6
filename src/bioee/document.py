"""A text, the mentions in it, and a graph over the mentions.

Every offset counts code points of `Document.text`, line ends included, and excludes its end.
"""

from dataclasses import dataclass, field
from typing import Literal

Span = tuple[int, int]
EntityMode = Literal["given", "find", "merge"]


@dataclass(frozen=True, slots=True)
class Attribute:
    """A named value that annotators attached, such as a brat attribute or note."""

    name: str
    value: str = ""


@dataclass(frozen=True, slots=True)
class Mention:
    """An entity. `text` is always `document.text[start:end]`, gaps included."""

    id: str
    type: str
    start: int
    end: int
    text: str
    fragments: tuple[Span, ...] = ()  # the pieces of a discontinuous mention, otherwise empty
    given: bool = True  # supplied with the task, as against to be predicted
    score: float | None = None
    identifiers: tuple[str, ...] = ()  # in databases, such as "MESH:D009369"
    attributes: tuple[Attribute, ...] = ()

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.fragments or ((self.start, self.end),)


@dataclass(frozen=True, slots=True)
class Trigger:
    """The words that state an event."""

    start: int
    end: int
    text: str
    fragments: tuple[Span, ...] = ()

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.fragments or ((self.start, self.end),)


@dataclass(frozen=True, slots=True)
class Argument:
    role: str  # a repeated role is numbered: Theme, Theme2
    ref: str  # the id of an entity or of another event

    @property
    def base_role(self) -> str:
        """The role without its number."""
        return self.role.rstrip("0123456789") or self.role


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    type: str
    trigger: Trigger
    arguments: tuple[Argument, ...] = ()
    negated: bool = False
    speculated: bool = False
    score: float | None = None
    negation_score: float | None = None
    speculation_score: float | None = None
    attributes: tuple[Attribute, ...] = ()


@dataclass(frozen=True, slots=True)
class Relation:
    """A typed link from one entity or event to another."""

    id: str
    type: str
    head: str
    tail: str
    score: float | None = None
    attributes: tuple[Attribute, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    """A named stretch of the text, such as a title or the Results of an abstract."""

    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    entities: tuple[Mention, ...] = ()
    events: tuple[Event, ...] = ()
    relations: tuple[Relation, ...] = ()
    equivalences: tuple[tuple[str, ...], ...] = ()  # groups of entity ids that name one thing
    sentences: tuple[Span, ...] = ()
    sections: tuple[Section, ...] = ()
    # What a model does with the given entities unless told otherwise. It describes where the
    # document came from (a .a1 file, PubTator, bare text), so it is neither saved nor compared.
    entity_mode: EntityMode = field(default="find", compare=False)

    @property
    def given_entities(self) -> tuple[Mention, ...]:
        return tuple(entity for entity in self.entities if entity.given)
