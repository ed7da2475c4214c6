"""Finding and reading the files of standoff documents."""

from pathlib import Path

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.files import PathLike, list_files, read_text
from bioee.formats.standoff.parsing import parse_standoff

_KINDS = ("a1", "a2", "ann")


def read_standoff(txt_path: PathLike, *, encoding: str = "utf-8") -> Document:
    """Read a .txt file with the .a1 and .a2, or the .ann, beside it, if it has any."""
    path = Path(txt_path)
    text = read_text(path, encoding)
    files = annotation_files(path)
    contents = {kind: read_text(file, encoding) for kind, file in files.items()}
    return parse_standoff(
        text,
        a1=contents.get("a1"),
        a2=contents.get("a2"),
        ann=contents.get("ann"),
        id=path.stem,
        sources={"txt": path, **files},
    )


def read_standoff_folder(folder: PathLike, *, encoding: str = "utf-8") -> list[Document]:
    """Read every .txt file in and below a folder, with its annotations, sorted by path."""
    return [read_standoff(path, encoding=encoding) for path in standoff_texts(folder)]


def standoff_texts(folder: PathLike) -> list[Path]:
    """The .txt files in and below a folder. An annotation file without one is an error."""
    texts = list_files(folder, [".txt"])
    stems = {path.with_suffix("") for path in texts}
    for path in list_files(folder, [f".{kind}" for kind in _KINDS]):
        if path.with_suffix("") not in stems:
            raise InputError(f"its text, {path.stem}.txt, is missing", path)
    return texts


def annotation_files(txt_path: PathLike) -> dict[str, Path]:
    """Those of "a1", "a2" and "ann" that lie beside a text, with their paths."""
    files = {
        kind: path
        for kind in _KINDS
        for spelling in (kind.title(), kind.upper(), kind)
        if (path := Path(txt_path).with_suffix(f".{spelling}")).is_file()
    }
    if "ann" in files and len(files) > 1:
        names = " and ".join(path.name for path in files.values())
        raise InputError(f"it has {names}; keep either the .ann or the .a1 and .a2", txt_path)
    return files
