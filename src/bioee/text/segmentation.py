"""A document cut into sentences and tokens, from its text and given entities alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bioee.document import Document, Span
from bioee.errors import InputError
from bioee.text.sentences import sentence_ends
from bioee.text.tokens import SOFT_HYPHEN, Offsets, join_broken_words, tokenize

# Attention and parsing are quadratic, so a longer run without a full stop is read in pieces.
MAX_SENTENCE_TOKENS = 512
MAX_ENTITY_TOKENS = 2048


@dataclass(frozen=True, slots=True)
class Segmentation:
    """Sentence `i` is tokens `bounds[i]:bounds[i + 1]`; token `t` is `text[starts[t]:ends[t]]`."""

    words: list[str]
    starts: Offsets
    ends: Offsets
    bounds: Offsets

    def sentence_words(self) -> list[list[str]]:
        return [self.words[first:stop] for first, stop in pairwise(self.bounds.tolist())]

    def sentence_spans(self) -> tuple[Span, ...]:
        starts, ends = self.starts[self.bounds[:-1]], self.ends[self.bounds[1:] - 1]
        return tuple(zip(starts.tolist(), ends.tolist(), strict=True))

    def covering(self, starts: ArrayLike, ends: ArrayLike) -> tuple[Offsets, Offsets]:
        """For each character span, the first token that it touches and the one after its last."""
        return np.searchsorted(self.ends, starts, "right"), np.searchsorted(self.starts, ends)


def segment(document: Document, word_ranks: Mapping[str, int] | None = None) -> Segmentation:
    """Cut a document so that every given entity is whole tokens within one sentence.

    `word_ranks`, a vocabulary by falling frequency, lets words broken at a line end be rejoined.
    """
    text = join_broken_words(document.text, word_ranks) if word_ranks else document.text
    words, starts, ends = tokenize(text)
    entities = document.given_entities
    if entities and words:
        cuts = np.array([span for entity in entities for span in entity.spans]).ravel()
        words, starts, ends = _split_tokens(text, starts, ends, cuts)
    if SOFT_HYPHEN in text:
        words = [word.replace(SOFT_HYPHEN, "") or "-" for word in words]

    cuttable = np.ones(len(words) + 1, bool)  # before each token
    if entities:
        firsts = np.searchsorted(ends, [entity.start for entity in entities], "right")
        stops = np.searchsorted(starts, [entity.end for entity in entities])
        for first, stop in zip(firsts.tolist(), stops.tolist(), strict=True):
            cuttable[first + 1 : stop] = False

    edges = [edge for section in document.sections for edge in (section.start, section.end)]
    bounds = np.unique(np.searchsorted(starts, [0, *sentence_ends(text), *edges, len(text)]))
    bounds = bounds[cuttable[bounds]]
    if len(words) > MAX_SENTENCE_TOKENS:
        bounds = _split_long_sentences(bounds, words, cuttable, document.id)
    return Segmentation(words, starts, ends, bounds)


def _split_tokens(
    text: str, starts: Offsets, ends: Offsets, cuts: Offsets
) -> tuple[list[str], Offsets, Offsets]:
    token = np.searchsorted(ends, cuts, "right").clip(max=len(ends) - 1)
    inside = cuts[(starts[token] < cuts) & (cuts < ends[token])]
    starts, ends = np.union1d(starts, inside), np.union1d(ends, inside)
    spans = zip(starts.tolist(), ends.tolist(), strict=True)
    return [text[start:end] for start, end in spans], starts, ends


def _split_long_sentences(
    bounds: Offsets, words: list[str], cuttable: NDArray[np.bool_], document_id: str
) -> Offsets:
    cuts = []
    for sentence in np.flatnonzero(np.diff(bounds) > MAX_SENTENCE_TOKENS):
        first, stop = bounds[sentence : sentence + 2].tolist()
        while stop - first > MAX_SENTENCE_TOKENS:
            first = _best_cut(first, words, cuttable, document_id)
            cuts.append(first)
    return np.union1d(bounds, np.array(cuts, np.int64))


def _best_cut(first: int, words: list[str], cuttable: NDArray[np.bool_], document_id: str) -> int:
    """After the last semicolon of the window's second half, or its last comma, or at its end."""
    limit = first + MAX_SENTENCE_TOKENS
    allowed = [cut for cut in range(first + MAX_SENTENCE_TOKENS // 2, limit + 1) if cuttable[cut]]
    if allowed:
        return max(allowed, key=lambda cut: (words[cut - 1] == ";", words[cut - 1] == ",", cut))
    beyond = np.flatnonzero(cuttable[limit : limit + MAX_ENTITY_TOKENS])
    if not len(beyond):
        cause = f"given entities cover more than {MAX_ENTITY_TOKENS:,} tokens without a break"
        raise InputError(cause, f"document {document_id}")
    return limit + int(beyond[0])
