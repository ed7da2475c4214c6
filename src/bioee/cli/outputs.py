"""The output options of the commands that write documents, and the writing itself."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from bioee.cli.listing import listing
from bioee.document import Document
from bioee.errors import BioeeError
from bioee.formats import OUTPUT_FORMATS, write_documents
from bioee.formats.source import STANDARD_STREAM
from bioee.formats.writing import check_output, format_by_extension, open_output

FORMATS = (*OUTPUT_FORMATS, "html", "listing")
_PANEL = "Output"
_SECONDS_BEFORE_PROGRESS = 1

OutputPath = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        help="A file, or a folder for brat, standoff, a2 and the shards of extract. "
        "By default, standard output.",
        rich_help_panel=_PANEL,
    ),
]
OutputFormat = Annotated[
    str | None,
    typer.Option(
        "--to",
        metavar="FORMAT",
        help=f"One of {', '.join(FORMATS)}. By default, the extension of -o decides; "
        "without -o, a listing on a terminal and jsonl in a pipe.",
        rich_help_panel=_PANEL,
    ),
]
Overwrite = Annotated[
    bool,
    typer.Option(
        "--overwrite",
        help="Replace files in an output folder, and discard shards that no longer apply. "
        "Inputs are never replaced.",
        rich_help_panel=_PANEL,
    ),
]


class Output:
    """Where a command writes. Making one checks that it is usable and replaces no input."""

    def __init__(
        self, path: Path | None, format: str | None, inputs: list[Path], overwrite: bool = False
    ) -> None:
        self.path, self.inputs, self.overwrite = path or STANDARD_STREAM, inputs, overwrite
        self.is_terminal = self.path == STANDARD_STREAM and sys.stdout.isatty()
        self.format = format or self._default_format()
        if self.format not in FORMATS:
            raise BioeeError(f"unknown output format {format!r}; choose from {', '.join(FORMATS)}")
        if self.format == "parquet" and self.is_terminal:
            raise BioeeError("parquet is binary; name a file with -o")
        check_output(self.path, self.format, inputs)

    def _default_format(self) -> str:
        if self.is_terminal:
            return "listing"
        is_page = self.path.suffix.lower() in (".html", ".htm")
        return "html" if is_page else format_by_extension(self.path)

    def write(self, documents: Iterable[Document]) -> None:
        from tqdm import tqdm  # slow to import

        is_one_each = all(path.suffix.lower() == ".txt" for path in self.inputs)
        with tqdm(
            documents,
            total=len(self.inputs) if is_one_each and len(self.inputs) > 1 else None,
            unit=" documents",
            delay=_SECONDS_BEFORE_PROGRESS,
            disable=self.is_terminal or not sys.stderr.isatty(),
        ) as progress:
            self._write(progress)

    def _write(self, documents: Iterable[Document]) -> None:
        if self.format in OUTPUT_FORMATS:
            write_documents(documents, self.path, self.format, overwrite=self.overwrite)
            return
        with open_output(self.path) as stream:
            if self.format == "html":
                from bioee.view import render_page

                stream.write(render_page(list(documents)).encode())
                return
            for document in documents:
                if self.is_terminal:
                    typer.echo(listing(document))
                else:
                    stream.write(f"{listing(document, color=False)}\n".encode())
