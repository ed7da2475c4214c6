"""Reading a folder of gold standoff files and a folder of predictions for it."""

from pathlib import Path

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.files import PathLike, list_files, read_text
from bioee.formats.standoff import (
    annotation_files,
    parse_standoff,
    read_standoff,
    read_standoff_folder,
    standoff_texts,
)
from bioee.formats.standoff.lines import parse_lines
from bioee.scoring.scorer import list_names


def read_standoff_pair(
    gold_folder: PathLike, predicted_folder: PathLike, *, encoding: str = "utf-8"
) -> tuple[list[Document], list[Document]]:
    """The gold and the predicted documents. Predictions without texts borrow the gold's."""
    texts = standoff_texts(gold_folder)
    gold = [read_standoff(path, encoding=encoding) for path in texts]
    if unlabelled := [p.stem for p in texts if not annotation_files(p).keys() & {"a2", "ann"}]:
        raise InputError(
            f"no .a2 or .ann file, and so no gold to score against, for {list_names(unlabelled)}. "
            "The test sets of the BioNLP shared tasks have no public gold",
            gold_folder,
        )
    if not texts:
        raise InputError("no .txt files here", gold_folder)
    if list_files(predicted_folder, [".txt"]):
        return gold, read_standoff_folder(predicted_folder, encoding=encoding)
    by_id = {document.id: (document, path) for document, path in zip(gold, texts, strict=True)}
    return gold, _read_bare(list_files(predicted_folder, [".a2", ".ann"]), by_id, encoding)


def _read_bare(
    paths: list[Path], gold: dict[str, tuple[Document, Path]], encoding: str
) -> list[Document]:
    if extra := [path.stem for path in paths if path.stem not in gold]:
        raise InputError(f"no gold for {list_names(extra)}")
    # Predictions from raw text define every entity that they use, under ids of their own.
    uses_gold_entities = any(
        not _is_complete(annotation_files(path), gold[path.stem][0].text, encoding)
        for path in paths
    )
    documents = []
    for path in paths:
        answer, txt_path = gold[path.stem]
        files = annotation_files(path)
        if uses_gold_entities and files.keys() == {"a2"}:
            files = annotation_files(txt_path) | files
            if "ann" in files:
                cause = "it leaves its given entities to a .a1 file, which the gold does not have"
                raise InputError(cause, path)
        contents = {kind: read_text(file, encoding) for kind, file in files.items()}
        sources = {"txt": txt_path, **files}
        documents.append(parse_standoff(answer.text, **contents, id=answer.id, sources=sources))
    return documents


def _is_complete(files: dict[str, Path], text: str, encoding: str) -> bool:
    lines = [
        line
        for path in files.values()
        for line in parse_lines(read_text(path, encoding), text, path)
    ]
    return {ref for line in lines for ref in line.references} <= {line.id for line in lines}
