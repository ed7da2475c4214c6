"""What a run starts from: corpora, words and trees, and perhaps a checkpoint or teachers."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from transformers import set_seed

from bioee.corpora import digests
from bioee.document import Document
from bioee.errors import BioeeError
from bioee.features.labels import Labels
from bioee.features.processor import TokenGraphProcessor
from bioee.inference import load_model
from bioee.models import ARCHITECTURES, BioeeModel
from bioee.models.record import Source, TrainingRecord
from bioee.tasks import INTERACTION_TASK
from bioee.training.arguments import Run
from bioee.training.command_line import model_fields
from bioee.training.data import Part, gather
from bioee.training.teachers import Teachers
from bioee.training.transfer import copy_weights
from bioee.training.trees import TreeSource
from bioee.training.words import WordSource

logger = logging.getLogger(__name__)


class StartingPoint:
    def __init__(self, run: Run) -> None:
        data, self.run = run.data, run
        self.model_class = ARCHITECTURES[run.architecture]
        self.ancestor = load_model(data.init_from) if data.init_from else None
        if self.ancestor and (kind := self.ancestor.config.model_type) != run.architecture:
            raise BioeeError(f"--init_from names a {kind} model: pass --architecture {kind}")
        teachers = [load_model(name).to(run.training.device) for name in data.teachers]
        earlier = filter(None, [self.ancestor, *teachers])
        self.record = TrainingRecord.inherited([model.record for model in earlier])
        self.parts = gather(data, self.record.document_digests)
        with_schemas = self.parts[:1] if data.merge_corpora else self.parts
        self.schemas = [part.corpus.name for part in with_schemas]
        self.teachers = Teachers(teachers, self.parts, run.training.seed)
        self.teachers.check(self.schemas)
        self.options = self._options()
        self.words = WordSource(data, self.parts, self.ancestor)
        trees = self.model_class.config_class(**self.options).trees
        self.trees = TreeSource(trees, data, self.parts[0].corpus.language, self.ancestor)

    def load(self) -> None:
        """Read the slow inputs now, so that a bad one is found before any work is done."""
        _ = self.words.vocabulary, self.trees.sources(), self.taught

    @cached_property
    def taught(self) -> dict[str, list[Document]]:
        """Each schema's model-labelled sentences."""
        data = self.run.data
        if not data.teachers:
            return {}
        files, count = data.unlabelled_text, data.taught_sentences
        return {schema: self.teachers.label(schema, files, count) for schema in self.schemas}

    def new_model(self, labels: Labels, parts: Sequence[Part]) -> BioeeModel:
        set_seed(self.run.training.seed)
        filled_in: dict[str, Any] = self.words.config_fields() | {"labels": labels.to_dict()}
        model = self.model_class(self.model_class.config_class(**self.options, **filled_in))
        _check_learnable(model)
        self.words.copy_into(model)
        if self.ancestor and (unfit := copy_weights(self.ancestor, model)):
            logger.warning("%d weights do not fit --init_from, such as %s", len(unfit), unfit[0])
        model.processor = TokenGraphProcessor(
            self.words.vocabulary, labels, self.trees.needed_parser, bool(self.trees.word_joiner)
        )
        model.record = self._record(parts)
        return model

    def _options(self) -> dict[str, Any]:
        data, config_class, options = self.run.data, self.model_class.config_class, {}
        documents = self.parts[0].train
        if self.ancestor:
            config = self.ancestor.config
            options = {own.name: getattr(config, own.name) for own in model_fields(config_class)}
        has_relations = any(d.relations for d in documents) and not any(d.events for d in documents)
        if has_relations and not (self.ancestor and self.ancestor.labels.relation_ids):
            options |= config_class.relation_defaults
        if hasattr(config_class, "syntax") and (data.parser_package or data.treebank):
            options["syntax"] = "builtin" if data.treebank else "stanza"
        return options | self.run.model_options

    def _record(self, parts: Sequence[Part]) -> TrainingRecord:
        sources = []
        for part in parts:
            corpus, used = part.corpus, f"{len(part.train):,} documents"
            sources.append(Source(corpus.name, used, corpus.credit, corpus.terms, corpus.source))
        sources += self.trees.sources() + self.words.sources()
        for file in self.run.data.unlabelled_text:
            sources.append(Source("text", "labelled by the teachers", source=Path(file).name))
        seen = [d for part in parts for document in part.train for d in digests(document)]
        own = TrainingRecord(sources, [self.run.command], document_digests=seen)
        return TrainingRecord.inherited([self.record, own])


def _check_learnable(model: BioeeModel) -> None:
    kind = model.config.model_type
    for name, schema in model.labels.schemas.items():
        if schema.relation_types and INTERACTION_TASK not in model.tasks:
            cause = f"{name} has relations, which {kind} cannot learn"
            raise BioeeError(f"{cause}: use eegcn or sdpgru")
        if not schema.relation_types and kind == "sdpgru":
            raise BioeeError(f"{kind} learns relations, from a corpus that has those and no events")
