"""`bioee data current`: one result for each PMID, from a folder of shards."""

from pathlib import Path
from typing import Annotated

import typer

from bioee.cli.shards import report
from bioee.formats.source import STANDARD_STREAM


def current(
    folder: Annotated[Path, typer.Argument(help="The folder that bioee extract -o wrote.")],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="A file in the shards' format; - for standard output (jsonl)."
        ),
    ] = STANDARD_STREAM,
) -> None:
    """Join shards into one file, without the PubMed records since revised or deleted.

    bioee data current events/ -o current.parquet
    """
    from bioee.bulk import write_current  # imports numpy and pyarrow

    report(write_current(folder, output), "current documents")
