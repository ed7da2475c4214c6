"""The options of the commands that read a corpus."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None,
    typer.Option("--data_dir", help="Where the archives are, to use instead of downloading."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
