"""Predicting a split and scoring it, on one process or several."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from accelerate.utils import gather_object
from torch import distributed

from bioee.corpora import Corpus, digests
from bioee.document import Document, EntityMode
from bioee.errors import BioeeError
from bioee.inference import Extractor
from bioee.models.record import Score
from bioee.scoring import Counts, Report, score_documents
from bioee.scoring.report import Match
from bioee.tasks import DETECTION_TASK, ELEMENT_TASK, EVENT_TASK


def predict(extractor: Extractor, documents: Sequence[Document], **options: Any) -> list[Document]:
    """`Extractor.extract`, with the documents shared among the ranks. Each gets all results."""
    if not distributed.is_initialized():
        return list(extractor.extract(documents, **options))
    rank, ranks = distributed.get_rank(), distributed.get_world_size()
    share = documents[rank * len(documents) // ranks : (rank + 1) * len(documents) // ranks]
    return gather_object(list(extractor.extract(share, **options)))


def held_out(corpus: Corpus, split: str, trained: Iterable[str]) -> list[Document]:
    """A split's gold, refused if any of it has one of the `trained` digests."""
    gold, known = corpus.labelled(split), set(trained)
    if seen := [document.id for document in gold if not known.isdisjoint(digests(document))]:
        raise BioeeError(
            f"{len(seen)} of the {len(gold)} {split} documents of {corpus.name} (such as "
            f"{seen[0]}) trained this model or one it started from, so their score would not be a "
            "held-out one. To score them anyway, use `bioee extract` and then `bioee score`."
        )
    return gold


def evaluate(
    extractor: Extractor,
    corpus: Corpus,
    split: str,
    *,
    entities: EntityMode = "given",
    schema: str | None = None,
    min_score: float | None = None,
    match: Match = "approximate",
) -> Report:
    """Score held-out documents. The schema is by default the corpus's own, if the model has it."""
    gold = held_out(corpus, split, extractor.model.record.document_digests)
    if schema is None and corpus.name in extractor.model.labels.schemas:
        schema = corpus.name
    predicted = predict(extractor, gold, entities=entities, schema=schema, min_score=min_score)
    return score_documents(gold, predicted, match=match, protocol=corpus.protocol)


def main_measures(report: Report, task: str = EVENT_TASK) -> dict[str, Counts]:
    """What a task is judged by, given what the corpus annotates."""
    if task == DETECTION_TASK:
        return {"Triggers": report.triggers}
    if report.protocol == "cec":
        return {"Elements": report.elements}
    if report.protocol == "ace" or task == ELEMENT_TASK:
        return {"Triggers": report.triggers, "Arguments": report.arguments}
    if report.events.gold:
        return {"Events": report.events}
    return (
        {"Relations": report.relations} if report.relations.gold else {"Entities": report.entities}
    )


def headline(report: Report, task: str = EVENT_TASK) -> float:
    """The one figure by which epochs and thresholds are chosen."""
    return fmean(counts.f1 for counts in main_measures(report, task).values())


def card_scores(
    extractor: Extractor, corpus: str, split: str, given: Report, from_text: Report
) -> list[Score]:
    rows = {}
    if extractor.model.labels.schemas[corpus].given_types:
        measures = main_measures(given, extractor.task)
        measures.pop("Entities", None)  # given ones are always right
        rows = {f"{name}, given entities": counts for name, counts in measures.items()}
    measures = main_measures(from_text, extractor.task) | {"Entities": from_text.entities}
    rows |= {f"{name}, from raw text": counts for name, counts in measures.items()}
    return [
        Score(corpus, split, name, *(round(x, 2) for x in (row.precision, row.recall, row.f1)))
        for name, row in rows.items()
        if row.gold
    ]
