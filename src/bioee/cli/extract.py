"""`bioee extract`: run a model over documents."""

from typing import Annotated

import typer

from bioee.cli.inputs import (
    Encoding,
    IdColumn,
    InputFormat,
    InputPaths,
    Inputs,
    InputText,
    KeepGoing,
    TextColumn,
)
from bioee.cli.model_options import PANEL, AcceptParser, Device, MinScore, Schema
from bioee.cli.outputs import Output, OutputFormat, OutputPath, Overwrite
from bioee.document import EntityMode


def extract(
    paths: InputPaths = None,
    text: InputText = None,
    input_format: InputFormat = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    keep_going: KeepGoing = False,
    model: Annotated[
        str | None,
        typer.Option(
            help="A checkpoint folder or Hub name. By default, the bundled model.",
            rich_help_panel=PANEL,
        ),
    ] = None,
    task: Annotated[
        str,
        typer.Option(help="The pipeline task.", rich_help_panel=PANEL),
    ] = "biomedical-event-extraction",
    schema: Schema = None,
    entities: Annotated[
        EntityMode | None,
        typer.Option(
            help="Use the input's entities (given), ignore them (find), or keep them and find "
            "the rest (merge). By default: merge for BioC and PubTator, given for other "
            "annotated input, find for bare text.",
            rich_help_panel=PANEL,
        ),
    ] = None,
    min_score: MinScore = None,
    device: Device = None,
    accept_parser: AcceptParser = None,
    output_path: OutputPath = None,
    output_format: OutputFormat = None,
    overwrite: Overwrite = False,
) -> None:
    """Find entities and nested events in text.

    bioee extract --text "VEGF induces angiogenesis in tumors."

    bioee extract pubmed.xml.gz -o events.csv

    bioee extract papers.csv --text_column Abstract --id_column PMID -o page.html
    """
    inputs = Inputs(paths, text, input_format, encoding, text_column, id_column, keep_going)
    output = Output(output_path, output_format, inputs.files, overwrite)
    documents = inputs.documents()

    from bioee.inference import Extractor  # takes seconds, so it follows the checks

    extractor = Extractor.from_pretrained(
        model, task=task, device=device, accept_parser=accept_parser
    )
    output.write(
        extractor.extract(documents, entities=entities, schema=schema, min_score=min_score)
    )
    inputs.finish()
