"""Which rows of a table of vectors make up a word."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property

from bioee.text.pieces import PieceTokenizer
from bioee.text.tokens import is_ideograph, lookup_key, spelling

_NGRAM_SIZES = (3, 4, 5)
_REMEMBERED_WORDS = 200_000


def subword_buckets(key: str, buckets: int) -> list[int]:
    """The hashed character n-grams of a word. Checkpoints depend on this definition."""
    marked = f"<{key}>".encode(errors="replace")
    return [
        zlib.crc32(marked[start : start + size]) % buckets
        for size in _NGRAM_SIZES
        for start in range(len(marked) - size + 1)
    ]


class Vocabulary:
    """The table holds a row for each word, most frequent first, then one for each bucket."""

    def __init__(
        self, words: Sequence[str], buckets: int, pieces: PieceTokenizer | None = None
    ) -> None:
        self.words, self.buckets, self.pieces = words, buckets, pieces
        self._described: dict[str, tuple[list[int], bytes]] = {}

    def __len__(self) -> int:
        return len(self.words) + self.buckets

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {word: rank for rank, word in enumerate(self.words)}

    def rows(self, word: str) -> list[int]:
        """The rows to average: the word's own or, for an unseen word, its subwords'."""
        key = lookup_key(word)
        if key in self.ranks:
            return [self.ranks[key]]
        if len(key) > 1 and all(map(is_ideograph, key)):
            return [row for ideograph in key for row in self.rows(ideograph)]
        return [len(self.words) + bucket for bucket in subword_buckets(key, self.buckets)]

    def describe(self, words: Iterable[str]) -> list[tuple[list[int], bytes]]:
        """Each word's rows and its spelling in UTF-8, worked out once for words that recur."""
        if len(self._described) > _REMEMBERED_WORDS:
            self._described = {}
        known = self._described
        return [
            known.get(word)
            or known.setdefault(word, (self.rows(word), spelling(word).encode(errors="replace")))
            for word in words
        ]
