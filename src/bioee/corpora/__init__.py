"""Named corpora and users' folders, their splits, and the guard against leaks between them."""

from pathlib import Path
from typing import TYPE_CHECKING

from bioee.corpora.catalogue import CORPORA
from bioee.corpora.corpus import Corpus
from bioee.corpora.leaks import digests, drop_overlap
from bioee.corpora.reading import read_corpus
from bioee.corpora.splits import hold_out

if TYPE_CHECKING:
    from datasets import DatasetDict

__all__ = ["CORPORA", "Corpus", "digests", "drop_overlap", "hold_out", "load_corpus", "read_corpus"]


def load_corpus(
    name_or_folder: str | Path,
    *,
    data_dir: str | Path | None = None,
    parser_package: str | None = None,
) -> "DatasetDict":
    """What `read_corpus` reads, as a `DatasetDict` whose rows are records.

    >>> load_corpus("mlee").num_rows
    {'train': 131, 'validation': 44, 'test': 87}

    `parser_package` names a stanza package, whose parses are added as the column `parses`.
    """
    from bioee.corpora.builder import CorpusBuilder  # only this function needs `datasets`

    builder = CorpusBuilder(read_corpus(name_or_folder, data_dir=data_dir), parser_package)
    builder.download_and_prepare()
    return builder.as_dataset()
