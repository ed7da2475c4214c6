"""A user's own folder of brat, standoff or ACE-format documents, as a corpus."""

import logging
from collections import Counter
from contextlib import suppress
from pathlib import Path

import regex

from bioee.corpora.corpus import SPLITS, Corpus, Splits
from bioee.corpora.splits import TooFewDocumentsError, hold_out
from bioee.errors import InputError
from bioee.formats.ace import APF_SUFFIX, read_ace
from bioee.formats.files import is_junk, list_files
from bioee.formats.standoff import annotation_files, read_standoff, standoff_texts

logger = logging.getLogger(__name__)

_SPLIT_BY_FOLDER = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("dev", "devel", "development", "val", "valid", "validation"), "validation"),
    **dict.fromkeys(("test", "testing"), "test"),
}


def read_folder(folder: Path, name: str) -> Corpus:
    """Splits come from subfolders. Without a validation split, one is drawn from train."""
    ace_files = list_files(folder, [APF_SUFFIX])
    paths = ace_files or standoff_texts(folder)
    if not paths:
        raise InputError("holds no .txt, .apf.xml or exported .parquet documents", folder)
    splits: Splits = {}
    unlabelled = set()
    for split, members in _by_split(folder, paths).items():
        if ace_files:
            splits[split] = [read_ace(path) for path in members]
        else:
            annotated = _annotated(folder, members)
            if not annotated:
                unlabelled.add(split)
            splits[split] = [read_standoff(path) for path in annotated or members]
        stem, count = Counter(document.id for document in splits[split]).most_common(1)[0]
        if count > 1:
            raise InputError(f"{count} documents of {split} are named '{stem}'", folder)
    if "train" in splits.keys() - unlabelled and "validation" not in splits:
        with suppress(TooFewDocumentsError):
            splits["train"], splits["validation"] = hold_out(splits["train"])
    return Corpus(
        name,
        {split: splits[split] for split in SPLITS if split in splits},
        unlabelled=frozenset(unlabelled),
        protocol="ace" if ace_files else "bionlp",
        language=_language(splits),
    )


def unwrapped(folder: Path) -> Path:
    """Inside the lone folders that an archive wraps around its contents."""
    entries = [path for path in folder.iterdir() if not is_junk(path.name)]
    if (
        len(entries) == 1
        and entries[0].is_dir()
        and entries[0].name.lower() not in _SPLIT_BY_FOLDER
    ):
        return unwrapped(entries[0])
    return folder


def _by_split(folder: Path, paths: list[Path]) -> dict[str, list[Path]]:
    members: dict[str, list[Path]] = {}
    outside: list[Path] = []
    for path in paths:
        split = _SPLIT_BY_FOLDER.get(path.relative_to(folder).parts[0].lower())
        (members.setdefault(split, []) if split else outside).append(path)
    if not members:
        return {"train": outside}
    _report_left_out(folder, outside, "outside the train, dev and test folders")
    return members


def _annotated(folder: Path, texts: list[Path]) -> list[Path]:
    """The texts that have gold. Reading the rest as free of events would teach that they are."""
    has_gold = {path: not annotation_files(path).keys().isdisjoint(("a2", "ann")) for path in texts}
    annotated = [path for path in texts if has_gold[path]]
    if annotated:
        rest = [path for path in texts if not has_gold[path]]
        _report_left_out(folder, rest, "without a .a2 or .ann (an empty one means no events)")
    return annotated


def _report_left_out(folder: Path, paths: list[Path], reason: str) -> None:
    if paths:
        first = paths[0].relative_to(folder)
        logger.warning("%s: left out %d file(s) %s, such as %s", folder, len(paths), reason, first)


def _language(splits: Splits) -> str:
    sample = "".join(document.text[:200] for split in splits.values() for document in split)
    return "zh" if 2 * len(regex.findall(r"\p{Han}", sample)) > len(sample) else "en"
