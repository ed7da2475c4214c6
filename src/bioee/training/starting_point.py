"""What a run starts from: word vectors, a source of trees, and perhaps an earlier checkpoint."""

import logging
from collections.abc import Iterable, Sequence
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
from bioee.models import ARCHITECTURES, BioeeModel
from bioee.models.record import Source, TrainingRecord
from bioee.text.parsing import DEFAULT_PACKAGE, Parse, StanzaParser
from bioee.text.tokens import tokenize
from bioee.text.treebank import read_treebank
from bioee.text.vectors import WordVectors, load_vectors
from bioee.training.arguments import Run
from bioee.training.command_line import model_fields
from bioee.training.data import Part, gather
from bioee.training.transfer import copy_weights
from bioee.training.trees import parse_with

logger = logging.getLogger(__name__)

VECTORS, TREEBANK = "word vectors", "treebank"  # the names of their `Source`s


class StartingPoint:
    def __init__(self, run: Run) -> None:
        data, self.run = run.data, run
        self.ancestor = load_model(data.init_from) if data.init_from else None
        self.record = self.ancestor.record if self.ancestor else TrainingRecord()
        self.parts = gather(data, self.record.document_digests)
        self.options = self._options()
        self.config = ARCHITECTURES[run.architecture].config_class(**self.options)

    def load(self) -> None:
        """Read the slow inputs now, so that a bad one is found before any work is done."""
        _ = self.vectors, self.treebank, self.teacher, self.parser and self.parser.identity

    @cached_property
    def treebank(self) -> list[tuple[list[str], Parse]]:
        return read_treebank(Path(self.run.data.treebank)) if self.run.data.treebank else []

    def _options(self) -> dict[str, Any]:
        data, options = self.run.data, {}
        if self.ancestor:
            config = self.ancestor.config
            options = {own.name: getattr(config, own.name) for own in model_fields(type(config))}
        if data.parser_package or data.treebank:
            options["syntax"] = "builtin" if data.treebank else "stanza"
        options |= self.run.model_options
        if data.treebank and (options["syntax"] == "stanza" or options.get("graph_layers") == 0):
            raise BioeeError("--treebank teaches builtin syntax, which this model would not have")
        return options

    @cached_property
    def bundled(self) -> BioeeModel:
        if self.parts[0].corpus.language != "en":
            logger.warning(
                "The bundled vectors and trees are English: give --word_vectors, "
                "and --parser_package or --treebank"
            )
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

    @cached_property
    def teacher(self) -> BioeeModel | None:
        """The model that supplies the trees, if neither a parser nor a treebank does."""
        if self.treebank or self.parser or not self.config.graph_layers:
            return None
        return self.ancestor if self.ancestor and self.ancestor.parser else self.bundled

    def parses(self, sentences: Sequence[Sequence[str]]) -> list[Parse] | None:
        """Trees for training sentences. With a treebank, the new model will supply its own."""
        if self.teacher:
            return parse_with(self.teacher, sentences)
        return self.parser.parse(sentences) if self.parser else None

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
        if self.ancestor and (unfit := copy_weights(self.ancestor, model)):
            logger.warning("%d weights do not fit --init_from, such as %s", len(unfit), unfit[0])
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
            sources.append(Source(TREEBANK, used, source=Path(data.treebank).name))
        elif self.parser:
            sources.append(Source("parser", "its trees", source=f"stanza {self.parser.identity}"))
        elif self.teacher and self.teacher is not self.ancestor:
            sources += [source for source in self.teacher.record.sources if source.name == TREEBANK]
        if data.word_vectors:
            sources.append(Source(VECTORS, "unlabelled text", source=Path(data.word_vectors).name))
        elif not self.ancestor:
            sources += [source for source in self.bundled.record.sources if source.name == VECTORS]
        seen = [digests(document) for part in parts for document in part.train]
        return TrainingRecord(
            list(dict.fromkeys(sources)),
            [*self.record.commands, self.run.command],
            document_digests=sorted(set(self.record.document_digests).union(*seen)),
        )
