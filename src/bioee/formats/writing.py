"""Choosing the writer, and making sure that output destroys nothing."""

import filecmp
import gzip
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from bioee.document import Document
from bioee.errors import BioeeError
from bioee.formats.event_table import write_event_table
from bioee.formats.files import PathLike, atomic_write, file_stem, with_distinct_stems
from bioee.formats.graphml import write_graphml
from bioee.formats.jsonl import write_jsonl
from bioee.formats.reading import ANNOTATION_SUFFIXES
from bioee.formats.source import STANDARD_STREAM, without_gz
from bioee.formats.standoff import write_a2, write_brat_folder, write_standoff


def _write_parquet(documents: Iterable[Document], stream: IO[bytes]) -> None:
    from bioee.formats.parquet import write_parquet  # pyarrow is slow to import

    write_parquet(documents, stream)


def _write_bioc(documents: Iterable[Document], stream: IO[bytes]) -> None:
    from bioee.formats.bioc_writing import write_bioc  # as is bioc

    write_bioc(documents, stream)


_FolderWriter = Callable[[Iterable[Document], Path], None]


def _one_by_one(write: Callable[[Document, Path], object]) -> _FolderWriter:
    def write_all(documents: Iterable[Document], folder: Path) -> None:
        for document in with_distinct_stems(documents):
            write(document, folder)

    return write_all


_FILE_WRITERS = {
    "jsonl": write_jsonl,
    "parquet": _write_parquet,
    "csv": write_event_table,
    "bioc": _write_bioc,
    "graphml": write_graphml,
}
_FOLDER_WRITERS: dict[str, tuple[_FolderWriter, tuple[str, ...]]] = {  # with what each writes
    "brat": (write_brat_folder, (".txt", ".ann")),
    "standoff": (_one_by_one(write_standoff), (".txt", ".a1", ".a2")),
    "a2": (_one_by_one(write_a2), (".a2",)),
}
OUTPUT_FORMATS = (*_FILE_WRITERS, *_FOLDER_WRITERS)
_BY_SUFFIX = {f".{name}": name for name in _FILE_WRITERS} | {".ndjson": "jsonl", ".xml": "bioc"}


def write_documents(
    documents: Iterable[Document],
    output: PathLike,
    format: str | None = None,
    *,
    inputs: Iterable[PathLike] = (),
    overwrite: bool = False,
) -> None:
    """Write documents as they arrive to a file, a folder or standard output ("-").

        write_documents(read_documents("abstracts.xml.gz"), "abstracts.parquet")

    The output appears only once it is complete. `format` defaults to the extension's. The files
    in `inputs` and their annotations are never replaced. Nor, without `overwrite`, are files in
    an output folder, which may be someone's annotation.
    """
    path = Path(output)
    format = format or format_by_extension(path)
    if format not in OUTPUT_FORMATS:
        raise BioeeError(
            f"unknown output format {format!r}; choose from {', '.join(OUTPUT_FORMATS)}"
        )
    check_output(path, format, inputs)
    if format in _FOLDER_WRITERS:
        _write_folder(documents, path, format, overwrite)
    else:
        with open_output(path) as stream:
            _FILE_WRITERS[format](documents, stream)


def format_by_extension(output: Path) -> str:
    if output == STANDARD_STREAM:
        return "jsonl"
    format = _BY_SUFFIX.get(without_gz(output).suffix.lower())
    if format is None:
        choices = ", ".join(OUTPUT_FORMATS)
        raise BioeeError(
            f"{output}: its extension names no format; choose with --to from {choices}"
        )
    return format


def check_output(output: Path, format: str, inputs: Iterable[PathLike]) -> None:
    """Refuse, before any work is done, an output that is unusable or would replace an input."""
    is_folder = format in _FOLDER_WRITERS
    if output == STANDARD_STREAM:
        if is_folder:
            raise BioeeError(f"{format} output is a folder; name one with -o")
        return
    if not output.exists():
        return
    if output.is_dir() != is_folder:
        kinds = ("folder", "file") if is_folder else ("file", "folder")
        raise BioeeError(f"{output}: {format} output is a {kinds[0]}, and this is a {kinds[1]}")
    paths = list(map(Path, inputs))
    if (
        STANDARD_STREAM in paths
        and output.is_file()
        and os.path.samestat(os.fstat(0), output.stat())
    ):
        raise BioeeError(f"{output}: writing here would replace the file on standard input")
    for path in with_annotations(paths):
        if is_folder:
            # A new .a2 beside a .ann would take its place as the text's annotation.
            is_written = path.suffix.lower() in (*_FOLDER_WRITERS[format][1], ".ann")
            clashes = is_written and any(map(output.samefile, (path.parent, path.resolve().parent)))
        else:
            clashes = output.samefile(path)
        if clashes:
            raise BioeeError(f"{output}: writing here would replace the input {path}")


def with_annotations(inputs: Iterable[PathLike]) -> Iterator[Path]:
    """The files that inputs stand for: a folder's contents, and annotations beside a text."""
    suffixes = (*ANNOTATION_SUFFIXES, *map(str.upper, ANNOTATION_SUFFIXES))
    for path in map(Path, inputs):
        if path.is_dir():
            yield from filter(Path.is_file, path.rglob("*"))
        elif path.is_file():
            yield from filter(Path.is_file, [path, *map(path.with_suffix, suffixes)])


@contextmanager
def open_output(output: Path) -> Iterator[IO[bytes]]:
    """Standard output, or a file that appears when complete, compressed if it ends in .gz."""
    if output == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with atomic_write(output, "wb") as stream:
        if output == without_gz(output):
            yield stream
        else:
            with gzip.open(stream, "wb", compresslevel=6) as compressed:
                yield cast(IO[bytes], compressed)


def _write_folder(
    documents: Iterable[Document], folder: Path, format: str, overwrite: bool
) -> None:
    """Write in a hidden folder, and move the files to `folder` once all has gone well."""
    write, suffixes = _FOLDER_WRITERS[format]
    home = folder if folder.is_dir() else folder.parent  # a rename cannot cross file systems
    home.mkdir(parents=True, exist_ok=True)

    def check(name: str) -> None:
        target = folder / name
        if not overwrite and target.exists() and not filecmp.cmp(staging / name, target, False):
            raise BioeeError(f"{target} exists and differs; pass --overwrite to replace it")

    def checked_once_written() -> Iterator[Document]:  # not hours later, when the run ends
        for document in documents:
            yield document
            for suffix in suffixes:
                check(file_stem(document.id) + suffix)

    with tempfile.TemporaryDirectory(prefix=".", suffix=".partial", dir=home) as temporary:
        staging = Path(temporary)
        write(checked_once_written(), staging)
        names = [file.name for file in staging.iterdir()]
        for name in names:
            check(name)
        folder.mkdir(exist_ok=True)
        for name in names:
            (staging / name).replace(folder / name)
