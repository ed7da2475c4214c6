"""Thresholds chosen on validation documents."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from bioee.decoding.thresholds import Thresholds
from bioee.document import Document, EntityMode
from bioee.inference import Extractor
from bioee.models import BioeeModel
from bioee.scoring import Report, score_documents
from bioee.tasks import DETECTION_TASK, INTERACTION_TASK
from bioee.training.data import Part
from bioee.training.evaluation import headline, predict

_GRID = [round(0.05 * step, 2) for step in range(2, 17)]
_DEFAULTS = Thresholds()


class Tuner:
    """The model runs once with low thresholds, and higher ones only filter its results."""

    def __init__(self, model: BioeeModel, part: Part, task: str | None = None) -> None:
        if not task and model.labels.schemas[part.corpus.name].relation_types:
            task = INTERACTION_TASK
        self.extractor, self.part = Extractor(model, task=task), part
        self.headline = partial(headline, task=self.extractor.task)

    def event_threshold(self) -> tuple[float, Report]:
        """The best threshold with given entities, and the scores that it gives."""
        # If only entities are scored, given ones would always be right.
        has_more = any(document.events or document.relations for document in self.part.validation)
        predicted = self._predict("given" if has_more else "find", _DEFAULTS)
        threshold = self._best(predicted, scoring_at_least, self.headline, _DEFAULTS.event)
        return threshold, self._score(predicted, scoring_at_least, threshold)

    def all_thresholds(self) -> tuple[Thresholds, Report, Report]:
        """The best thresholds, and their scores with given entities and from raw text."""
        predicted = self._predict("find", replace(_DEFAULTS, entity=_GRID[0]))
        entity = self._best(predicted, _entities_from, lambda r: r.entities.f1, _DEFAULTS.entity)
        chosen = replace(_DEFAULTS, entity=entity)

        predicted = self._predict("given", chosen)
        event = self._best(predicted, scoring_at_least, self.headline, _DEFAULTS.event)
        predicted = [scoring_at_least(document, event) for document in predicted]

        found, from_text = self._predict("find", chosen), event
        if self.extractor.task != DETECTION_TASK:  # which has one threshold for both
            from_text = self._best(
                found, scoring_at_least, self.headline, _DEFAULTS.event_from_text
            )
        text_report = self._score(found, scoring_at_least, from_text)
        chosen = Thresholds(
            entity,
            event,
            from_text,
            self._best(predicted, _modified_from, lambda r: r.negations.f1, _DEFAULTS.negation),
            self._best(
                predicted, _modified_from, lambda r: r.speculations.f1, _DEFAULTS.speculation
            ),
            event if self.extractor.task == DETECTION_TASK else self._trigger_threshold(),
        )
        return chosen, self._score(predicted, scoring_at_least, event), text_report

    def _trigger_threshold(self) -> float:
        model = self.extractor.model
        if DETECTION_TASK not in model.tasks:
            return _DEFAULTS.trigger
        return Tuner(model, self.part, DETECTION_TASK).event_threshold()[0]

    def _predict(self, entities: EntityMode, thresholds: Thresholds) -> list[Document]:
        return predict(
            self.extractor,
            self.part.validation,
            entities=entities,
            schema=self.part.corpus.name,
            thresholds=thresholds,
            min_score=_GRID[0],
        )

    def _score(self, predicted: list[Document], cut: "_Cut", threshold: float) -> Report:
        kept = [cut(document, threshold) for document in predicted]
        return score_documents(self.part.validation, kept, protocol=self.part.corpus.protocol)

    def _best(
        self,
        predicted: list[Document],
        cut: "_Cut",
        measure: Callable[[Report], float],
        default: float,
    ) -> float:
        scores = [measure(self._score(predicted, cut, threshold)) for threshold in _GRID]
        # A validation split is small, so a lone peak is noise. A tie goes to the default.
        smooth = np.convolve(np.pad(scores, 1, "edge"), [0.25, 0.5, 0.25], "valid").round(6)
        return max(zip(smooth, _GRID, strict=True), key=lambda x: (x[0], -abs(x[1] - default)))[1]


_Cut = Callable[[Document, float], Document]


def scoring_at_least(document: Document, threshold: float) -> Document:
    """Without the events and relations that score less."""
    return replace(
        document,
        events=tuple(event for event in document.events if (event.score or 0) >= threshold),
        relations=tuple(link for link in document.relations if (link.score or 0) >= threshold),
    )


def _entities_from(document: Document, threshold: float) -> Document:
    entities = tuple(entity for entity in document.entities if (entity.score or 0) >= threshold)
    return replace(document, entities=entities, events=(), relations=())


def _modified_from(document: Document, threshold: float) -> Document:
    events = (
        replace(
            event,
            negated=(event.negation_score or 0) >= threshold,
            speculated=(event.speculation_score or 0) >= threshold,
        )
        for event in document.events
    )
    return replace(document, events=tuple(events))
