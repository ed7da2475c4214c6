"""One file with the current result for each PMID. Rows are copied, not parsed, for speed."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow.parquet as pq
from numpy.typing import NDArray

from bioee.bulk.citations import outdated_rows
from bioee.bulk.folder import ShardFolder
from bioee.bulk.job import Summary, summarize
from bioee.errors import BioeeError
from bioee.formats.files import PathLike
from bioee.formats.parquet import ROWS_PER_BATCH, parquet_writer
from bioee.formats.source import STANDARD_STREAM
from bioee.formats.writing import check_output, format_by_extension, open_output

_Shards = Iterator[tuple[Path, NDArray[np.int32]]]  # each with the rows to leave out


def write_current(shards: PathLike, output: PathLike) -> Summary:
    """Join a folder's shards, less the PubMed records that were later revised or deleted.

    write_current("events", "current.parquet")
    """
    folder, target = ShardFolder(Path(shards)), Path(output)
    job = folder.job()
    if job is None:
        raise BioeeError(f"{shards} is not a folder of shards that bioee extract wrote")
    format = job.identity["output_format"]
    if format_by_extension(target) != format:
        raise BioeeError(f"the shards are {format}, so name a .{format} file with -o")
    if target != STANDARD_STREAM and target.resolve().is_relative_to(folder.path.resolve()):
        raise BioeeError(f"{target} would be taken for a shard; write it outside {shards}")
    check_output(target, format, ())
    summary = summarize(folder, job)
    outdated = outdated_rows(folder, job.shards)
    copy = _copy_parquet if format == "parquet" else _copy_lines
    with open_output(target) as stream:
        copy(((folder.path / shard, rows) for shard, rows in outdated.items()), stream)
    return replace(summary, documents=summary.documents - sum(map(len, outdated.values())))


def _copy_lines(shards: _Shards, stream: IO[bytes]) -> None:
    for path, outdated in shards:
        left_out = set(outdated.tolist())
        with path.open("rb") as lines:
            stream.writelines(line for row, line in enumerate(lines) if row not in left_out)


def _copy_parquet(shards: _Shards, stream: IO[bytes]) -> None:
    with parquet_writer(stream) as writer:
        for path, outdated in shards:
            with pq.ParquetFile(path) as file:
                is_kept = np.ones(file.metadata.num_rows, bool)
                is_kept[outdated] = False
                for batch in file.iter_batches(ROWS_PER_BATCH):
                    writer.write_batch(batch.filter(is_kept[: len(batch)]))
                    is_kept = is_kept[len(batch) :]
