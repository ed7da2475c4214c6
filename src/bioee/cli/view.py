"""`bioee view`: draw annotated documents as one HTML page."""

from pathlib import Path
from typing import Annotated

import typer

from bioee.cli.inputs import Encoding, IdColumn, InputFormat, InputPaths, Inputs, TextColumn
from bioee.cli.score import holds_standoff, read_gold_file
from bioee.formats.files import list_files
from bioee.formats.reading import ANNOTATION_SUFFIXES
from bioee.formats.writing import check_output, open_output
from bioee.scoring import read_gold_folder, read_predicted_folder


def view(
    output: Annotated[Path, typer.Option("--output", "-o", help="The HTML file to write.")],
    paths: InputPaths = None,
    against: Annotated[
        Path | None,
        typer.Option(
            metavar="GOLD",
            exists=True,
            help="Gold annotation of the same documents, to mark hits, misses and false events.",
        ),
    ] = None,
    input_format: InputFormat = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    id_column: IdColumn = None,
) -> None:
    """Draw results or annotated files as one self-contained page. No model runs.

    bioee view events.jsonl -o page.html

    bioee view predictions/ --against gold/ -o errors.html
    """
    from bioee.view import render_page

    paths = paths or []
    # As for `bioee score`, a folder of predictions may leave its texts and entities to the gold.
    folders = [path for path in paths if against and holds_standoff(path)]
    others = [path for path in paths if path not in folders]
    read_from = [file for path in (*folders, *filter(None, [against])) for file in _files(path)]
    inputs = None
    if others or not folders:
        inputs = Inputs(others, None, input_format, encoding, text_column, id_column)
        read_from += inputs.files
    check_output(output, "html", read_from)

    documents, gold = list(inputs.documents()) if inputs else [], None
    if against:
        read_gold = read_gold_folder if against.is_dir() else read_gold_file
        gold = read_gold(against, encoding=encoding)
        for folder in folders:
            documents += read_predicted_folder(folder, gold, encoding=encoding)
    page = render_page(documents, gold)
    with open_output(output) as stream:
        stream.write(page.encode())
    if inputs:
        inputs.finish()


def _files(path: Path) -> list[Path]:
    return list_files(path, (".txt", *ANNOTATION_SUFFIXES)) if path.is_dir() else [path]
