"""Nested events from frames, built from the inside out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

MAX_DEPTH = 16  # the corpora reach 5
MAX_EVENTS_PER_TRIGGER = 1024  # more than a sentence has tokens; the best are kept
SCORE_DIGITS = 4  # the digits beyond vary with the batch
SCORE_SLACK = 10**-SCORE_DIGITS  # a score this far below a threshold may be rounded up to it


class Frame(NamedTuple):
    score: float
    negation: float
    speculation: float
    arguments: list[tuple[int, int]]  # (mention, role)


class Nested(NamedTuple):
    """A frame whose trigger arguments have each been replaced by one of their events."""

    score: float
    trigger: int
    frame: Frame
    fillers: tuple["int | Nested", ...]  # an entity's mention or an event, for each argument


def nest(
    frames: Mapping[int, Sequence[Frame]], is_trigger: Sequence[bool], floors: Sequence[float]
) -> dict[int, list[Nested]]:
    """The events of each trigger that reach its floor, from its frames in falling order of score.

    An event scores no more than its arguments, so any threshold leaves a whole graph. Where
    triggers refer to each other in a circle, the link back to the earliest key is left out.
    """
    builder = _Builder(frames, is_trigger, floors)
    for trigger in frames:
        builder.events_of(trigger, 0)
    return builder.built


@dataclass
class _Builder:
    frames: Mapping[int, Sequence[Frame]]
    is_trigger: Sequence[bool]
    floors: Sequence[float]
    built: dict[int, list[Nested]] = field(default_factory=dict)
    depths: dict[int, int] = field(default_factory=dict)

    def events_of(self, trigger: int, level: int) -> list[Nested]:
        if trigger not in self.built and level < MAX_DEPTH:
            self.built[trigger], self.depths[trigger] = [], 1
            readings = _distinct_readings(self.frames.get(trigger, ()))
            events = [event for frame in readings for event in self._fill(trigger, frame, level)]
            self.built[trigger] = _best(events)
        return self.built.get(trigger, [])

    def _fill(self, trigger: int, frame: Frame, level: int) -> list[Nested]:
        events = [Nested(frame.score, trigger, frame, ())]
        for mention, _ in frame.arguments:
            if not self.is_trigger[mention]:
                events = [Nested(e.score, trigger, frame, (*e.fillers, mention)) for e in events]
                continue
            inner = self.events_of(mention, level + 1)
            if not inner or self.depths[mention] >= MAX_DEPTH:
                return []
            self.depths[trigger] = max(self.depths[trigger], self.depths[mention] + 1)
            combined = [
                Nested(score, trigger, frame, (*event.fillers, filler))
                for event in events
                for filler in inner
                if (score := _with_inner(event.score, filler.score)) >= self.floors[trigger]
            ]
            events = _best(combined)
        return events


def _with_inner(outer: float, inner: float) -> float:
    return min(round(outer * inner**0.5, SCORE_DIGITS), inner)


def _distinct_readings(frames: Sequence[Frame]) -> Sequence[Frame]:
    """Without a frame that only adds arguments to a likelier one, or only omits some."""
    if len(frames) < 2:
        return frames
    kept: list[tuple[Frame, set]] = []
    for frame in frames:
        own = set(frame.arguments)
        if not any((own < other or own > other) and k.score > frame.score for k, other in kept):
            kept.append((frame, own))
    return [frame for frame, _ in kept]


def _best(events: list[Nested]) -> list[Nested]:
    if len(events) <= MAX_EVENTS_PER_TRIGGER:
        return events
    return sorted(events, key=attrgetter("score"), reverse=True)[:MAX_EVENTS_PER_TRIGGER]
