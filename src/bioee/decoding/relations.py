"""Relations between two entities of a sentence, such as drug interactions."""

from typing import NamedTuple

import torch
from torch import Tensor

from bioee.decoding.grammar import Grammar
from bioee.decoding.mentions import Mentions
from bioee.layers.indexing import pair_up, span_keys


class EntityPairs(NamedTuple):
    firsts: Tensor  # [P], positions among the entities
    seconds: Tensor  # [P], the later of the two in the text

    def where(self, chosen: Tensor) -> "EntityPairs":
        return EntityPairs(self.firsts[chosen], self.seconds[chosen])


def entity_pairs(entities: Tensor, schema_ids: Tensor, grammar: Grammar) -> EntityPairs:
    """Every two entities of a sentence whose schema has relations, once."""
    has_relations = grammar.relation_classes[schema_ids, 1:].any(1)
    wanted = has_relations[entities[:, 0]].nonzero()[:, 0]
    firsts, seconds = (wanted[side] for side in pair_up(entities[wanted, 0], entities[wanted, 0]))
    keys = span_keys(entities)
    return EntityPairs(firsts, seconds).where(keys[firsts] < keys[seconds])


def gold_classes(pairs: EntityPairs, relations: Tensor) -> Tensor:
    """Each pair's annotated class, or 0. `relations` has rows of (first, second, class)."""
    annotated = (relations[:, 0] << 32) + relations[:, 1]
    pair, relation = pair_up((pairs.firsts << 32) + pairs.seconds, annotated)
    return torch.zeros_like(pairs.firsts).scatter_reduce(0, pair, relations[relation, 2], "amax")


def likeliest_relations(
    entities: Mentions, pairs: EntityPairs, logits: Tensor, floor: float
) -> tuple[Tensor, Tensor]:
    """Rows of (first, second, class) that reach `floor`, and their scores."""
    scores, classes = logits.softmax(1)[:, 1:].max(1)
    scores = scores * (entities.scores[pairs.firsts] * entities.scores[pairs.seconds]).sqrt()
    kept = scores >= floor
    return torch.stack([*pairs, classes + 1], 1)[kept], scores[kept]
