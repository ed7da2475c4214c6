"""`bioee data stats`: what a corpus holds, and how much of it can be learned."""

import json
import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bioee.cli.corpus_options import AsJson, DataDir

if TYPE_CHECKING:
    from bioee.corpora import Corpus
    from bioee.features.labels import Labels


def stats(
    corpus: Annotated[str, typer.Argument(help="A name, such as mlee, a folder or an archive.")],
    data_dir: DataDir = None,
    as_json: AsJson = False,
) -> None:
    """Count a corpus's documents and annotation, and say what cannot be learned and why."""
    from bioee.corpora import read_corpus

    source = read_corpus(corpus, data_dir=data_dir)

    from bioee.training.ceiling import NO_VOCABULARY
    from bioee.training.examples import Examples

    train = source.splits.get("train", [])
    has_events = any(document.events for document in train)
    labels = Examples.of({source.name: train}, NO_VOCABULARY).labels() if has_events else None
    splits = {split: _describe(source, split, labels) for split in source.splits}
    if as_json:
        print(json.dumps(splits, indent=2))
    else:
        _print_tables(splits)


def _describe(corpus: "Corpus", split: str, labels: "Labels | None") -> dict[str, dict[str, Any]]:
    from bioee.scoring import score_documents
    from bioee.training.ceiling import NO_VOCABULARY, decode_gold
    from bioee.training.evaluation import headline
    from bioee.training.examples import Examples

    documents = corpus.splits[split]
    examples = Examples.of({corpus.name: documents}, NO_VOCABULARY)
    entities = [entity for document in documents for entity in document.entities]
    events = [event for document in documents for event in document.events]
    limits: dict[str, Any] = dict(examples.losses)
    if labels and events:
        known = labels.schemas[corpus.name].event_types
        limits["events of a type or structure that train lacks"] = sum(
            event.type not in known
            or sorted(a.base_role for a in event.arguments) not in known[event.type].structures
            for event in events
        )
        report = score_documents(
            documents, decode_gold(documents, labels), protocol=corpus.protocol
        )
        limits["F1 of a model that made no mistake"] = round(headline(report), 2)
    return {
        "counts": {
            "documents": len(documents),
            "sentences": len(examples.words),
            "tokens": sum(map(len, examples.words)),
            "entities": len(entities),
            "given entities": sum(entity.given for entity in entities),
            "events": len(events),
            "negated": sum(event.negated for event in events),
            "speculated": sum(event.speculated for event in events),
            "relations": sum(len(document.relations) for document in documents),
        },
        "entity_types": dict(Counter(entity.type for entity in entities).most_common()),
        "event_types": dict(Counter(event.type for event in events).most_common()),
        "cannot_be_learned": limits,
    }


def _print_tables(splits: dict[str, dict[str, dict[str, Any]]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    console = Console(width=sys.maxsize, highlight=False)  # rich would cut names short to fit
    for section in next(iter(splits.values())):
        columns = [split[section] for split in splits.values()]
        heading = section.replace("_", " ").capitalize()
        table = Table(
            heading, *(Column(name, justify="right") for name in splits), box=box.SIMPLE_HEAD
        )
        for name in dict.fromkeys(name for column in columns for name in column):
            table.add_row(Text(name), *(f"{c[name]:,}" if name in c else "" for c in columns))
        if table.rows:
            console.print(table)
