"""Reading a folder of gold standoff files, and a folder of predictions for it."""

from collections.abc import Iterable
from pathlib import Path

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.files import PathLike, file_stem, list_files, read_text
from bioee.formats.standoff import annotation_files, parse_standoff, read_standoff, standoff_texts
from bioee.formats.standoff.lines import parse_lines
from bioee.formats.standoff.writing import format_annotations
from bioee.scoring.scorer import list_names


def read_gold_folder(folder: PathLike, *, encoding: str = "utf-8") -> list[Document]:
    """Read standoff documents, refusing any that has no gold annotation."""
    texts = standoff_texts(folder)
    if not texts:
        raise InputError("holds no .txt files", folder)
    if unlabelled := [p.stem for p in texts if not annotation_files(p).keys() & {"a2", "ann"}]:
        raise InputError(
            f"no gold to score against: there is no .a2 or .ann file for {list_names(unlabelled)}. "
            "The shared tasks' test sets have no public gold",
            folder,
        )
    return [read_standoff(path, encoding=encoding) for path in texts]


def read_predicted_folder(
    folder: PathLike, gold: Iterable[Document], *, encoding: str = "utf-8"
) -> list[Document]:
    """Read .a2 or .ann predictions, with the gold's text and given entities if they lack them."""
    answers = {file_stem(document.id): document for document in gold}
    paths = list_files(folder, [".a2", ".ann"])
    if extra := [path.stem for path in paths if path.stem not in answers]:
        raise InputError(f"no gold for {list_names(extra)}", folder)
    own = {path.with_suffix(""): read_text(path, encoding) for path in list_files(folder, [".txt"])}
    texts = {path: own.get(path.with_suffix(""), answers[path.stem].text) for path in paths}
    # Predictions from raw text define every entity that they use, under ids of their own.
    borrows_entities = not all(_is_complete(path, texts[path], encoding) for path in paths)
    documents = []
    for path in paths:
        answer, files = answers[path.stem], annotation_files(path)
        contents = {kind: read_text(file, encoding) for kind, file in files.items()}
        if borrows_entities and files.keys() == {"a2"}:
            contents["a1"] = format_annotations(answer)[0]
        sources = {"txt": path, "a1": f"the gold's {path.stem}.a1", **files}
        documents.append(parse_standoff(texts[path], **contents, id=answer.id, sources=sources))
    return documents


def _is_complete(path: Path, text: str, encoding: str) -> bool:
    files = annotation_files(path).values()
    lines = [line for file in files for line in parse_lines(read_text(file, encoding), text, file)]
    return {ref for line in lines for ref in line.references} <= {line.id for line in lines}
