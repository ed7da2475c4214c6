"""What each shard says of each PMID, and which of those records are current."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bioee.bulk.folder import ShardFolder
from bioee.document import Document
from bioee.formats.files import atomic_write
from bioee.formats.source import Citation

# `file` counts among the shard's inputs, and `row` among its results.
_ENTRY = np.dtype([("pmid", "u4"), ("version", "u4"), ("file", "u4"), ("row", "i4")])
_DELETED = -1


class CitationLog:
    """Follows a shard's PubMed records from the reader, past the model, to their rows."""

    def __init__(self) -> None:
        self.entries: list[list[int]] = []
        self.file = 0
        self.rows = 0
        self._announced: list[int] | None = None
        self._in_model: deque[tuple[Document, list[int]]] = deque()

    def hear(self, citation: Citation) -> None:
        self.entries.append([citation.pmid, citation.version, self.file, _DELETED])
        if not citation.is_deleted:
            self._announced = self.entries[-1]

    def reading(self, file: int, documents: Iterable[Document]) -> Iterator[Document]:
        self.file = file
        for document in documents:
            if self._announced:
                self._in_model.append((document, self._announced))
                self._announced = None
            yield document

    def writing(self, results: Iterable[Document]) -> Iterator[Document]:
        # Counting would not do: the model may refuse a document of another format in between.
        for result in results:
            if self._in_model:
                document, entry = self._in_model[0]
                if (document.id, document.text) == (result.id, result.text):
                    entry[-1] = self.rows
                    self._in_model.popleft()
            self.rows += 1
            yield result

    def save(self, path: Path) -> None:
        with atomic_write(path, "wb") as stream:
            np.save(stream, np.array(list(map(tuple, self.entries)), _ENTRY))


def outdated_rows(folder: ShardFolder, shards: list[str]) -> dict[str, NDArray[np.int32]]:
    """Each shard's rows whose record has since been revised, deleted or given a higher version."""
    logs = [np.load(folder.citations_file(shard)) for shard in shards]
    edges = np.cumsum([len(log) for log in logs])[:-1]
    # PubMed numbers its files in the order in which they apply, whichever folder they are in.
    names = [[(Path(path).name, path) for path in folder.inputs(shard)] for shard in shards]
    rank = {name: n for n, name in enumerate(sorted(name for own in names for name in own))}
    for log, own in zip(logs, names, strict=True):
        log["file"] = np.array([rank[name] for name in own])[log["file"]]
    entries = np.concatenate(logs)
    del logs

    order = np.lexsort((entries["file"], entries["version"], entries["pmid"]))  # ties stay in order
    order = order[_is_last(entries["pmid"][order]) | _is_last(entries["version"][order])]
    order = order[entries["row"][order] != _DELETED]
    is_outdated = entries["row"] != _DELETED
    is_outdated[order[_is_last(entries["pmid"][order])]] = False
    pieces = zip(shards, np.split(entries["row"], edges), np.split(is_outdated, edges), strict=True)
    return {shard: rows[chosen] for shard, rows, chosen in pieces}


def _is_last(values: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Whether each value ends a run of equal ones."""
    is_last = np.ones(len(values), bool)
    is_last[:-1] = values[1:] != values[:-1]
    return is_last
