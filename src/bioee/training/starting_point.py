"""What a run starts from: word vectors, a source of trees, and perhaps an earlier checkpoint."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from transformers import set_seed

from bioee.corpora import digests
from bioee.errors import BioeeError
from bioee.features.labels import Labels
from bioee.features.processor import TokenGraphProcessor
from bioee.inference import load_model
from bioee.models import ARCHITECTURES, BioeeConfig, BioeeModel
from bioee.models.record import Source, TrainingRecord
from bioee.text.parsing import DEFAULT_PACKAGE, Parse, StanzaParser
from bioee.text.tokens import tokenize
from bioee.text.treebank import read_treebank
from bioee.text.vectors import WordVectors, load_vectors
from bioee.training.arguments import Run
from bioee.training.data import Part, gather
from bioee.training.transfer import copy_weights
from bioee.training.trees import parse_with

VECTORS = "word vectors"  # the name of their `Source`


class StartingPoint:
    def __init__(self, run: Run) -> None:
        data, self.run = run.data, run
        if data.init_from and data.word_vectors:
            raise BioeeError("--init_from brings the vectors its weights fit; drop --word_vectors")
        if data.treebank and data.parser_package:
            raise BioeeError("trees come from --treebank or from --parser_package, not from both")
        self.ancestor = load_model(data.init_from) if data.init_from else None
        self.record = self.ancestor.record if self.ancestor else TrainingRecord()
        self.parts = gather(data, self.record.document_digests)
        self.options = self._options()
        self.config = ARCHITECTURES[run.architecture].config_class(**self.options)
        self.treebank = read_treebank(Path(data.treebank)) if data.treebank else []

    def _options(self) -> dict[str, Any]:
        data, options = self.run.data, {}
        if self.ancestor:
            learned = {shared.name for shared in fields(BioeeConfig)}
            names = [own.name for own in fields(self.ancestor.config) if own.name not in learned]
            options = {name: getattr(self.ancestor.config, name) for name in names}
        if data.parser_package or data.treebank:
            options["syntax"] = "builtin" if data.treebank else "stanza"
        options |= self.run.model_options
        if data.treebank and (options["syntax"] == "stanza" or options.get("graph_layers") == 0):
            raise BioeeError("--treebank teaches builtin syntax, which this model would not have")
        return options

    @cached_property
    def bundled(self) -> BioeeModel:
        return load_model()

    @cached_property
    def vectors(self) -> WordVectors:
        if self.run.data.word_vectors:
            texts = (document.text for part in self.parts for document in part.train)
            needed = {word for text in texts for word in tokenize(text)[0]}
            return load_vectors(Path(self.run.data.word_vectors), needed=needed)
        model = self.ancestor or self.bundled  # its vectors are frozen, so they saw no labels
        return WordVectors(model.processor.vocabulary, model.word_vectors.table.numpy(force=True))

    @cached_property
    def parser(self) -> StanzaParser | None:
        package = self.run.data.parser_package
        if not self.config.graph_layers or (self.config.syntax == "builtin" and not package):
            return None
        if not package and self.ancestor and self.ancestor.processor.parser_identity:
            return self.ancestor.processor.parser
        return StanzaParser(package or DEFAULT_PACKAGE, self.parts[0].corpus.language)

    def parses(self, sentences: Sequence[Sequence[str]]) -> list[Parse] | None:
        """Trees for training sentences. With a treebank, the new model will supply its own."""
        if self.treebank or not self.config.graph_layers:
            return None
        if self.parser:
            return self.parser.parse(sentences)
        teacher = self.ancestor if self.ancestor and self.ancestor.parser else self.bundled
        return parse_with(teacher, sentences)

    def dependency_labels(self, parses: Iterable[Parse] | None) -> set[str]:
        trees = parses or (parse for _, parse in self.treebank)
        return {label for parse in trees for label in parse.labels}

    def new_model(self, labels: Labels, parts: Sequence[Part]) -> BioeeModel:
        set_seed(self.run.training.seed)
        model_class, (rows, size) = ARCHITECTURES[self.run.architecture], self.vectors.table.shape
        config = model_class.config_class(
            **self.options, labels=labels.to_dict(), vector_rows=rows, vector_size=size
        )
        model = model_class(config)
        model.word_vectors.table.copy_(torch.from_numpy(self.vectors.table))
        if self.ancestor:
            copy_weights(self.ancestor, model)
        identity = self.parser.identity if self.parser and config.syntax == "stanza" else None
        model.processor = TokenGraphProcessor(self.vectors.vocabulary, labels, identity)
        model.record = self._record(parts)
        return model

    def _record(self, parts: Sequence[Part]) -> TrainingRecord:
        data, sources = self.run.data, list(self.record.sources)
        for part in parts:
            corpus, used = part.corpus, f"{len(part.train):,} documents"
            sources.append(Source(corpus.name, used, corpus.credit, corpus.terms, corpus.source))
        if data.treebank:
            used = f"{len(self.treebank):,} sentences"
            sources.append(Source("treebank", used, source=Path(data.treebank).name))
        if data.word_vectors:
            sources.append(Source(VECTORS, "unlabelled text", source=Path(data.word_vectors).name))
        elif not self.ancestor:
            sources += [source for source in self.bundled.record.sources if source.name == VECTORS]
        seen = [digests(document) for part in parts for document in part.train]
        return TrainingRecord(
            sources,
            [*self.record.commands, self.run.command],
            document_digests=sorted(set(self.record.document_digests).union(*seen)),
        )
