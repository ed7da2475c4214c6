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
from bioee.cli.model_options import PANEL, AcceptParser, Device, MinScore, Schema, Task
from bioee.cli.outputs import Output, OutputFormat, OutputPath, Overwrite
from bioee.cli.shards import FilesPerShard, Slurm, Workers, choose_engine, report, wants_shards
from bioee.document import EntityMode
from bioee.errors import BioeeError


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
            help="A checkpoint folder or Hub name. By default, the task's bundled model.",
            rich_help_panel=PANEL,
        ),
    ] = None,
    task: Task = None,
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
    workers: Workers = None,
    slurm: Slurm = None,
    files_per_shard: FilesPerShard = None,
) -> None:
    """Find entities and nested events, drug interactions or news events in text.

    bioee extract --text "VEGF induces angiogenesis in tumors."

    bioee extract --task drug-interaction-extraction labels.txt

    bioee extract pubmed.xml.gz -o events.csv

    bioee extract papers.csv --text_column Abstract --id_column PMID -o page.html

    bioee extract pubmed/ -o events/ --to parquet --workers 8
    """
    if output_path and wants_shards(output_path, output_format):
        from bioee.bulk import Settings, extract_to_shards  # imports numpy and pyarrow
        from bioee.bulk.planning import FILES_PER_SHARD

        if text is not None or not paths:
            raise BioeeError(f"{output_path} would be a folder of shards, which needs input files")
        settings = Settings(
            model=model,
            task=task,
            schema=schema,
            entities=entities,
            min_score=min_score,
            device=device,
            accept_parser=accept_parser,
            input_format=input_format,
            encoding=encoding,
            text_column=text_column,
            id_column=id_column,
            output_format=output_format or "jsonl",
        )
        summary = extract_to_shards(
            paths,
            output_path,
            settings,
            engine=choose_engine(workers, slurm),
            files_per_shard=files_per_shard or FILES_PER_SHARD,
            overwrite=overwrite,
        )
        report(summary, "documents")
        return
    if workers or slurm or files_per_shard:
        raise BioeeError(
            "--workers, --slurm and --files_per_shard make jsonl or parquet shards; "
            "name a folder for them with -o"
        )

    inputs = Inputs(paths, text, input_format, encoding, text_column, id_column, keep_going)
    output = Output(output_path, output_format, inputs.files, overwrite)
    documents = inputs.documents()

    from bioee.inference import Extractor  # takes seconds, so it follows the checks

    extractor = Extractor.from_pretrained(
        model, task=task, device=device, accept_parser=accept_parser
    )
    output.write(
        extractor.extract(
            documents,
            entities=entities,
            schema=schema,
            min_score=min_score,
            on_error=inputs.on_error,
        )
    )
    inputs.finish()
