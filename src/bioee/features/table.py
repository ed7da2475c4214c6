"""Many sentences as flat arrays, from which the collator cuts batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from bioee.features.annotation import AlignedSentence
from bioee.features.labels import IGNORED, UNKNOWN, WORD_CLASSES, Labels, numbered
from bioee.features.ragged import Ints, Ragged, flatten, lengths_of
from bioee.text.parsing import Parse
from bioee.text.vocabulary import Vocabulary


@dataclass(frozen=True)
class Words:
    """The tokens of some sentences. Each distinct word is spelled out and looked up once."""

    tokens: Ragged  # per sentence, positions among the distinct words
    vector_rows: Ragged  # per distinct word
    characters: Ragged  # per distinct word, UTF-8 bytes
    pieces: Ragged | None  # per distinct word, for a pretrained encoder

    @classmethod
    def of(cls, tokens: Sequence[str], lengths: Ints, vocabulary: Vocabulary) -> "Words":
        distinct = numbered(dict.fromkeys(tokens))
        positions = np.fromiter(map(distinct.__getitem__, tokens), np.int64, len(tokens))
        described = vocabulary.describe(distinct)
        spellings = [spelling for _, spelling in described]
        characters = np.frombuffer(b"".join(spellings), np.uint8).astype(np.int64)
        cutter = vocabulary.pieces
        return cls(
            Ragged.from_counts(positions, lengths),
            Ragged.of([rows for rows, _ in described]),
            Ragged.from_counts(characters, lengths_of(spellings)),
            Ragged.of(cutter.cut([word.decode() for word in spellings])) if cutter else None,
        )

    @classmethod
    def of_sentences(cls, sentences: Sequence[Sequence[str]], vocabulary: Vocabulary) -> "Words":
        return cls.of(list(chain.from_iterable(sentences)), lengths_of(sentences), vocabulary)


@dataclass(frozen=True)
class Trees:
    heads: Ragged
    labels: Ragged
    word_classes: Ragged  # 0 where the parser gives none

    @classmethod
    def of(cls, parses: Sequence[Parse], labels: Labels) -> "Trees":
        ids, classes = labels.dependency_ids, numbered(WORD_CLASSES)
        return cls(
            Ragged.of([parse.heads for parse in parses]),
            Ragged.of([[ids.get(label, 0) for label in parse.labels] for parse in parses]),
            Ragged.of([[classes.get(tag, 0) for tag in parse.tags] for parse in parses]),
        )


@dataclass(frozen=True)
class Targets:
    """Gold annotation, per sentence. Mentions and events are numbered within their sentence."""

    mentions: Ragged  # rows of (first, last, type), entities and triggers
    trigger_tags: Ragged
    events: Ragged  # rows of (trigger, negated, speculated, complete)
    arguments: Ragged  # rows of (event, mention, role)
    relations: Ragged  # rows of (earlier mention, later mention, class)

    @classmethod
    def of(cls, sentences: Sequence[AlignedSentence], lengths: Ints, labels: Labels) -> "Targets":
        mentions, tags, events, arguments, relations = [], [], [], [], []
        for sentence, length in zip(sentences, lengths, strict=True):
            ids = [labels.event_ids if n.is_trigger else labels.entity_ids for n in sentence.nodes]
            mentions.append(
                [
                    (node.first, node.last, type_ids.get(node.type, UNKNOWN))
                    for node, type_ids in zip(sentence.nodes, ids, strict=True)
                ]
            )
            tag_ids = [0] * length
            for token, tag in sentence.trigger_tags().items():
                tag_ids[token] = labels.tag_ids.get(tag, IGNORED)
            tags.append(tag_ids)
            events.append(
                [(e.trigger, e.negated, e.speculated, e.complete) for e in sentence.events]
            )
            arguments.append(
                [
                    (number, mention, labels.role_ids.get(role, 0))
                    for number, event in enumerate(sentence.events)
                    for mention, role in event.arguments
                ]
            )
            relations.append(
                [
                    (r.first, r.second, labels.relation_ids.get((r.type, r.direction), 0))
                    for r in sentence.relations
                ]
            )
        return cls(
            Ragged.of_rows(mentions, 3),
            Ragged.from_counts(flatten(tags), lengths),
            Ragged.of_rows(events, 4),
            Ragged.of_rows(arguments, 3),
            Ragged.of_rows(relations, 3),
        )


@dataclass(frozen=True)
class SentenceTable:
    """Everything known about some sentences. A treebank's have only words and trees."""

    words: Words
    schema_ids: Ints | None = None
    finds_all_types: Ints | None = None  # 0 where only never-given entity types are to be found
    given: Ragged | None = None  # rows of (first, last, type)
    trees: Trees | None = None
    targets: Targets | None = None
    encoded: NDArray[np.float16] | None = None  # each token's state in a frozen encoder

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def lengths(self) -> Ints:
        return self.words.tokens.counts
