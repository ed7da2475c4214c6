"""One run: check, plan, make the missing shards, and say how the folder stands."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from bioee.bulk.folder import Job, ShardFolder
from bioee.bulk.planning import FILES_PER_SHARD, plan
from bioee.bulk.settings import Settings
from bioee.bulk.tasks import Engine, Tasks, in_this_process
from bioee.document import Document
from bioee.errors import BioeeError
from bioee.formats import list_inputs
from bioee.formats.files import PathLike, check_encoding, list_files
from bioee.formats.source import STANDARD_STREAM, input_name


@dataclass(frozen=True)
class Summary:
    """The whole folder, earlier runs included. `errors` names each bad file or record."""

    shards: int
    documents: int
    errors: list[str]


def extract_to_shards(
    paths: Iterable[PathLike],
    output: PathLike,
    settings: Settings,
    *,
    engine: Engine = in_this_process,
    files_per_shard: int = FILES_PER_SHARD,
    overwrite: bool = False,
) -> Summary:
    """Bring the folder `output` up to date with the input files and folders.

        extract_to_shards(["pubmed"], "events", Settings(output_format="parquet"))

    `overwrite` allows shards to be discarded for other settings, or for inputs no longer named.
    """
    folder, inputs = ShardFolder(Path(output).resolve()), list(map(Path, paths))
    _check_places(folder, inputs)
    check_encoding(settings.encoding)
    # Absolute paths mean the same in a later run and on a worker, wherever those start.
    files = list_inputs(map(os.path.abspath, inputs), settings.input_format)
    if settings.model and Path(settings.model).is_dir():
        settings = replace(settings, model=str(Path(settings.model).resolve()))
    identity = settings.identity()
    # A wrong option must fail here, before any shard is discarded or any worker started.
    list(settings.extract([Document("trial", "A trial.")], identity["model"]))

    folder.records.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.records / "lock").acquire(blocking=False)
    except Timeout:
        raise BioeeError(f"another run is writing to {folder.path}") from None
    with lock:
        job = plan(folder, files, identity, files_per_shard, overwrite)
        if missing := [shard for shard in job.shards if not folder.is_done(shard)]:
            engine(Tasks(folder, missing, settings, identity["model"]))
        return summarize(folder, job)


def summarize(folder: ShardFolder, job: Job) -> Summary:
    """Raises unless every shard has been written."""
    receipts = [receipt for shard in job.shards if (receipt := folder.receipt(shard))]
    if missing := len(job.shards) - len(receipts):
        raise BioeeError(
            f"{folder.path} lacks {missing:,} of its {len(job.shards):,} shards; "
            "run bioee extract again to finish them"
        )
    errors = [error for receipt in receipts for error in receipt.errors]
    return Summary(len(receipts), sum(receipt.documents for receipt in receipts), errors)


def _check_places(folder: ShardFolder, inputs: list[Path]) -> None:
    for path in inputs:
        if path == STANDARD_STREAM or (path.exists() and not (path.is_file() or path.is_dir())):
            raise BioeeError(f"{input_name(path)} cannot be read twice, so name a file with -o")
        if folder.path.is_relative_to(path.resolve()) or path.resolve().is_relative_to(folder.path):
            raise BioeeError(f"{folder.path} overlaps the input {path}; keep the two apart")
    if folder.path.exists() and folder.job() is None and list_files(folder.path):
        raise BioeeError(f"{folder.path} holds other files; name a new or empty folder")
