"""A batch, as the architectures receive it from `BioeeModel.forward`."""

from typing import NamedTuple

from torch import Tensor

from bioee.decoding.grammar import Grammar
from bioee.layers.graph import Tree


class Tokens(NamedTuple):
    input_ids: Tensor  # [B, T], positions among the distinct words
    lengths: Tensor  # [B]
    mask: Tensor  # [B, T]
    vectors: Tensor  # [words, vector_size]
    vector_rows: Tensor  # the rows that those are the means of, end to end
    vector_offsets: Tensor  # [words]
    characters: Tensor  # [characters, 3], each between its neighbours
    character_offsets: Tensor  # [words]
    encoded: Tensor | None  # [B, T, d], from a pretrained encoder


class Batch(NamedTuple):
    tokens: Tokens
    tree: Tree | None
    word_classes: Tensor | None  # [B, T], parts of speech
    schema_ids: Tensor  # [B]
    grammar: Grammar


class Gold(NamedTuple):
    """Annotation. Mentions and events are named by their positions here."""

    mentions: Tensor  # rows of (sentence, first, last, type), entities and triggers
    trigger_tags: Tensor  # [B, T]
    events: Tensor  # rows of (trigger, negated, speculated, complete)
    arguments: Tensor  # rows of (event, mention, role)
    relations: Tensor  # rows of (earlier mention, later mention, class)

    def entities(self, grammar: Grammar) -> Tensor:
        return self.mentions[self.mentions[:, 3] < grammar.first_event_type]


class Request(NamedTuple):
    """What is known and wanted in prediction."""

    given: Tensor  # rows of (sentence, first, last, type)
    finds_all_types: Tensor  # [B], 0 where only entity types that are never given are sought
    entity_threshold: float
    min_score: float  # frames and relations that cannot reach it may be left out
    output_attentions: bool
