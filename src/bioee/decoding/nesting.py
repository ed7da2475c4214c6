"""Nested events from frames, built from the inside out."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

MAX_DEPTH = 16  # the corpora reach 5
MAX_EVENTS_PER_TRIGGER = 1024  # more than a sentence has tokens; the best are kept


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
    frames: Mapping[int, Sequence[Frame]], is_trigger: Sequence[bool]
) -> dict[int, list[Nested]]:
    """The events of each trigger, from the frames of each trigger.

    An event scores no more than its arguments, so any threshold leaves a whole graph. Where
    triggers refer to each other in a circle, the link back to the earliest key is left out.
    """
    built: dict[int, list[Nested]] = {}
    depths: dict[int, int] = {}

    def events_of(trigger: int, level: int) -> list[Nested]:
        if trigger not in built and level < MAX_DEPTH:
            built[trigger], depths[trigger] = [], 1
            events = [
                event for frame in frames.get(trigger, ()) for event in fill(trigger, frame, level)
            ]
            built[trigger] = _best(events)
        return built.get(trigger, [])

    def fill(trigger: int, frame: Frame, level: int) -> list[Nested]:
        events = [Nested(frame.score, trigger, frame, ())]
        for mention, _ in frame.arguments:
            if is_trigger[mention]:
                inner = events_of(mention, level + 1)
                if not inner or depths[mention] >= MAX_DEPTH:
                    return []
                depths[trigger] = max(depths[trigger], depths[mention] + 1)
                choices: list[tuple[float, int | Nested]] = [
                    (event.score, event) for event in inner
                ]
            else:
                choices = [(1.0, mention)]
            events = _best(
                [
                    Nested(min(event.score, limit), trigger, frame, (*event.fillers, filler))
                    for event in events
                    for limit, filler in choices
                ]
            )
        return events

    for trigger in frames:
        events_of(trigger, 0)
    return built


def _best(events: list[Nested]) -> list[Nested]:
    if len(events) <= MAX_EVENTS_PER_TRIGGER:
        return events
    return sorted(events, key=attrgetter("score"), reverse=True)[:MAX_EVENTS_PER_TRIGGER]
