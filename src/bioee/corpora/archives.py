"""Unpacks a tar or zip archive into the cache, once for each content."""

import gzip
import hashlib
import lzma
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from filelock import FileLock

from bioee.cache import cache_folder
from bioee.errors import InputError

MAX_UNPACKED_BYTES = 4 * 2**30
MAX_UNPACKED_FILES = 200_000

_MAX_TAR_PADDING = 2**20
_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
)


def unpack(archive: Path) -> Path:
    """The folder that holds the archive's files. It appears whole or not at all."""
    with archive.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()[:32]
    cache = cache_folder("unpacked")
    folder = cache / digest
    with FileLock(cache / f"{digest}.lock"):
        if not folder.is_dir():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                partial = Path(scratch).resolve() / digest
                partial.mkdir()
                try:
                    _extract(archive, partial)
                except _DAMAGE as error:
                    raise InputError("not a complete tar or zip archive", archive) from error
                partial.rename(folder)
    return folder


def _extract(archive: Path, folder: Path) -> None:
    total_bytes = 0
    for count, (name, size, content) in enumerate(_files(archive), start=1):
        total_bytes += size
        if total_bytes > MAX_UNPACKED_BYTES or count > MAX_UNPACKED_FILES:
            limits = f"{MAX_UNPACKED_BYTES:,} bytes or {MAX_UNPACKED_FILES:,} files"
            raise InputError(f"unpacks to more than the limit of {limits}", archive)
        target = (folder / name).resolve()
        if folder not in target.parents:
            raise InputError(f"'{name}' would unpack outside the archive's folder", archive)
        target.parent.mkdir(parents=True, exist_ok=True)
        with content, target.open("wb") as output:
            shutil.copyfileobj(content, output)


def _files(archive: Path) -> Iterator[tuple[str, int, IO[bytes]]]:
    """Name, size and content of each file. Neither library reads past the size it declares."""
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    yield entry.filename, entry.file_size, zipped.open(entry)
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile() and (content := tar.extractfile(member)):
                yield member.name, member.size, content
            elif not member.isdir():
                raise InputError(f"'{member.name}' is a link or a device, not a file", archive)
        if tar.fileobj:
            tar.fileobj.read(_MAX_TAR_PADDING)  # gzip compares its checksum only at the very end
