"""Reads a corpus, by name or from a folder, as `Document`s."""

import logging
from pathlib import Path

from bioee.corpora.archives import unpack
from bioee.corpora.catalogue import CORPORA
from bioee.corpora.corpus import Corpus
from bioee.corpora.exported import read_exported, split_files
from bioee.corpora.folders import read_folder, unwrapped
from bioee.corpora.sources import locate
from bioee.errors import BioeeError
from bioee.formats.files import is_archive

logger = logging.getLogger(__name__)


def read_corpus(name_or_folder: str | Path, *, data_dir: str | Path | None = None) -> Corpus:
    """A named corpus, or a folder or an archive of documents.

    >>> {split: len(documents) for split, documents in read_corpus("mlee").splits.items()}
    {'train': 131, 'validation': 44, 'test': 87}

    A named corpus is downloaded, unless `data_dir` or `BIOEE_DATA` gives its archive, a folder
    that holds the archive, or the unpacked folder.
    """
    if isinstance(name_or_folder, str) and (name := name_or_folder.lower()) in CORPORA:
        return _read_named(name, locate(name, CORPORA[name].source, data_dir))
    path = Path(name_or_folder).expanduser()
    if path.is_file() and is_archive(path):
        return _read_local(unwrapped(unpack(path)), path.stem.removesuffix(".tar"))
    if not name_or_folder or not path.is_dir():
        raise BioeeError(
            f"'{name_or_folder}' is not a folder, an archive or one of {', '.join(CORPORA)}"
        )
    return _read_local(path, path.resolve().name)


def _read_local(folder: Path, own_name: str) -> Corpus:
    if exported := split_files(folder):
        return read_exported(exported)
    published = [name for name, corpus in CORPORA.items() if corpus.source.is_at(folder)]
    if len(published) > 1:
        raise BioeeError(f"{folder} holds {' and '.join(published)}: name one, and set BIOEE_DATA")
    return _read_named(published[0], folder) if published else read_folder(folder, own_name)


def _read_named(name: str, top: Path) -> Corpus:
    named = CORPORA[name]
    splits = {split: documents for split, documents in named.read(top).items() if documents}
    size = sum(map(len, splits.values()))
    if size != named.size:
        logger.warning("%s has %d documents, but %s holds %d", name, named.size, top, size)
    return Corpus(
        name,
        splits,
        unlabelled=named.unlabelled,
        protocol=named.protocol,
        language=named.language,
        terms=named.terms,
        credit=named.credit,
        source=named.source.url,
    )
