"""Where a new model's word vectors, and its pretrained encoder if any, come from."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch

from bioee.errors import BioeeError
from bioee.inference import load_model
from bioee.models import BioeeModel
from bioee.models.record import Source
from bioee.tasks import ELEMENT_TASK, EVENT_TASK
from bioee.text.tokens import tokenize
from bioee.text.vectors import WordVectors, compact, load_vectors
from bioee.text.vocabulary import Vocabulary
from bioee.training.arguments import DataArguments
from bioee.training.command_line import public_name
from bioee.training.data import Part
from bioee.training.encoders import Encoder, input_embeddings

_VECTORS = "word vectors"
_VECTOR_SUFFIXES = {".vec", ".bin", ".txt"}


class WordSource:
    def __init__(
        self, data: DataArguments, parts: Sequence[Part], ancestor: BioeeModel | None
    ) -> None:
        if data.encoder and ancestor and ancestor.pretrained:
            raise BioeeError("--init_from brings the encoder its weights fit; drop --encoder")
        self.data, self.parts, self.ancestor = data, parts, ancestor

    @cached_property
    def vocabulary(self) -> Vocabulary:
        words = self._vectors.vocabulary
        return Vocabulary(
            words.words, words.buckets, self._encoder.pieces if self._encoder else None
        )

    def config_fields(self) -> dict[str, Any]:
        rows, size = self._vectors.table.shape
        of_encoder = self._encoder.settings if self._encoder else {}
        return {"vector_rows": rows, "vector_size": size, **of_encoder}

    def copy_into(self, model: BioeeModel) -> None:
        model.word_vectors.table.copy_(torch.from_numpy(self._vectors.table))
        if model.pretrained and self._encoder and (weights := self._encoder.weights):
            own = model.pretrained.model
            own.load_state_dict({name: weights[name] for name in own.state_dict()})

    def sources(self) -> list[Source]:
        """Those that an ancestor's record lacks."""
        data, sources = self.data, []
        if data.word_vectors:
            name = public_name(data.word_vectors)
            sources.append(Source(_VECTORS, "unlabelled text", source=name))
        elif not self.ancestor:
            sources += [source for source in self._lender.record.sources if source.name == _VECTORS]
        if data.encoder:
            sources.append(Source("encoder", "its weights", source=public_name(data.encoder)))
        return sources

    @cached_property
    def _lender(self) -> BioeeModel:
        """A model's vectors are frozen, so they saw no labels."""
        is_chinese = self.parts[0].corpus.language == "zh"
        return self.ancestor or load_model(task=ELEMENT_TASK if is_chinese else EVENT_TASK)

    @cached_property
    def _vectors(self) -> WordVectors:
        data, source = self.data, self.data.word_vectors
        sizes = {"max_words": data.vector_words, "buckets": data.vector_subwords}
        limits: dict[str, Any] = {name: size for name, size in sizes.items() if size}
        if source or limits:
            texts = (document.text for part in self.parts for document in part.train)
            limits["needed"] = {word for text in texts for word in tokenize(text)[0]}
        if not source:
            vocabulary = self._lender.processor.vocabulary
            table = self._lender.word_vectors.table.numpy(force=True)
            if not limits:
                return WordVectors(vocabulary, table)
            return compact(list(vocabulary.words), table, "the borrowed vectors", **limits)
        if Path(source).is_file() or _VECTOR_SUFFIXES.intersection(Path(source).suffixes):
            return load_vectors(Path(source), **limits)
        return compact(*input_embeddings(source), source, **limits)

    @cached_property
    def _encoder(self) -> Encoder | None:
        if self.ancestor and (pieces := self.ancestor.processor.vocabulary.pieces):
            names = ("pretrained_encoder", "encoder_size", "encoder_gain")
            settings = {name: getattr(self.ancestor.config, name) for name in names}
            return Encoder(pieces, settings, {})
        data = self.data
        return (
            Encoder.load(data.encoder, data.encoder_layers, data.encoder_gain)
            if data.encoder
            else None
        )
