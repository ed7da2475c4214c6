"""Counts, and the report that gathers them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal

Match = Literal["approximate", "strict"]
Protocol = Literal["bionlp", "ge11", "ace", "cec"]
Measure = Literal[  # the totals of a `Report`
    "events",
    "modifications",
    "negations",
    "speculations",
    "triggers",
    "strict_triggers",
    "arguments",
    "entities",
    "relations",
    "elements",
]


@dataclass(frozen=True, slots=True)
class Counts:
    """One prediction can match several gold items, so each side counts its own matches."""

    gold: int = 0
    gold_matched: int = 0
    predicted: int = 0
    predicted_matched: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.gold + other.gold,
            self.gold_matched + other.gold_matched,
            self.predicted + other.predicted,
            self.predicted_matched + other.predicted_matched,
        )

    @property
    def precision(self) -> float:
        return 100 * self.predicted_matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.gold_matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        # The harmonic mean in whole numbers, so that an exact value such as 84.375 stays exact.
        total = self.gold_matched * self.predicted + self.predicted_matched * self.gold
        return 200 * self.gold_matched * self.predicted_matched / total if total else 0.0

    def to_dict(self) -> dict[str, float]:
        return asdict(self) | {"precision": self.precision, "recall": self.recall, "f1": self.f1}


@dataclass(frozen=True, slots=True)
class Report:
    """Micro-averaged scores, from 0 to 100. `by_type` breaks down `events`."""

    match: Match
    protocol: Protocol
    documents: int
    events: Counts = Counts()
    modifications: Counts = Counts()
    negations: Counts = Counts()
    speculations: Counts = Counts()
    triggers: Counts = Counts()
    strict_triggers: Counts = Counts()
    arguments: Counts = Counts()
    entities: Counts = Counts()
    relations: Counts = Counts()
    elements: Counts = Counts()  # under the cec protocol only
    by_type: Mapping[str, Counts] = field(default_factory=dict)
    triggers_by_type: Mapping[str, Counts] = field(default_factory=dict)
    arguments_by_role: Mapping[str, Counts] = field(default_factory=dict)
    entities_by_type: Mapping[str, Counts] = field(default_factory=dict)
    relations_by_type: Mapping[str, Counts] = field(default_factory=dict)
    elements_by_type: Mapping[str, Counts] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """The report as plain JSON data."""
        return {part.name: _plain(getattr(self, part.name)) for part in fields(self)}


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _plain(counts) for name, counts in value.items()}
    return value.to_dict() if isinstance(value, Counts) else value
