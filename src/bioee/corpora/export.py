"""Writes corpora as a Parquet folder that `datasets.load_dataset` opens without this package."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from bioee.corpora.builder import CorpusBuilder
from bioee.corpora.corpus import Corpus
from bioee.corpora.exported import split_files, write_split
from bioee.errors import BioeeError
from bioee.formats.files import list_files, write_text

_INTRODUCTION = """\
# Annotated corpora

Written by `bioee data export`. Each row is a document: its `text`, and the `entities`, `events`
and `relations` in it. Offsets count code points and exclude their end. An argument's `ref`, and a
relation's `head` and `tail`, name an entity or an event of the same row.

Each corpus keeps its own terms, which may forbid publishing this folder.
"""


def export_corpora(
    corpora: Sequence[Corpus],
    output: str | Path,
    *,
    parser_package: str | None = None,
    overwrite: bool = False,
) -> list[str]:
    """Write `<name>/<split>.parquet` for each corpus, and a dataset card. Returns the names."""
    folder = Path(output)
    names = [re.sub(r"[^\w-]+", "_", corpus.name) for corpus in corpora]
    if len({name.casefold() for name in names}) < len(names):
        raise BioeeError(f"two corpora have the same name: {', '.join(names)}")
    stale = _earlier_export(folder, overwrite)
    builders = [CorpusBuilder(corpus, parser_package) for corpus in corpora]
    configs, sections = [], []
    for name, corpus, builder in zip(names, corpora, builders, strict=True):
        builder.download_and_prepare()
        for split, dataset in builder.as_dataset().items():
            path = folder / name / f"{split}.parquet"
            write_split(corpus, dataset.data.table, path)
            stale.discard(path)
        configs.append(_config(name, corpus, builder.digest))
        sections.append(_section(name, corpus, builder.parser_identity))
    for path in stale:
        path.unlink()
    languages = json.dumps(sorted({corpus.language for corpus in corpora}))
    header = f"---\nlanguage: {languages}\nlicense: other\nconfigs:\n{''.join(configs)}---\n"
    write_text(folder / "README.md", "\n".join([header, _INTRODUCTION, *sections]))
    return names


def _earlier_export(folder: Path, overwrite: bool) -> set[Path]:
    """The files to be replaced. Anything that export did not write is never among them."""
    if not folder.exists():
        return set()
    earlier = set(split_files(folder))
    ours = earlier | {folder / "README.md"} if earlier else set()
    if foreign := [path for path in list_files(folder) if path not in ours]:
        raise BioeeError(f"{folder} holds other files, such as {foreign[0].name}; use a new folder")
    if earlier and not overwrite:
        raise BioeeError(f"{folder} holds an earlier export; pass --overwrite to replace it")
    return earlier


def _config(name: str, corpus: Corpus, digest: str) -> str:
    # `load_dataset` keys its cache on the folder's name and this card, not on the Parquet files.
    lines = [
        f'- config_name: "{name}"',
        f"  description: Content digest {digest}",
        "  data_files:",
    ]
    for split in corpus.splits:
        lines += [f"  - split: {split}", f'    path: "{name}/{split}.parquet"']
    return "\n".join(lines) + "\n"


def _section(name: str, corpus: Corpus, parser_identity: str | None) -> str:
    lines = [
        f"## {name}",
        "",
        f"- Annotated by: {corpus.credit}",
        f"- Terms: {corpus.terms}",
        f"- Source: {corpus.source}",
        *([f"- `parses` are from stanza, `{parser_identity}`"] if parser_identity else []),
        "",
        "| Split | Documents | Entities | Events | Relations |",
        "|---|--:|--:|--:|--:|",
    ]
    for split, documents in corpus.splits.items():
        label = f"{split} (no public gold)" if split in corpus.unlabelled else split
        counts = [
            sum(len(getattr(document, part)) for document in documents)
            for part in ("entities", "events", "relations")
        ]
        lines.append(f"| {label} | {' | '.join(f'{n:,}' for n in (len(documents), *counts))} |")
    return "\n".join(lines) + "\n"
