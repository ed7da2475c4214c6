"""Word vectors from `.vec` and `.bin` files, compacted to fit in a checkpoint."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bioee.errors import InputError
from bioee.text.tokens import lookup_key, tokenize
from bioee.text.vocabulary import Vocabulary, subword_buckets

Matrix = NDArray[np.float32]

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_WORDS_TO_FIT_SUBWORDS = 200_000
_FIT_STEPS = 12  # stopping early is the regulariser


@dataclass(frozen=True)
class WordVectors:
    vocabulary: Vocabulary
    table: Matrix  # one row for each row of the vocabulary

    def __getitem__(self, word: str) -> Matrix:
        return self.table[self.vocabulary.rows(word)].mean(axis=0)


def load_vectors(path: Path, **limits: Any) -> WordVectors:
    """Read word2vec or FastText vectors, as text (`.vec`) or binary (`.bin`); see `compact`."""
    return compact(*_read(path), path, **limits)


def compact(
    words: list[str],
    vectors: Matrix,
    source: str | Path,
    *,
    max_words: int = 40_000,
    buckets: int = 25_000,
    needed: Collection[str] = (),
) -> WordVectors:
    """The first `max_words` words and the `needed` ones keep their own vectors.

    All others get the mean of subword vectors that are fitted here, so every source has subwords.
    """
    row_of: dict[str, int] = {}
    for row, word in enumerate(words):
        if word.isalnum() or tokenize(word)[0] == [word]:  # other entries are never looked up
            row_of.setdefault(lookup_key(word), row)
    if not row_of:
        raise InputError("holds no word vector", source)
    keys = list(row_of)
    needed_keys = set(map(lookup_key, needed))
    kept = keys[:max_words] + [key for key in keys[max_words:] if key in needed_keys]
    fitted = keys[:_WORDS_TO_FIT_SUBWORDS]

    centre = vectors[[row_of[key] for key in fitted]].mean(axis=0)

    def unit_vectors(chosen: list[str]) -> Matrix:
        centred = vectors[[row_of[key] for key in chosen]] - centre
        return centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-8)

    subwords = _fit_subwords(fitted, unit_vectors(fitted), min(buckets, 8 * len(keys)))
    table = np.concatenate([unit_vectors(kept), subwords])
    return WordVectors(Vocabulary(kept, len(subwords)), table)


def _read(path: Path) -> tuple[list[str], Matrix]:
    from gensim.models import KeyedVectors, fasttext

    with path.open("rb") as file:
        is_fasttext = file.read(4) == _FASTTEXT_MAGIC
    try:
        if is_fasttext:
            vectors = fasttext.load_facebook_vectors(str(path))
        else:
            vectors = KeyedVectors.load_word2vec_format(str(path), binary=".bin" in path.suffixes)
    except (ValueError, EOFError) as error:
        cause = f"not a word2vec or FastText file, which opens with its two sizes ({error})"
        raise InputError(cause, path) from error
    return vectors.index_to_key[: len(vectors.key_to_index)], vectors.vectors


def _fit_subwords(keys: list[str], targets: Matrix, buckets: int) -> Matrix:
    """Least squares, by conjugate gradients: a word's mean subword vector is near its own."""
    ngrams = [subword_buckets(key, buckets) for key in keys]
    counts = np.array([len(word) for word in ngrams])
    weights = np.repeat(1 / counts.clip(min=1), counts).astype(np.float32)
    columns = np.fromiter(chain.from_iterable(ngrams), np.int32)
    means = sparse.csr_array(
        (weights, columns, np.append(0, counts.cumsum())), shape=(len(keys), buckets)
    )
    diagonal = means.multiply(means).sum(axis=0)[:, None] + np.float32(1e-2)

    solution = np.zeros((buckets, targets.shape[1]), np.float32)
    residual = means.T @ targets
    direction = residual / diagonal
    size = np.sum(residual * direction)
    for _ in range(_FIT_STEPS):
        if size < 1e-9:
            break
        image = means.T @ (means @ direction)
        step = size / np.sum(direction * image)
        solution += step * direction
        residual -= step * image
        previous, size = size, np.sum(residual**2 / diagonal)
        direction = residual / diagonal + size / previous * direction
    return solution
