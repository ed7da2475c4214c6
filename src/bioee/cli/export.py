"""`bioee data export`"""

from pathlib import Path
from typing import Annotated

import typer

from bioee.cli.corpus_options import DataDir


def export(
    corpora: Annotated[
        list[str], typer.Argument(metavar="CORPUS...", help="Names, such as mlee, or folders.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    data_dir: DataDir = None,
    parser_package: Annotated[
        str | None,
        typer.Option("--parser_package", help="Add the parses of this stanza package."),
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier export.")
    ] = False,
) -> None:
    """Write corpora as a Parquet folder with a dataset card, ready for the Hub."""
    from bioee.corpora import read_corpus
    from bioee.corpora.export import export_corpora

    names = export_corpora(
        [read_corpus(corpus, data_dir=data_dir) for corpus in corpora],
        output,
        parser_package=parser_package,
        overwrite=overwrite,
    )
    for name in names:
        print(f"datasets.load_dataset({str(output)!r}, {name!r})")
