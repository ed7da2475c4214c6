"""The scorer as an `evaluate` module. `evaluate.load` wants a script named after its folder."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import datasets
import evaluate

from bioee.document import Document
from bioee.formats.records import from_record, to_record
from bioee.formats.validation import validate
from bioee.scoring import Match, Protocol, score_documents

Result = Mapping[str, Any] | Document

_INPUTS = """
Args:
    predictions: results as a bioee pipeline returns them.
    references: the gold for each, in the same order, such as a split of `bioee.load_corpus`.
    match: "approximate" or "strict".
    protocol: "bionlp", "ge11", "ace" or "cec".
Returns:
    What `bioee score --json` prints; `["events"]["f1"]` is the headline, from 0 to 100.
"""


class BioeeScore(evaluate.Metric):
    """Event, trigger, argument, entity and relation scores by the BioNLP shared tasks' rules."""

    def _info(self) -> evaluate.MetricInfo:
        # Stored as JSON, because nested features reject a result with any further key.
        columns = dict.fromkeys(("predictions", "references"), datasets.Value("string"))
        return evaluate.MetricInfo(
            description=self.__doc__,
            citation="",
            inputs_description=_INPUTS,
            features=datasets.Features(columns),
        )

    def add(self, *, prediction: Result, reference: Result) -> None:
        """Add one result and its gold."""
        self.add_batch(predictions=[prediction], references=[reference])

    def add_batch(self, *, predictions: Iterable[Result], references: Iterable[Result]) -> None:
        """Add results and their gold, in the same order."""
        super().add_batch(
            predictions=list(map(_stored, predictions)), references=list(map(_stored, references))
        )

    def _compute(
        self,
        predictions: Iterable[str],
        references: Iterable[str],
        match: Match = "approximate",
        protocol: Protocol = "bionlp",
    ) -> dict[str, Any]:
        gold, predicted = _numbered(references), _numbered(predictions)
        return score_documents(gold, predicted, match=match, protocol=protocol).to_dict()


def _stored(result: Result) -> str:
    document = result if isinstance(result, Document) else from_record(result)
    return json.dumps(to_record(validate(document)))


def _numbered(rows: Iterable[str]) -> list[Document]:
    """`evaluate` pairs by position, and results for plain strings have no ids of their own."""
    return [replace(from_record(json.loads(row)), id=str(index)) for index, row in enumerate(rows)]
