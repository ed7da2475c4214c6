"""The scores from which a prediction is reported."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Thresholds:
    """Training replaces these defaults with the values that score best on validation data."""

    entity: float = 0.5
    event: float = 0.3  # of relations too: a schema has one or the other
    event_from_text: float = 0.25  # where entities are found too, their doubt lowers the scores
    negation: float = 0.5
    speculation: float = 0.5
    trigger: float = 0.5  # in event detection

    def with_min_score(self, score: float) -> Self:
        return replace(self, event=score, event_from_text=score, trigger=score)
