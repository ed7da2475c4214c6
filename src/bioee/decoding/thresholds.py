"""The scores from which a prediction is reported."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    """Training replaces these defaults with the values that score best on validation data."""

    entity: float = 0.5
    event: float = 0.3
    event_from_text: float = 0.25  # where entities are found too, their doubt lowers the scores
    negation: float = 0.5
    speculation: float = 0.5
