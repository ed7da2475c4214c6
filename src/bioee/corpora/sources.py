"""Finds a published corpus's files: where the user put them, or by downloading them."""

import hashlib
import http.client
import logging
import os
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from bioee.cache import cache_folder
from bioee.corpora.archives import unpack
from bioee.errors import BioeeError, InputError
from bioee.formats.files import atomic_write, is_archive, is_junk

logger = logging.getLogger(__name__)

MAX_DOWNLOAD_BYTES = 2**29
_TIMEOUT_SECONDS = 60
_MAX_WRAPPING_FOLDERS = 3  # as in BIOEE_DATA/LDC2006T06/ace_2005_td_v7/data


@dataclass(frozen=True)
class Source:
    url: str
    # Relative to the corpus's top folder, a pattern that only this corpus matches. Checksums
    # would not do, because hosts repack their archives.
    landmark: str
    archive_names: tuple[str, ...]  # the archive's file name holds one of these
    licensed: bool = False  # `url` is then a catalogue page, not a download

    def is_at(self, folder: Path) -> bool:
        return any(folder.glob(self.landmark))


def locate(name: str, source: Source, data_dir: str | Path | None) -> Path:
    """The top folder of the unpacked corpus. Downloads it unless told where it is."""
    place = data_dir or os.environ.get("BIOEE_DATA")
    try:
        if place:
            return _find(source, Path(place).expanduser())
        if source.licensed:
            raise InputError("it is licensed, so it cannot be downloaded")
        return _download(source)
    except InputError as error:
        raise BioeeError(
            f"cannot load {name}: {error}. Fetch {source.url}, then set BIOEE_DATA (or data_dir) "
            "to the archive, the folder that holds it, or the unpacked folder"
        ) from error


def _find(source: Source, place: Path) -> Path:
    if place.is_file():
        return _top_folder_of_archive(source, place)
    if not place.is_dir():
        raise InputError("no such file or folder", place)
    archives = [
        path
        for path in place.iterdir()
        if is_archive(path)
        and not is_junk(path.name)
        and any(part.lower() in path.name.lower() for part in source.archive_names)
    ]
    # The unpacked copy comes first: it is the one that a user may have corrected.
    copies = _top_folders(source, place) or archives
    if not copies:
        wanted = f"an archive named like '{source.archive_names[0]}' nor {source.landmark}"
        raise InputError(f"holds neither {wanted}", place)
    if len(copies) > 1:
        names = ", ".join(sorted(str(copy.relative_to(place)) for copy in copies))
        raise InputError(f"holds several copies ({names}); name the one to use", place)
    return copies[0] if copies[0].is_dir() else _top_folder_of_archive(source, copies[0])


def _top_folders(source: Source, folder: Path) -> list[Path]:
    """The copies of the corpus that lie least deep in the folder."""
    levels = source.landmark.count("/")
    for depth in range(_MAX_WRAPPING_FOLDERS + 1):
        landmarks = folder.glob("*/" * depth + source.landmark)
        real = (path for path in landmarks if not is_junk(path.relative_to(folder)))
        if tops := {path.parents[levels] for path in real}:
            return sorted(tops)
    return []


def _top_folder_of_archive(source: Source, archive: Path) -> Path:
    tops = _top_folders(source, unpack(archive))
    if not tops:
        raise InputError(f"is the wrong archive: it lacks {source.landmark}", archive)
    return tops[0]


def _download(source: Source) -> Path:
    archive = cache_folder("downloads") / hashlib.sha256(source.url.encode()).hexdigest()[:32]
    with FileLock(archive.with_suffix(".lock")):
        try:
            if not archive.exists():
                _fetch(source.url, archive)
            return _top_folder_of_archive(source, archive)
        except InputError as error:
            archive.unlink(missing_ok=True)  # an error page must not outlive the outage
            raise InputError(error.cause, "the download") from error


def _fetch(url: str, target: Path) -> None:
    logger.info("Downloading %s", url)
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content = response.read(MAX_DOWNLOAD_BYTES + 1)
    except (OSError, http.client.HTTPException) as error:
        raise InputError(f"failed ({error})") from error
    if len(content) > MAX_DOWNLOAD_BYTES:
        raise InputError(f"is larger than the limit of {MAX_DOWNLOAD_BYTES:,} bytes")
    with atomic_write(target, "wb") as stream:
        stream.write(content)
