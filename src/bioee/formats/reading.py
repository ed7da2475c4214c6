"""Finding the input files, and choosing the reader for each."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.files import PathLike, check_encoding, is_archive, list_files
from bioee.formats.jsonl import read_json, read_jsonl
from bioee.formats.pubtator import TITLE_LINE, read_pubtator
from bioee.formats.source import (
    STANDARD_STREAM,
    CitationHandler,
    ErrorHandler,
    Source,
    open_input,
    report,
    without_gz,
)
from bioee.formats.standoff import annotation_files, read_standoff
from bioee.formats.table import read_table
from bioee.formats.validation import validate
from bioee.formats.xml_reading import read_xml

ANNOTATION_SUFFIXES = (".a1", ".a2", ".ann")
_XML_START = re.compile(r"<(\?xml|!DOCTYPE|Pubmed|pmc-articleset|article\b|collection\b)")
_JSON_START = re.compile(r'(\[\s*)?\{\s*"')

logger = logging.getLogger(__name__)


def _read_text(source: Source) -> Iterator[Document]:
    yield validate(Document(source.stem, source.text()), source.name)


def _read_standoff(source: Source) -> Iterator[Document]:
    if source.path == STANDARD_STREAM or not annotation_files(source.path):
        return _read_text(source)
    return iter([read_standoff(source.path, encoding=source.encoding)])


def _read_bioc(source: Source) -> Iterator[Document]:
    return read_json(source) if _JSON_START.match(source.head()) else read_xml(source, "BioC")


def _read_parquet(source: Source) -> Iterator[Document]:
    from bioee.formats.parquet import read_parquet  # pyarrow is slow to import

    return read_parquet(source)


# Each format's reader and extensions. An extension alone means the first format that has it.
_FORMATS: dict[str, tuple[Callable[[Source], Iterator[Document]], tuple[str, ...]]] = {
    "standoff": (_read_standoff, (".txt",)),
    "brat": (_read_standoff, (".txt",)),
    "text": (_read_text, (".txt", ".text")),
    "jsonl": (read_jsonl, (".jsonl", ".ndjson")),
    "json": (read_json, (".json",)),
    "parquet": (_read_parquet, (".parquet",)),
    "csv": (partial(read_table, usual_delimiter=","), (".csv",)),
    "tsv": (partial(read_table, usual_delimiter="\t"), (".tsv", ".tab", ".txt")),
    "xml": (read_xml, (".xml", ".nxml")),
    "pubmed": (partial(read_xml, dialect="PubMed"), (".xml",)),
    "jats": (partial(read_xml, dialect="JATS"), (".xml", ".nxml")),
    "bioc": (_read_bioc, (".bioc", ".xml", ".json")),
    "pubtator": (read_pubtator, (".pubtator", ".txt")),
}
INPUT_FORMATS = tuple(_FORMATS)
_BY_SUFFIX = {suffix: name for name in reversed(_FORMATS) for suffix in _FORMATS[name][1]}


def read_documents(
    paths: PathLike | Iterable[PathLike],
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    text_column: str | None = None,
    id_column: str | None = None,
    on_error: ErrorHandler | None = None,
    on_citation: CitationHandler | None = None,
) -> Iterator[Document]:
    """The documents in files, folders or standard input ("-"), read as they are asked for.

        for document in read_documents("pubmed25n0001.xml.gz"):
            print(document.id, document.text)

    A missing path or a wrong option raises `InputError` at once, and bad content when it is
    reached. With `on_error`, the error for a bad file or record goes to it and reading goes on.
    `on_citation` hears of each PubMed record, just before its document, and of each deletion.
    """
    check_encoding(encoding)
    files = list_inputs(paths, format, on_error)

    def documents() -> Iterator[Document]:
        for path in files:
            try:
                with open_input(path) as stream:
                    source = Source(
                        path, stream, encoding, text_column, id_column, on_error, on_citation
                    )
                    yield from _read(source, format)
            except InputError as error:
                report(error, on_error)

    return documents()


def _read(source: Source, format: str | None) -> Iterator[Document]:
    if source.path.suffix.lower() in ANNOTATION_SUFFIXES:
        raise source.error(f"its text, {source.stem}.txt, is missing")
    if is_archive(source.path):
        raise source.error("this is an archive; unpack it, and name the folder")
    reader, _ = _FORMATS[format or _format_of(source)]
    yield from reader(source)
    for kind, number in source.left_out.items():
        logger.warning("%s: left out %d %s", source.name, number, kind)


def _format_of(source: Source) -> str:
    """By the extension; by how the input begins where that leaves it open."""
    format = _BY_SUFFIX.get(without_gz(source.path).suffix.lower())
    if format not in (None, "standoff"):
        return str(format)
    head = source.head()
    if TITLE_LINE.match(head):
        return "pubtator"
    if format:
        return format
    if head.startswith("PAR1") and "\0" in head:
        return "parquet"
    if _XML_START.match(head):
        return "xml"
    if _JSON_START.match(head):
        return "jsonl" if head.startswith('{"') else "json"
    return "csv" if source.text_column else "text"


def list_inputs(
    paths: PathLike | Iterable[PathLike],
    format: str | None = None,
    on_error: ErrorHandler | None = None,
) -> list[Path]:
    """The files that `read_documents` reads, in order. An annotation file stands for its text."""
    if format is not None and format not in _FORMATS:
        raise InputError(f"unknown input format {format!r}; choose from {', '.join(_FORMATS)}")
    files: list[Path] = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        try:
            if path != STANDARD_STREAM and not path.exists():
                raise InputError("no such file or folder", path)
            is_folder = path != STANDARD_STREAM and path.is_dir()
            files += _folder_inputs(path, format) if is_folder else [path]
        except InputError as error:
            report(error, on_error)
    texts = {path.with_suffix(""): path for path in files if path.suffix.lower() == ".txt"}
    return list(dict.fromkeys(_text_for(path, texts) for path in files))


def _text_for(path: Path, texts: dict[Path, Path]) -> Path:
    if path.suffix.lower() not in ANNOTATION_SUFFIXES:
        return path
    spellings = filter(Path.is_file, map(path.with_suffix, (".txt", ".TXT")))
    return texts.get(path.with_suffix("")) or next(spellings, path)


def _folder_inputs(folder: Path, format: str | None) -> list[Path]:
    suffixes = _FORMATS[format][1] if format else tuple(_BY_SUFFIX)
    if format in (None, "standoff", "brat"):
        suffixes += ANNOTATION_SUFFIXES
    files, skipped = [], []
    for path in list_files(folder):
        if without_gz(path).suffix.lower() in suffixes:
            files.append(path)
        elif path.suffix != ".conf":  # brat's settings
            skipped.append(str(path.relative_to(folder)))
    if skipped:
        names = ", ".join(skipped[:5]) + (", ..." if len(skipped) > 5 else "")
        logger.warning(
            "%s: skipped %d file(s) for their extension: %s", folder, len(skipped), names
        )
    if not files:
        raise InputError(f"no file in this folder ends in {', '.join(sorted(suffixes))}", folder)
    return files
