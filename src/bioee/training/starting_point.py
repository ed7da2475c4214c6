"""What a run starts from: word vectors, trees, and perhaps an encoder or an earlier checkpoint."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from transformers import set_seed

from bioee.corpora import digests
from bioee.document import Document
from bioee.errors import BioeeError
from bioee.features.labels import Labels
from bioee.features.processor import TokenGraphProcessor
from bioee.inference import load_model
from bioee.models import ARCHITECTURES, BioeeModel
from bioee.models.record import Source, TrainingRecord
from bioee.schema import Schema
from bioee.tasks import ELEMENT_TASK, EVENT_TASK, INTERACTION_TASK
from bioee.text.parsing import Parse, StanzaParser
from bioee.text.tokens import tokenize
from bioee.text.treebank import read_treebank
from bioee.text.vectors import WordVectors, compact, load_vectors
from bioee.text.vocabulary import Vocabulary
from bioee.training.arguments import Run
from bioee.training.command_line import model_fields, public_name
from bioee.training.data import Part, gather
from bioee.training.encoders import Encoder, input_embeddings
from bioee.training.teachers import Teachers
from bioee.training.transfer import copy_weights
from bioee.training.trees import parse_with

logger = logging.getLogger(__name__)

# The names of their `Source`s
VECTORS, TREEBANK, ENCODER, TAUGHT = "word vectors", "treebank", "encoder", "unlabelled text"
_VECTOR_SUFFIXES = {".vec", ".bin", ".txt"}


class StartingPoint:
    def __init__(self, run: Run) -> None:
        data, self.run = run.data, run
        self.ancestor = load_model(data.init_from) if data.init_from else None
        if self.ancestor and (kind := self.ancestor.config.model_type) != run.architecture:
            raise BioeeError(f"--init_from names a {kind} model: pass --architecture {kind}")
        teachers = [load_model(name).to(run.training.device) for name in data.teachers]
        earlier = filter(None, [self.ancestor, *teachers])
        self.record = TrainingRecord.inherited([model.record for model in earlier])
        self.parts = gather(data, self.record.document_digests)
        self.schemas = [
            part.corpus.name for part in self.parts[: 1 if data.merge_corpora else None]
        ]
        self.teachers = Teachers(teachers, self.parts, run.training.seed)
        self.teachers.check(self.schemas)
        self.language = self.parts[0].corpus.language
        self.options = self._options()
        self.config = ARCHITECTURES[run.architecture].config_class(**self.options)
        if data.treebank and self.config.trees != "builtin":
            raise BioeeError("--treebank teaches builtin syntax, which this model would not have")

    def load(self) -> None:
        """Read the slow inputs now, so that a bad one is found before any work is done."""
        _ = (
            self.vocabulary,
            self.treebank,
            self.tree_model,
            self.parser and self.parser.identity,
            self.taught,
        )

    @cached_property
    def taught(self) -> dict[str, list[Document]]:
        """Each schema's model-labelled sentences."""
        data = self.run.data
        if not data.teachers:
            return {}
        files, count = data.unlabelled_text, data.taught_sentences
        return {schema: self.teachers.label(schema, files, count) for schema in self.schemas}

    @cached_property
    def treebank(self) -> list[tuple[list[str], Parse]]:
        return read_treebank(Path(self.run.data.treebank)) if self.run.data.treebank else []

    def _options(self) -> dict[str, Any]:
        data, options = self.run.data, {}
        if self.ancestor:
            config = self.ancestor.config
            options = {own.name: getattr(config, own.name) for own in model_fields(type(config))}
        has_choice = hasattr(ARCHITECTURES[self.run.architecture].config_class, "syntax")
        if has_choice and (data.parser_package or data.treebank):
            options["syntax"] = "builtin" if data.treebank else "stanza"
        return options | self.run.model_options

    @cached_property
    def bundled(self) -> BioeeModel:
        """The bundled model of the corpus's language, which lends its vectors."""
        return load_model(task=ELEMENT_TASK if self.language == "zh" else EVENT_TASK)

    @cached_property
    def vectors(self) -> WordVectors:
        data = self.run.data
        if source := data.word_vectors:
            texts = (document.text for part in self.parts for document in part.train)
            needed = {word for text in texts for word in tokenize(text)[0]}
            limits: dict[str, Any] = {
                "max_words": data.vector_words,
                "buckets": data.vector_subwords,
            }
            if Path(source).is_file() or _VECTOR_SUFFIXES.intersection(Path(source).suffixes):
                return load_vectors(Path(source), needed=needed, **limits)
            return compact(*input_embeddings(source), source, needed=needed, **limits)
        model = self.ancestor or self.bundled  # its vectors are frozen, so they saw no labels
        return WordVectors(model.processor.vocabulary, model.word_vectors.table.numpy(force=True))

    @cached_property
    def encoder(self) -> Encoder | None:
        data = self.run.data
        if self.ancestor and (pieces := self.ancestor.processor.vocabulary.pieces):
            names = ("pretrained_encoder", "encoder_size")
            return Encoder(
                pieces, {name: getattr(self.ancestor.config, name) for name in names}, {}
            )
        return Encoder.load(data.encoder, data.encoder_layers) if data.encoder else None

    @cached_property
    def vocabulary(self) -> Vocabulary:
        words = self.vectors.vocabulary
        return Vocabulary(words.words, words.buckets, self.encoder and self.encoder.pieces)

    @cached_property
    def word_joiner(self) -> StanzaParser | None:
        """A Chinese parser expects words. A model that goes on from characters keeps to those."""
        joins = self.ancestor.processor.joins_words if self.ancestor else self.language == "zh"
        return self.parser if joins and self.config.trees == "stanza" else None

    @cached_property
    def parser(self) -> StanzaParser | None:
        package = self.run.data.parser_package
        if not self.config.trees or (self.config.trees == "builtin" and not package):
            return None
        if not package and self.ancestor and self.ancestor.processor.parser_identity:
            return self.ancestor.processor.parser
        return StanzaParser(package, self.language)

    @cached_property
    def tree_model(self) -> BioeeModel | None:
        """The model that supplies the trees, if neither a parser nor a treebank does."""
        if self.treebank or self.parser or not self.config.trees:
            return None
        if self.ancestor and self.ancestor.config.trees == "builtin":
            return self.ancestor
        if self.language != "en":
            logger.warning("The bundled trees are English: give --parser_package or --treebank")
        return self.bundled if self.language == "en" else load_model()

    def parses(self, sentences: Sequence[Sequence[str]]) -> list[Parse] | None:
        """Trees for training sentences. With a treebank, the new model will supply its own."""
        if self.tree_model:
            return parse_with(self.tree_model, sentences)
        return self.parser.parse(sentences) if self.parser else None

    def dependency_labels(self, parses: Iterable[Parse] | None) -> set[str]:
        trees = parses or (parse for _, parse in self.treebank)
        return {label for parse in trees for label in parse.labels}

    def new_model(self, labels: Labels, parts: Sequence[Part]) -> BioeeModel:
        set_seed(self.run.training.seed)
        model_class, (rows, size) = ARCHITECTURES[self.run.architecture], self.vectors.table.shape
        options = self.options | (self.encoder.settings if self.encoder else {})
        config = model_class.config_class(
            **options, labels=labels.to_dict(), vector_rows=rows, vector_size=size
        )
        model = model_class(config)
        _check_learnable(model, labels.schemas)
        if model.pretrained and self.encoder and self.encoder.weights:
            own = model.pretrained.model
            own.load_state_dict({name: self.encoder.weights[name] for name in own.state_dict()})
        model.word_vectors.table.copy_(torch.from_numpy(self.vectors.table))
        if self.ancestor and (unfit := copy_weights(self.ancestor, model)):
            logger.warning("%d weights do not fit --init_from, such as %s", len(unfit), unfit[0])
        identity = self.parser.identity if self.parser and config.trees == "stanza" else None
        model.processor = TokenGraphProcessor(
            self.vocabulary, labels, identity, bool(self.word_joiner)
        )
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
        elif self.tree_model and self.tree_model is not self.ancestor:
            sources += [
                source for source in self.tree_model.record.sources if source.name == TREEBANK
            ]
        if data.word_vectors:
            sources.append(
                Source(VECTORS, "unlabelled text", source=public_name(data.word_vectors))
            )
        elif not self.ancestor:
            sources += [source for source in self.bundled.record.sources if source.name == VECTORS]
        for file in data.unlabelled_text:
            sources.append(Source(TAUGHT, "labelled by the teachers", source=Path(file).name))
        if data.encoder:
            sources.append(Source(ENCODER, "its weights", source=public_name(data.encoder)))
        seen = [digests(document) for part in parts for document in part.train]
        return TrainingRecord(
            list(dict.fromkeys(sources)),
            [*self.record.commands, self.run.command],
            document_digests=sorted(set(self.record.document_digests).union(*seen)),
        )


def _check_learnable(model: BioeeModel, schemas: Mapping[str, Schema]) -> None:
    kind, does_relations = model.config.model_type, INTERACTION_TASK in model.tasks
    for name, schema in schemas.items():
        if schema.relation_types and not does_relations:
            raise BioeeError(
                f"{name} has relations, which {kind} cannot learn: use eegcn or sdpgru"
            )
        if not schema.relation_types and model.tasks == (INTERACTION_TASK,) and kind != "eegcn":
            raise BioeeError(f"{kind} learns relations, from a corpus that has those and no events")
