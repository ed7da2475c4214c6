"""Lists of unequal length, kept flat so that picking from them needs no loop."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]


def ranges(starts: Ints, counts: Ints) -> Ints:
    """`range(start, start + count)` for every pair, end to end."""
    return np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)


def lengths_of(lists: Sequence[Sequence[object]]) -> Ints:
    return np.fromiter(map(len, lists), np.int64, len(lists))


def flatten(lists: Iterable[Iterable[int]]) -> Ints:
    return np.fromiter(chain.from_iterable(lists), np.int64)


@dataclass(frozen=True)
class Ragged:
    """List `i` is `values[starts[i] : starts[i] + counts[i]]`."""

    values: Ints
    counts: Ints
    starts: Ints

    @classmethod
    def from_counts(cls, values: Ints, counts: Ints) -> "Ragged":
        return cls(values, counts, counts.cumsum() - counts)

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Ragged":
        return cls.from_counts(flatten(lists), lengths_of(lists))

    @classmethod
    def of_rows(cls, lists: Sequence[Sequence[Sequence[int]]], width: int) -> "Ragged":
        rows = flatten(chain.from_iterable(lists)).reshape(-1, width)
        return cls.from_counts(rows, lengths_of(lists))

    @property
    def owners(self) -> Ints:
        """For each value, the list that it is in."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    def take(self, lists: Ints) -> "Ragged":
        counts = self.counts[lists]
        return Ragged.from_counts(self.values[ranges(self.starts[lists], counts)], counts)

    def padded(self, width: int, filler: int = 0) -> Ints:
        is_value = np.arange(width) < self.counts[:, None]
        table = np.full(is_value.shape, filler, np.int64)
        table[is_value] = self.values
        return table
