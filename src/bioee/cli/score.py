"""`bioee score`: compare predictions with gold annotation."""

from pathlib import Path
from typing import Annotated

import typer

from bioee.cli.corpus_options import AsJson
from bioee.cli.report import print_report
from bioee.document import Document
from bioee.errors import InputError
from bioee.formats import read_documents
from bioee.formats.files import list_files
from bioee.formats.reading import ANNOTATION_SUFFIXES
from bioee.scoring import (
    Match,
    Protocol,
    read_gold_folder,
    read_predicted_folder,
    score_documents,
)

Gold = Annotated[
    Path, typer.Argument(help="A folder of standoff or brat files, or a JSON Lines file.")
]
Predicted = Annotated[
    Path, typer.Argument(help="The same, or a folder of shards or of bare .a2 files.")
]
Matching = Annotated[Match, typer.Option(help="Papers report approximate.")]
Rules = Annotated[Protocol, typer.Option(help="Whose rules to count by.")]
Encoding = Annotated[str, typer.Option(help="The encoding of the files.")]


def score(
    gold: Gold,
    predicted: Predicted,
    match: Matching = "approximate",
    protocol: Rules = "bionlp",
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Score predictions against gold annotation, as the BioNLP shared tasks do."""
    answers, predictions = read_inputs(gold, predicted, encoding=encoding)
    print_report(score_documents(answers, predictions, match=match, protocol=protocol), as_json)


def read_inputs(gold: Path, *predicted: Path, encoding: str) -> list[list[Document]]:
    """The gold documents, and then each set of predictions."""
    for path in (gold, *predicted):
        if not path.exists():
            raise InputError("no such file or folder", path)
    answers = (
        read_gold_folder(gold, encoding=encoding)
        if gold.is_dir()
        else read_gold_file(gold, encoding)
    )
    predictions = (
        read_predicted_folder(path, answers, encoding=encoding)
        if holds_standoff(path)
        else list(read_documents(path, encoding=encoding))
        for path in predicted
    )
    return [answers, *predictions]


def holds_standoff(path: Path) -> bool:
    """Whether this is a folder of predictions that may leave its texts to the gold."""
    return path.is_dir() and bool(list_files(path, (".txt", *ANNOTATION_SUFFIXES)))


def read_gold_file(path: Path, encoding: str) -> list[Document]:
    documents = list(read_documents(path, encoding=encoding))
    if not any(d.events or d.relations or d.entities != d.given_entities for d in documents):
        raise InputError(
            "no gold to score against: no document has an event, a relation or an entity to find",
            path,
        )
    return documents
