"""Turning matches into counts, type by type."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from bioee.scoring.report import Counts

Item = TypeVar("Item", bound=tuple)  # anything scored is a tuple that starts with its type


class Tally:
    """Running counts for one kind of annotation."""

    def __init__(self) -> None:
        self.gold: Counter[str] = Counter()
        self.gold_matched: Counter[str] = Counter()
        self.predicted: Counter[str] = Counter()
        self.predicted_matched: Counter[str] = Counter()

    def add(
        self,
        gold: Sequence[Item],
        predicted: Iterable[Item],
        matches: Callable[[Item], Collection[Item]],
    ) -> None:
        """Count one document. `matches` gives the distinct gold items that a prediction matches.

        Identical predictions count once. Of those that match the same gold items, no more count
        than there are such items, so that rephrasing a right answer earns nothing.
        """
        copies = Counter(gold)
        claims: Counter[frozenset[Item]] = Counter()
        for item in set(predicted):
            if found := frozenset(matches(item)):
                claims[found] += 1
                if claims[found] > sum(copies[match] for match in found):
                    continue
                self.predicted_matched[item[0]] += 1
            self.predicted[item[0]] += 1
        matched = frozenset().union(*claims)
        self.gold.update(item[0] for item in gold)
        self.gold_matched.update(item[0] for item in gold if item in matched)

    def add_exact(self, gold: Sequence[Item], predicted: Iterable[Item]) -> None:
        """Count one document, where only equal items match."""
        known = set(gold)
        self.add(gold, predicted, lambda item: (item,) if item in known else ())

    def by_type(self) -> dict[str, Counts]:
        columns = (self.gold, self.gold_matched, self.predicted, self.predicted_matched)
        return {
            name: Counts(*(column[name] for column in columns))
            for name in sorted(self.gold | self.predicted)
        }

    def total(self) -> Counts:
        return sum(self.by_type().values(), Counts())
