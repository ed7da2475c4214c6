"""Seeded, document-level splits."""

import hashlib
from collections.abc import Sequence

from bioee.corpora.leaks import digests
from bioee.document import Document
from bioee.errors import BioeeError


class TooFewDocumentsError(BioeeError):
    """Nothing would be left on one side of the split."""


def hold_out(
    documents: Sequence[Document], fraction: float = 0.15, *, seed: int = 0
) -> tuple[list[Document], list[Document]]:
    """Split off about `fraction` of the documents, as `(train, validation)`.

    The pieces of one article, and copies of one text, stay together. The draw depends only on
    the seed and the ids, not on the order of the documents or on the version of Python.
    """
    if not 0 < fraction < 1:
        raise BioeeError(f"the fraction to hold out must lie between 0 and 1, not {fraction}")
    groups = _related_groups(documents)
    if len(groups) < 2:
        raise TooFewDocumentsError("a validation split needs at least two unrelated documents")

    def lot(group: list[int]) -> bytes:
        first_id = min(documents[index].id for index in group)
        return hashlib.sha256(f"{seed}:{first_id}".encode(errors="backslashreplace")).digest()

    groups.sort(key=lot)
    wanted = max(1, round(fraction * len(documents)))
    held: set[int] = set()
    for group in groups[:-1]:
        if len(held) + len(group) <= wanted:
            held.update(group)
    if not held:
        smallest = min(groups, key=len)
        held.update(smallest)
    return (
        [document for index, document in enumerate(documents) if index not in held],
        [document for index, document in enumerate(documents) if index in held],
    )


def _related_groups(documents: Sequence[Document]) -> list[list[int]]:
    """Positions of the documents, grouped so that no digest occurs in two groups."""
    parents = list(range(len(documents)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    first_holder: dict[str, int] = {}
    for index, document in enumerate(documents):
        for digest in digests(document):
            parents[root(index)] = root(first_holder.setdefault(digest, index))
    groups: dict[int, list[int]] = {}
    for index in range(len(documents)):
        groups.setdefault(root(index), []).append(index)
    return list(groups.values())
