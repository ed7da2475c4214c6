"""Cuts a document into the passages that the page lays out one at a time."""

import re
from bisect import bisect_right
from typing import Any

from bioee.document import Document, Span
from bioee.view.items import Item


def passage_records(document: Document, items: list[Item]) -> list[dict[str, Any]]:
    """Sentences, or lines if the document has none, joined wherever an annotation crosses them.

    Offsets in a record count code points from the start of its passage.
    """
    extents = _extents(items)
    starts = _passage_starts(document, list(extents.values()))
    passages: list[dict[str, Any]] = [
        {"text": document.text[start:end], "sections": [], "items": []}
        for start, end in zip(starts, [*starts[1:], len(document.text)], strict=True)
    ]
    for section in document.sections:
        passages[bisect_right(starts, section.start) - 1]["sections"].append(section.name)
    for item in items:
        index = bisect_right(starts, extents[item.key][0]) - 1
        passages[index]["items"].append(_item_record(item, starts[index]))
    return [passage for passage in passages if passage["text"].strip() or passage["items"]]


def _extents(items: list[Item]) -> dict[int, Span]:
    """The stretch of text that each item needs in its passage."""
    spans = {item.key: item.spans for item in items}
    extents = {}
    for item in items:
        keys = (item.key, *item.found_by, *(key for _, key in item.links))
        starts, ends = zip(*(span for key in keys for span in spans[key]), strict=True)
        extents[item.key] = min(starts), max(ends)
    return extents


def _passage_starts(document: Document, extents: list[Span]) -> list[int]:
    if document.sentences:
        cuts = {start for start, _ in document.sentences}
    else:
        cuts = {line_end.end() for line_end in re.finditer("\n", document.text)}
    starts = sorted({0, *cuts, *(section.start for section in document.sections)})
    crossed = {
        cut
        for start, end in extents
        for cut in starts[bisect_right(starts, start) : bisect_right(starts, end - 1)]
    }
    return [start for start in starts if start not in crossed]


def _item_record(item: Item, origin: int) -> dict[str, Any]:
    record = {
        "key": item.key,
        "kind": item.kind,
        "id": item.id,
        "type": item.type,
        "spans": [(start - origin, end - origin) for start, end in item.spans],
        "links": item.links,
    }
    # Left out when empty, since a page may hold a million items.
    scores = {"score": item.score, "floor": item.floor}
    marks = {
        "negated": item.negated,
        "speculated": item.speculated,
        "details": item.details,
        "verdict": item.verdict,
        "foundBy": item.found_by,
    }
    return (
        record
        | {name: score for name, score in scores.items() if score is not None}
        | {name: mark for name, mark in marks.items() if mark}
    )
