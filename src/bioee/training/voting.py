"""One annotation from several models' results for the same document."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from bioee.decoding.thresholds import Thresholds
from bioee.document import Document, Event, Mention, Relation


def vote(results: Sequence[Document], thresholds: Thresholds) -> Document:
    """What reaches `thresholds.event` or `.entity` in its mean score, and all that it refers to.

    A model that lacks an item gives it 0. The results should come from a low `min_score`.
    """
    ids: dict[Hashable, str] = {}
    copies: defaultdict[str, list[Any]] = defaultdict(list)
    for result in results:
        for item in _renamed(result, ids):
            copies[item.id].append(item)

    def mean(name: str, field: str = "score", voters: int = len(results)) -> float:
        scores = (getattr(item, field) for item in copies[name])
        return sum(1 if score is None else score for score in scores) / voters

    kept: dict[str, Any] = {}

    def keep(name: str) -> None:
        item, count = copies[name][0], len(copies[name])
        if isinstance(item, Event):
            item = replace(
                item,
                negated=mean(name, "negation_score", count) >= thresholds.negation,
                speculated=mean(name, "speculation_score", count) >= thresholds.speculation,
            )
        kept[name] = replace(item, score=mean(name))
        for reference in _references(item):
            if reference not in kept:
                keep(reference)

    for name, (item, *_) in copies.items():
        if mean(name) >= (thresholds.entity if isinstance(item, Mention) else thresholds.event):
            keep(name)
    return Document(
        results[0].id,
        results[0].text,
        tuple(item for item in kept.values() if isinstance(item, Mention)),
        tuple(item for item in kept.values() if isinstance(item, Event)),
        tuple(item for item in kept.values() if isinstance(item, Relation)),
    )


def _references(item: Mention | Event | Relation) -> list[str]:
    if isinstance(item, Event):
        return [argument.ref for argument in item.arguments]
    return [item.head, item.tail] if isinstance(item, Relation) else []


def _renamed(result: Document, ids: dict[Hashable, str]) -> list[Mention | Event | Relation]:
    """The result's items, with ids that equal items of other results share."""
    annotation: tuple[Any, ...] = *result.entities, *result.events, *result.relations
    items = {item.id: item for item in annotation}

    @cache
    def shared(name: str) -> Any:
        item = items[name]
        key: tuple
        if isinstance(item, Mention):
            key = "T", item.type, item.spans
        elif isinstance(item, Event):
            arguments = tuple(replace(a, ref=shared(a.ref).id) for a in item.arguments)
            item = replace(item, arguments=arguments)
            key = "E", item.type, item.trigger, frozenset((a.base_role, a.ref) for a in arguments)
        else:
            item = replace(item, head=shared(item.head).id, tail=shared(item.tail).id)
            key = "R", item.type, item.head, item.tail
        return replace(item, id=ids.setdefault(key, f"{key[0]}{len(ids) + 1}"))

    return list({item.id: item for item in map(shared, items)}.values())
