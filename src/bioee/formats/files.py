"""Reading, writing, naming and listing files, for every format."""

import codecs
import hashlib
import os
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Literal

from bioee.document import Document
from bioee.errors import InputError

PathLike = str | os.PathLike[str]

_ARCHIVE_SUFFIXES = (".tar.gz", ".tgz", ".tar.xz", ".tar.bz2", ".tar", ".zip")
_UNSAFE_IN_NAME = re.compile(r'^\.|[\x00-\x1f\x7f/\\:*?"<>|]')
_MAX_STEM_BYTES = 200  # most file systems allow 255, with the extension


def read_text(path: PathLike, encoding: str = "utf-8") -> str:
    """A file's text with its line ends as they are, and without a byte-order mark."""
    return decode_text(Path(path).read_bytes(), encoding, path)


def check_encoding(encoding: str) -> None:
    """An unknown encoding is no fault of any one file, so it is refused before any is read."""
    decode_text(b"    ", encoding)


def decode_text(data: bytes, encoding: str = "utf-8", source: object = None) -> str:
    """What `read_text` gives for a file that holds `data`."""
    if data.startswith(b"%PDF-"):
        raise InputError("this is a PDF; save its text as a .txt file first", source)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding!r} is not a known text encoding") from None
    except UnicodeDecodeError as error:
        raise InputError(
            f"not {encoding} text (byte 0x{data[error.start]:02x}); "
            "name its encoding with --encoding, unless it is a binary file",
            source,
            data.count(b"\n", 0, error.start) + 1,
        ) from None
    if "\0" in text:
        raise InputError("a binary file, or UTF-16 text that needs --encoding", source)
    return text.removeprefix(codecs.BOM_UTF8.decode())


@contextmanager
def atomic_write(path: PathLike, mode: Literal["w", "wb"] = "w") -> Iterator[IO[Any]]:
    """Open a file that appears at `path` only once complete. Text is UTF-8, line ends as given."""
    options: dict[str, Any] = {} if mode == "wb" else {"encoding": "utf-8", "newline": ""}
    target = Path(path)
    if target.exists() and not target.is_file():  # a pipe or a device must not be replaced
        with target.open(mode, **options) as stream:
            yield stream
        return
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open(mode, **options) as stream:
            yield stream
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    """Write `text` atomically, so that `read_text` gives it back."""
    mark = codecs.BOM_UTF8.decode()
    with atomic_write(path) as stream:
        stream.write(mark + text if text.startswith(mark) else text)


def file_stem(document_id: str) -> str:
    """A file name, less its extension, that stays inside its folder.

    An id that cannot be a file name is cleaned, and gets a digest that keeps it distinct.
    """
    cleaned = _UNSAFE_IN_NAME.sub("_", document_id)
    stem = cleaned.encode()[:_MAX_STEM_BYTES].decode(errors="ignore")
    if stem and stem == document_id:
        return stem
    return f"{stem}-{hashlib.sha256(document_id.encode()).hexdigest()[:12]}"


def with_distinct_stems(documents: Iterable[Document]) -> Iterator[Document]:
    """Pass documents through, refusing one whose file would replace an earlier one's."""
    earlier: dict[str, str] = {}
    for document in documents:
        stem = file_stem(document.id).casefold()  # macOS and Windows ignore case
        if stem in earlier:
            raise InputError(
                f"documents {earlier[stem]!r} and {document.id!r} would be written to the same "
                "file; give them different ids"
            )
        earlier[stem] = document.id
        yield document


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ARCHIVE_SUFFIXES)


def is_junk(relative_path: PathLike) -> bool:
    """Whether a path is hidden, or a by-product of a file manager or an archiver."""
    return any(
        part.startswith((".", "~$")) or part.lower() in ("__macosx", "thumbs.db", "desktop.ini")
        for part in Path(relative_path).parts
    )


def list_files(folder: PathLike, suffixes: Iterable[str] = ()) -> list[Path]:
    """The files in and below a folder, sorted, without junk. Suffixes match in any case."""
    root = Path(folder)
    if not root.is_dir():
        raise InputError("not a folder" if root.exists() else "no such folder", root)
    endings = tuple(suffix.lower() for suffix in suffixes) or ("",)
    return sorted(
        path
        for path in root.rglob("*")
        if path.name.lower().endswith(endings)
        and not path.is_dir()
        and not is_junk(path.relative_to(root))
    )
