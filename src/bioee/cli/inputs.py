"""The input options of the commands that read documents, and the reading itself."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from bioee.document import Document
from bioee.errors import BioeeError, InputError
from bioee.formats import INPUT_FORMATS, from_record, list_inputs, read_documents
from bioee.formats.source import STANDARD_STREAM, ErrorHandler

_PANEL = "Input"

InputPaths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="INPUT",
        help="Files or folders; - or nothing for standard input. Files may be gzipped.",
        show_default=False,
    ),
]
InputText = Annotated[
    str | None, typer.Option("--text", help="A text to use as the input.", rich_help_panel=_PANEL)
]
InputFormat = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help=f"One of {', '.join(INPUT_FORMATS)}. By default, each file's extension decides.",
        rich_help_panel=_PANEL,
    ),
]
Encoding = Annotated[
    str, typer.Option("--encoding", help="Such as cp1252 or utf-16.", rich_help_panel=_PANEL)
]
TextColumn = Annotated[
    str | None,
    typer.Option(
        "--text_column",
        help='The column of a table, or JSON key, that holds the text, if not "text".',
        rich_help_panel=_PANEL,
    ),
]
IdColumn = Annotated[
    str | None,
    typer.Option(
        "--id_column", help='The one that holds the id, if not "id".', rich_help_panel=_PANEL
    ),
]
KeepGoing = Annotated[
    bool,
    typer.Option(
        "--keep_going",
        help="Name a bad record and go on. With several input files, this is always so.",
        rich_help_panel=_PANEL,
    ),
]


@dataclass
class Inputs:
    """What a command reads. Making one checks that the paths exist.

    inputs = Inputs(paths, format=format)
    use(inputs.documents())
    inputs.finish()
    """

    paths: list[Path] | None
    text: str | None = None
    format: str | None = None
    encoding: str = "utf-8"
    text_column: str | None = None
    id_column: str | None = None
    keep_going: bool = False
    files: list[Path] = field(init=False)
    failures: int = field(init=False, default=0)

    def __post_init__(self) -> None:
        if self.text is not None and self.paths:
            raise BioeeError("give either input files or --text, not both")
        if self.text is None and not self.paths and sys.stdin.isatty():
            raise BioeeError("no input: name files or folders, or pipe text in; see --help")
        paths = [] if self.text is not None else self.paths or [STANDARD_STREAM]
        self.files = list_inputs(paths, self.format)

    @property
    def on_error(self) -> ErrorHandler | None:
        """What to do with a bad file or record; None if it should end the run."""
        return self._report if self.keep_going or len(self.files) > 1 else None

    def documents(self) -> Iterator[Document]:
        """The first is read at once, so that unusable input fails before any slow work."""
        if self.text is not None:
            return iter([from_record({"text": self.text}, "text")])
        documents = read_documents(
            self.files,
            format=self.format,
            encoding=self.encoding,
            text_column=self.text_column,
            id_column=self.id_column,
            on_error=self.on_error,
        )
        first = list(islice(documents, 1))
        if self.failures and not first:
            raise BioeeError("no input could be read, so nothing was written")
        return chain(first, documents)

    def finish(self) -> None:
        """Fail, now that the rest has been written, if any input was bad."""
        if self.failures:
            raise BioeeError(f"{self.failures} bad file(s) or record(s); the rest were processed")

    def _report(self, error: InputError) -> None:
        from tqdm import tqdm  # slow to import

        self.failures += 1
        tqdm.write(f"bioee: {error}", file=sys.stderr)  # above the progress bar
