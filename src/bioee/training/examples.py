"""Annotated documents as training sentences, and the labels that they call for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

import numpy as np

from bioee.document import Document
from bioee.errors import BioeeError
from bioee.features.annotation import AlignedSentence, align
from bioee.features.labels import Labels
from bioee.features.table import SentenceTable, Targets, Trees, Words
from bioee.schema import Schema
from bioee.text.chinese import join_words
from bioee.text.parsing import Parse, StanzaParser
from bioee.text.segmentation import segment
from bioee.text.vocabulary import Vocabulary
from bioee.training.rewording import reworded

RELATIONS = "relations, which are learned only from a corpus without events"

# Every span up to the widest is a candidate, so one freak must not set the width for all.
_ENTITY_WIDTH_QUANTILE = 0.999
_LEAST_ENTITY_WIDTH = 8


@dataclass(frozen=True)
class Examples:
    """The sentences of one or more corpora, in parallel lists."""

    schemas: dict[str, Schema]
    words: list[list[str]]
    annotation: list[AlignedSentence]
    schema_ids: list[int]
    documents: list[int]  # the number of each sentence's document, counted through all corpora
    losses: Counter[str]  # what sentences cannot express, by reason

    @classmethod
    def of(
        cls,
        corpora: Mapping[str, Sequence[Document]],
        vocabulary: Vocabulary,
        word_joiner: StanzaParser | None = None,
    ) -> Self:
        schemas = {name: Schema.learn(documents) for name, documents in corpora.items()}
        examples = cls(schemas, [], [], [], [], Counter())
        numbers = count()
        for number, (name, documents) in enumerate(corpora.items()):
            cuts = [segment(document, vocabulary.ranks) for document in documents]
            if word_joiner:
                cuts = join_words(documents, cuts, word_joiner)
            for document, cut in zip(documents, cuts, strict=True):
                sentences, losses = align(document, cut)
                examples.words.extend(cut.sentence_words())
                examples.annotation.extend(sentences)
                examples.schema_ids.extend([number] * len(sentences))
                examples.documents.extend([next(numbers)] * len(sentences))
                examples.losses.update(losses)
                if not schemas[name].relation_types:
                    examples.losses[RELATIONS] += len(document.relations)
        return examples

    def add_rewordings(self, share: float, seed: int) -> None:
        """Grow by about `share`, with copies that negate or affirm an event in other words."""
        copies = round(share * len(self.words))
        for number, words, sentence in list(reworded(self.words, self.annotation, copies, seed)):
            self.words.append(words)
            self.annotation.append(sentence)
            self.schema_ids.append(self.schema_ids[number])
            self.documents.append(self.documents[number])

    def labels(self, dependency_labels: Iterable[str] = ()) -> Labels:
        nodes = [node for sentence in self.annotation for node in sentence.nodes]
        if not nodes:
            raise BioeeError("the training documents have no entity and no event to learn from")
        tags = {tag for sentence in self.annotation for tag in sentence.trigger_tags().values()}
        widths = [node.last - node.first + 1 for node in nodes if not node.is_trigger] or [1]
        widest = int(np.quantile(widths, _ENTITY_WIDTH_QUANTILE, method="higher"))
        return Labels(
            self.schemas,
            [[], *sorted(map(sorted, tags))],
            sorted(set(dependency_labels)),
            max(widest, _LEAST_ENTITY_WIDTH),
        )

    def table(
        self, vocabulary: Vocabulary, labels: Labels, parses: Sequence[Parse] | None
    ) -> SentenceTable:
        words = Words.of_sentences(self.words, vocabulary)
        return SentenceTable(
            words,
            schema_ids=np.array(self.schema_ids),
            trees=None if parses is None else Trees.of(parses, labels),
            targets=Targets.of(self.annotation, words.tokens.counts, labels),
        )
