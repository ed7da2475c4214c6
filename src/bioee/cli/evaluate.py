"""`bioee evaluate`: predict a split of a corpus and score it."""

from typing import Annotated

import typer

from bioee import schema as schemas
from bioee.cli.corpus_options import AsJson, DataDir
from bioee.cli.model_options import PANEL, AcceptParser, Device, MinScore, Schema, Task
from bioee.cli.report import print_report
from bioee.document import EntityMode
from bioee.scoring.report import Match
from bioee.tasks import ELEMENT_TASK, INTERACTION_TASK


def evaluate(
    corpus: Annotated[str, typer.Option(help="A name, such as mlee, a folder or an archive.")],
    model: Annotated[
        str | None,
        typer.Argument(
            help="A checkpoint folder or Hub name. By default, the corpus's bundled model."
        ),
    ] = None,
    split: Annotated[str, typer.Option(help="validation or test.")] = "validation",
    data_dir: DataDir = None,
    match: Annotated[Match, typer.Option(help="How triggers are matched.")] = "approximate",
    as_json: AsJson = False,
    entities: Annotated[
        EntityMode,
        typer.Option(help="Use find to score from raw text.", rich_help_panel=PANEL),
    ] = "given",
    task: Task = None,
    schema: Schema = None,
    min_score: MinScore = None,
    device: Device = None,
    accept_parser: AcceptParser = None,
) -> None:
    """Score a model on documents that it was not trained on.

    bioee evaluate runs/mlee --corpus mlee --split test
    """
    from bioee.corpora import read_corpus

    documents = read_corpus(corpus, data_dir=data_dir)
    gold = documents.labelled(split)  # refused, if it must be, before the slow imports
    if not (model or task):
        task = ELEMENT_TASK if documents.protocol == "cec" else None
        task = INTERACTION_TASK if schemas.Schema.learn(gold).relation_types else task

    from bioee.inference import Extractor
    from bioee.training import evaluation

    extractor = Extractor.from_pretrained(
        model, task=task, device=device, accept_parser=accept_parser
    )
    report = evaluation.evaluate(
        extractor,
        documents,
        split,
        entities=entities,
        schema=schema,
        min_score=min_score,
        match=match,
    )
    print_report(report, as_json)
