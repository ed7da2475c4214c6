"""The `bioee` command. Each module holds one command and imports heavy libraries only when run."""

import sys

import typer

from bioee.cli.compare import compare
from bioee.cli.convert import convert
from bioee.cli.current import current
from bioee.cli.evaluate import evaluate
from bioee.cli.export import export
from bioee.cli.extract import extract
from bioee.cli.score import score
from bioee.cli.stats import stats
from bioee.cli.train import PASS_THROUGH, train
from bioee.cli.vectors import vectors
from bioee.cli.view import view
from bioee.errors import BioeeError

app = typer.Typer(
    help="Extract biomedical events from text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (extract, view, score, compare, evaluate):
    app.command()(command)
app.command(context_settings=PASS_THROUGH, add_help_option=False)(train)

data = typer.Typer(help="Inspect, convert and export corpora.", no_args_is_help=True)
app.add_typer(data, name="data")
for data_command in (stats, convert, current, export, vectors):
    data.command()(data_command)


def main(argv: list[str] | None = None) -> None:
    try:
        app(argv, prog_name="bioee")
    except (BioeeError, OSError) as error:
        print(f"bioee: {error}", file=sys.stderr)
        sys.exit(1)
