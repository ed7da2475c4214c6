"""The `bioee` command. Each module holds one command and imports heavy libraries only when run."""

import sys

import typer

from bioee.cli.convert import convert
from bioee.cli.export import export
from bioee.cli.extract import extract
from bioee.cli.score import score
from bioee.cli.view import view
from bioee.errors import BioeeError

app = typer.Typer(
    help="Extract biomedical events from text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(score)
data = typer.Typer(help="Inspect, convert and export corpora.", no_args_is_help=True)
app.add_typer(data, name="data")
app.command()(extract)
app.command()(view)
data.command()(convert)
data.command()(export)


def main() -> None:
    try:
        app()
    except (BioeeError, OSError) as error:
        print(f"bioee: {error}", file=sys.stderr)
        sys.exit(1)
