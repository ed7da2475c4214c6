"""The options and messages of extraction into a folder of shards."""

import sys
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bioee.errors import BioeeError
from bioee.formats.files import read_text
from bioee.formats.source import STANDARD_STREAM

if TYPE_CHECKING:
    from bioee.bulk import Summary
    from bioee.bulk.tasks import Engine

_PANEL = "Shards (-o FOLDER)"

Workers = Annotated[
    int | None,
    typer.Option(
        min=1, help="Make this many shards at once. Needs bioee\\[bulk].", rich_help_panel=_PANEL
    ),
]
Slurm = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Run on a Slurm cluster, with the options in this TOML file. Needs bioee\\[bulk].",
        rich_help_panel=_PANEL,
    ),
]
FilesPerShard = Annotated[
    int | None,
    typer.Option(
        "--files_per_shard",
        min=1,
        help="How many small input files may share a shard, if not 1,000.",
        rich_help_panel=_PANEL,
    ),
]


def wants_shards(output: Path | None, format: str | None) -> bool:
    """Whether -o is a folder, or a new name without an extension, for jsonl or parquet."""
    if output is None or output == STANDARD_STREAM or format not in (None, "jsonl", "parquet"):
        return False
    return output.is_dir() if output.exists() else not output.suffix


def choose_engine(workers: int | None, slurm: Path | None) -> "Engine":
    if slurm:
        from bioee.bulk.engines import on_slurm

        try:
            options = tomllib.loads(read_text(slurm))
        except tomllib.TOMLDecodeError as error:
            raise BioeeError(f"{slurm}: not TOML ({error})") from None
        return on_slurm(**options | ({"workers": workers} if workers else {}))
    if workers and workers > 1:
        from bioee.bulk.engines import on_workers

        return on_workers(workers)
    from bioee.bulk.tasks import in_this_process

    return in_this_process


def report(summary: "Summary", what: str) -> None:
    print(f"{summary.documents:,} {what} in {summary.shards:,} shard(s)", file=sys.stderr)
    for error in summary.errors:
        print(f"bioee: {error}", file=sys.stderr)
    if summary.errors:
        raise BioeeError(
            f"{len(summary.errors)} bad file(s) or record(s); the rest were processed, "
            "and running bioee extract again retries these"
        )
