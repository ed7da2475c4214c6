"""Which gold triggers a predicted trigger matches."""

from collections import defaultdict
from collections.abc import Iterable

from bioee.document import Document, Span
from bioee.scoring.report import Protocol

TypedSpans = tuple[str, tuple[Span, ...]]

_PUNCTUATION = ".!?,\"'"


def trigger_keys(document: Document) -> list[TypedSpans]:
    """The distinct (type, span) pairs of a document's triggers."""
    return list(dict.fromkeys((event.type, event.trigger.spans) for event in document.events))


def exact_matches(gold: Document, predicted: Document) -> dict[TypedSpans, list[TypedSpans]]:
    known = set(trigger_keys(gold))
    return {key: [key] if key in known else [] for key in trigger_keys(predicted)}


def approximate_matches(
    gold: Document, predicted: Document, protocol: Protocol
) -> dict[TypedSpans, list[TypedSpans]]:
    """For each predicted trigger, the gold ones of its type that hold it once widened."""
    triggers = trigger_keys(gold)
    annotated = bytearray(len(gold.text))
    for spans in (*(entity.spans for entity in gold.entities), *(spans for _, spans in triggers)):
        for start, end in spans:
            annotated[start:end] = b"\1" * (end - start)

    widened: defaultdict[str, list[tuple[int, int, TypedSpans]]] = defaultdict(list)
    for key in triggers:
        event_type, spans = key
        start, end = spans[0][0], spans[-1][1]
        start -= _steps(gold.text, annotated, range(start - 1, -1, -1), protocol)
        end += _steps(gold.text, annotated, range(end, len(gold.text)), protocol)
        widened[event_type].append((start, end, key))
    return {
        (event_type, spans): [
            key
            for start, end, key in widened[event_type]
            if start <= spans[0][0] and spans[-1][1] <= end
        ]
        for event_type, spans in trigger_keys(predicted)
    }


def _steps(text: str, annotated: bytearray, outwards: Iterable[int], protocol: Protocol) -> int:
    """How many characters a trigger widens by on one side: a separator and about one word."""
    is_ge11 = protocol == "ge11"
    steps = 0
    for position in outwards:
        character, is_annotated = text[position], bool(annotated[position])
        if steps == 0:
            stops = is_annotated and not is_ge11
        else:
            is_space = character == " " if is_ge11 else character.isspace()
            stops = is_annotated or is_space or character in _PUNCTUATION
        if stops:
            break
        steps += 1
    return steps
