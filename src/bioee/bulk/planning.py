"""Which earlier shards still stand, and how the other inputs are grouped into new ones."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bioee.bulk.folder import DIGEST_LENGTH, Job, ShardFolder, Stamps
from bioee.errors import BioeeError
from bioee.formats.files import file_stem
from bioee.formats.source import without_gz
from bioee.formats.writing import with_annotations

FILES_PER_SHARD = 1000
BYTES_PER_SHARD = 4 * 2**20  # a larger file, such as each of PubMed's, has a shard to itself

logger = logging.getLogger(__name__)


def plan(
    folder: ShardFolder,
    files: list[Path],
    identity: dict[str, Any],
    files_per_shard: int,
    overwrite: bool,
) -> Job:
    """Record a job in which each file belongs to one shard, and clear away all other shards."""
    waiting = {str(file): _stamp(file) for file in files}
    shards = list(_standing(folder, waiting, identity, overwrite))
    for shard in shards:
        for path in folder.inputs(shard):
            del waiting[path]
    for group in _groups(waiting, files_per_shard):
        inputs = {path: waiting[path] for path in group}
        shards.append(_name(inputs, identity))
        folder.save_inputs(shards[-1], inputs)
    job = Job(identity, sorted(shards))
    folder.save_job(job)
    folder.remove_all_but(set(shards))
    return job


def _standing(
    folder: ShardFolder, stamps: Stamps, identity: dict[str, Any], overwrite: bool
) -> Iterator[str]:
    """The finished shards that this run would make again just as they are."""
    earlier = folder.job()
    if earlier is None:
        return
    if earlier.identity != identity:
        if overwrite or not any(map(folder.receipt, earlier.shards)):
            return
        changes = "; ".join(
            f"{name} was {earlier.identity.get(name)!r} and is now {value!r}"
            for name, value in identity.items()
            if earlier.identity.get(name) != value
        )
        raise BioeeError(
            f"{folder.path} holds shards made with other settings ({changes}); "
            "choose another folder, or pass --overwrite to discard them"
        )
    for shard in filter(folder.receipt, earlier.shards):
        is_done, inputs = folder.is_done(shard), folder.inputs(shard)
        changed = [path for path, stamp in inputs.items() if stamps.get(path) != stamp]
        for path in changed:
            is_bad_and_deleted = not is_done and not Path(path).exists()
            if not (path in stamps or overwrite or is_bad_and_deleted):
                raise BioeeError(
                    f"{folder.path} holds results for {path}, which is not among the inputs; "
                    "name the earlier inputs too, or pass --overwrite to discard such results"
                )
        if changed:
            logger.warning("%s is out of date: %s has changed or gone", shard, changed[0])
        elif is_done:
            yield shard


def _stamp(file: Path) -> str:
    """Size and time, as for rsync: to hash all of PubMed would slow every daily update."""
    parts = (
        with_annotations([file]) if file.suffix.lower() == ".txt" else filter(Path.exists, [file])
    )
    return " ".join(f"{stat.st_size}@{stat.st_mtime_ns}" for stat in map(Path.stat, parts))


def _groups(paths: Iterable[str], files_per_shard: int) -> Iterator[list[str]]:
    group: list[str] = []
    total = 0
    for file in map(Path, paths):
        size = file.stat().st_size if file.exists() else 0  # reading reports a broken link
        if group and (len(group) == files_per_shard or total + size > BYTES_PER_SHARD):
            yield group
            group, total = [], 0
        group.append(str(file))
        total += size
    if group:
        yield group


def _name(inputs: Stamps, identity: dict[str, Any]) -> str:
    """After the first input, with a digest so that no name ever means two different things."""
    stem = file_stem(without_gz(Path(next(iter(inputs)))).stem)
    digest = hashlib.sha256(json.dumps([inputs, identity]).encode()).hexdigest()
    return f"{stem}-{digest[:DIGEST_LENGTH]}.{identity['output_format']}"
