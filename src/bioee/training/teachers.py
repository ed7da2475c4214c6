"""Distillation: larger models label more text for the one that is being trained."""

import logging
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from itertools import islice, tee
from pathlib import Path
from statistics import fmean

from bioee.decoding.thresholds import Thresholds
from bioee.document import Document
from bioee.errors import BioeeError
from bioee.features.annotation import align
from bioee.formats.paragraphs import read_paragraphs
from bioee.inference import Extractor
from bioee.models import BioeeModel
from bioee.text.segmentation import segment
from bioee.training.data import Part
from bioee.training.voting import vote

logger = logging.getLogger(__name__)

_LEAST_VOTE = 0.1
_SHARE_OF_EMPTY = 0.15  # most sentences have nothing to find, and teach little


class Teachers:
    def __init__(self, models: Sequence[BioeeModel], parts: Sequence[Part], seed: int) -> None:
        self.extractors, self.parts, self.seed = list(map(Extractor, models)), parts, seed

    def check(self, schemas: Iterable[str]) -> None:
        for schema in schemas:
            if any(schema not in teacher.model.labels.schemas for teacher in self.extractors):
                raise BioeeError(f"every teacher must have been trained on {schema}")

    def label(self, schema: str, files: Sequence[str], count: int) -> list[Document]:
        """Up to `count` model-labelled sentences, from the other corpora and then the files."""
        draw = random.Random(f"{self.seed} {schema}")
        others = [d.text for part in self.parts if part.corpus.name != schema for d in part.train]
        paragraphs = [text for file in files for text in read_paragraphs(Path(file))]
        texts = draw.sample(others, len(others)) + draw.sample(paragraphs, len(paragraphs))
        useful = (
            sentence
            for sentence in self._labelled(self._sentences(texts, schema), schema)
            if sentence.events or sentence.relations or draw.random() < _SHARE_OF_EMPTY
        )
        chosen = list(islice(useful, count))
        logger.info("The teachers labelled %d sentences for %s", len(chosen), schema)
        return chosen

    def _sentences(self, texts: Iterable[str], schema: str) -> Iterator[Document]:
        """None is a sentence of any corpus's evaluation documents, or has gold in this schema."""
        reserved = [d for part in self.parts for d in part.reserved]
        reserved += [d for part in self.parts if part.corpus.name == schema for d in part.train]
        seen = {_key(text) for document in reserved for text in _cut(document.text)}
        for text in texts:
            for sentence in _cut(text):
                if _key(sentence) not in seen:
                    seen.add(_key(sentence))
                    yield Document(f"sentence {len(seen)}", sentence)

    def _labelled(self, sentences: Iterable[Document], schema: str) -> Iterator[Document]:
        own = [astuple(teacher.model.thresholds(schema)) for teacher in self.extractors]
        thresholds = Thresholds(*map(fmean, zip(*own, strict=True)))
        thresholds = replace(thresholds, event=thresholds.event_from_text)
        labels = self.extractors[0].model.labels
        given_types = labels.schemas[schema].given_types
        votes = [
            teacher.extract(share, schema=schema, min_score=_LEAST_VOTE)
            for teacher, share in zip(self.extractors, tee(sentences, len(own)), strict=True)
        ]
        for results in zip(*votes, strict=True):
            sentence = vote(results, thresholds)
            entities = tuple(replace(e, given=e.type in given_types) for e in sentence.entities)
            sentence = replace(sentence, entities=entities)
            # A mix of types on one trigger that gold never has would add a tag to the student.
            aligned, _ = align(sentence, segment(sentence))
            if all(
                tag in labels.tag_ids for part in aligned for tag in part.trigger_tags().values()
            ):
                yield sentence


def _cut(text: str) -> list[str]:
    return [text[start:end] for start, end in segment(Document("", text)).sentence_spans()]


def _key(sentence: str) -> str:
    return "".join(filter(str.isalnum, sentence)).lower()
