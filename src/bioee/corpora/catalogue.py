"""The corpora that have a name: where each comes from, its terms, and how it is split."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bioee.corpora.ace_split import SPLIT_BY_DOCUMENT
from bioee.corpora.corpus import SPLITS, Splits
from bioee.corpora.sources import Source
from bioee.corpora.splits import hold_out
from bioee.document import Document
from bioee.formats.ace import APF_SUFFIX, read_ace
from bioee.formats.cec import read_cec
from bioee.formats.ddi import read_ddi
from bioee.formats.files import list_files
from bioee.formats.standoff import read_standoff_folder
from bioee.scoring.report import Protocol


@dataclass(frozen=True)
class NamedCorpus:
    source: Source
    read: Callable[[Path], Splits]  # from the corpus's top folder
    size: int  # documents in the published release
    credit: str
    terms: str
    unlabelled: frozenset[str] = frozenset()
    protocol: Protocol = "bionlp"
    language: str = "en"


def _read_standoff(folders: tuple[str, str, str], top: Path) -> Splits:
    return {
        split: read_standoff_folder(top / folder)
        for split, folder in zip(SPLITS, folders, strict=True)
    }


def _read_files(
    read: Callable[[Path], Document], suffix: str, folders: Iterable[Path]
) -> list[Document]:
    return [read(path) for folder in sorted(folders) for path in list_files(folder, [suffix])]


def _read_ddi(top: Path) -> Splits:
    train, validation = hold_out(_read_files(read_ddi, ".xml", [top / "Train"]))
    test = _read_files(read_ddi, ".xml", [top / "Test/Test for DDI Extraction task"])
    return {"train": train, "validation": validation, "test": test}


def _drawn(documents: list[Document], train: int, validation: int, test: int) -> Splits:
    """Three seeded splits whose sizes are in the given proportions."""
    rest, tested = hold_out(documents, test / (train + validation + test))
    trained, validated = hold_out(rest, validation / (train + validation))
    return {"train": trained, "validation": validated, "test": tested}


def _read_cec(top: Path) -> Splits:
    return _drawn(_read_files(read_cec, ".xml", [top / "CEC"]), 232, 50, 50)


def _read_english_ace(top: Path) -> Splits:
    splits: Splits = {split: [] for split in SPLITS}
    for document in _read_files(read_ace, APF_SUFFIX, top.glob("English/*/timex2norm")):
        splits[SPLIT_BY_DOCUMENT.get(document.id, "train")].append(document)
    return splits


def _read_chinese_ace(top: Path) -> Splits:
    return _drawn(_read_files(read_ace, APF_SUFFIX, top.glob("Chinese/*/adj")), 534, 33, 66)


def _github(repository: str, commit: str, landmark: str) -> Source:
    url = f"https://github.com/{repository}/archive/{commit}.tar.gz"
    return Source(url, landmark, (repository.partition("/")[2], commit))


def _ace(landmark: str) -> Source:
    url = "https://catalog.ldc.upenn.edu/LDC2006T06"
    return Source(url, landmark, ("LDC2006T06", "ace_2005"), licensed=True)


_read_shared_task = partial(
    _read_standoff, ("original-data/train", "original-data/devel", "original-data/test")
)
# MLEE's test/train, not read here, is its training and validation documents together.
_read_mlee = partial(
    _read_standoff,
    ("standoff/development/train", "standoff/development/test", "standoff/test/test"),
)
_HIDDEN_TEST = frozenset({"test"})

CORPORA = {
    "mlee": NamedCorpus(
        Source(
            "https://www.nactem.ac.uk/MLEE/MLEE-1.0.2-rev1.tar.gz",
            "standoff/development/train/PMID-10417401.txt",
            ("MLEE",),
        ),
        _read_mlee,
        size=262,
        credit="Pyysalo et al. 2012",
        terms="CC BY-NC-SA 3.0",
    ),
    "pc": NamedCorpus(
        _github(
            "openbiocorpora/bionlp-st-2013-pc",
            "ef65fe2f44ee701be857f0cb362e3233abfb8e07",
            "original-data/train/PMID-10085159.txt",
        ),
        _read_shared_task,
        size=525,
        credit="NaCTeM and KISTI",
        terms="CC BY-SA 3.0",
        unlabelled=_HIDDEN_TEST,
    ),
    "ge11": NamedCorpus(
        _github(
            "openbiocorpora/bionlp-st-2011-ge",
            "8d588346aecbaff4d3400e095ba969d697cdb8a7",
            "original-data/train/PMC-1310901-00-TIAB.txt",
        ),
        _read_shared_task,
        size=1514,
        credit="the BioNLP Shared Task 2011 organisers",
        terms="non-profit research only",
        unlabelled=_HIDDEN_TEST,
        protocol="ge11",
    ),
    "cg": NamedCorpus(
        _github(
            "openbiocorpora/bionlp-st-2013-cg",
            "b4a603dee25bd6ac5636017c2be41fd2edc52a3e",
            "original-data/train/PMID-10214859.txt",
        ),
        _read_shared_task,
        size=600,
        credit="NaCTeM",
        terms="CC BY-SA 3.0",
        unlabelled=_HIDDEN_TEST,
    ),
    "ddi2013": NamedCorpus(
        Source(
            "https://github.com/isegura/DDICorpus/raw/"
            "819b0fa538ed83ab2a8b4f5417bba3c03249b7f3/DDICorpus-2013.zip",
            "Test/Test for DDI Extraction task/*/*.xml",
            ("DDICorpus-2013.",),  # the same repository offers a brat version too
        ),
        _read_ddi,
        size=905,
        credit="Herrero-Zazo et al. 2013",
        terms="CC BY-NC 4.0",
    ),
    "cec": NamedCorpus(
        _github(
            "shijiebei2009/CEC-Corpus", "3779039d69e1cb0343ebe4364769136aeb13548a", "CEC/*/*.xml"
        ),
        _read_cec,
        size=332,
        credit="Shanghai University",
        terms="none stated",
        protocol="cec",
        language="zh",
    ),
    "ace2005-en": NamedCorpus(
        _ace("English/*/timex2norm/*.apf.xml"),
        _read_english_ace,
        size=599,
        credit="the Linguistic Data Consortium",
        terms="LDC licence",
        protocol="ace",
    ),
    "ace2005-zh": NamedCorpus(
        _ace("Chinese/*/adj/*.apf.xml"),
        _read_chinese_ace,
        size=633,
        credit="the Linguistic Data Consortium",
        terms="LDC licence",
        protocol="ace",
        language="zh",
    ),
}
