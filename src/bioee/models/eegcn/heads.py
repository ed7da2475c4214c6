"""The paper's role detection and event evaluation layers."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from bioee.decoding.frames import Frames, Links
from bioee.features.labels import Labels
from bioee.layers.activation import gelu
from bioee.layers.indexing import bag_sums, distance_buckets
from bioee.layers.linear import Linear
from bioee.layers.spans import span_means
from bioee.layers.syntax import PathEncoder
from bioee.models.batch import Batch
from bioee.models.eegcn.configuration import EegcnConfig
from bioee.models.reader import Reading

_DISTANCE_BUCKETS = 12
_MOST_BETWEEN = 5


class PairVectors(NamedTuple):
    mentions: Tensor  # [M, hidden_size + type_size]
    pairs: Tensor  # [P, pair_size]


class PairEncoder(nn.Module):
    """`r = gelu(W [T; S; C])` for a trigger `T`, an argument `S` and the sentence's mean `C`.

    `W` is applied to each mention once, not to each pair. Beyond the paper, the sum also has a
    product of the two mentions, their distance, their path in the tree and the entities between.
    """

    def __init__(self, config: EegcnConfig, labels: Labels) -> None:
        super().__init__()
        mention_size, size = config.hidden_size + config.type_size, config.pair_size
        self.type_embeddings = nn.Embedding(len(labels.mention_types), config.type_size)
        self.as_trigger = Linear(mention_size, 2 * size)
        self.as_argument = Linear(mention_size, 2 * size)
        self.sentence = Linear(config.hidden_size, size, bias=False)
        self.distance = nn.Embedding(2 * _DISTANCE_BUCKETS + 1, size)
        self.between = nn.Embedding(2 * _MOST_BETWEEN + 1, size)
        self.path = None
        if config.graph_layers:
            self.path = PathEncoder(config.word_size, 1 + len(labels.dependency_labels), size)
        self.dropout = nn.Dropout(config.pair_dropout)

    def forward(
        self, batch: Batch, reading: Reading, mentions: Tensor, sources: Tensor, targets: Tensor
    ) -> PairVectors:
        """`sources` and `targets` are positions among the mentions, such as a pair's two ends."""
        states, mask = reading.states, batch.tokens.mask
        vectors = torch.cat([span_means(states, mentions), self.type_embeddings(mentions[:, 3])], 1)
        distinct, among_distinct = sources.unique_consecutive(return_inverse=True)
        trigger, trigger_factor = (
            self.as_trigger(vectors[distinct]).index_select(0, among_distinct).chunk(2, 1)
        )
        argument, argument_factor = self.as_argument(vectors).index_select(0, targets).chunk(2, 1)
        means = ((mask / mask.sum(1, keepdim=True)).to(states.dtype)[:, None] @ states)[:, 0]

        sentences, source, target = *mentions[sources][:, [0, 2]].T, mentions[targets, 2]
        entities = mentions[mentions[:, 3] < batch.grammar.first_event_type]
        entities_so_far = torch.zeros_like(mask, dtype=torch.long)
        entities_so_far[entities[:, 0], entities[:, 2]] = 1
        entities_so_far = entities_so_far.cumsum(1)
        between = entities_so_far[sentences, target] - entities_so_far[sentences, source]

        total = (trigger + argument).addcmul_(trigger_factor, argument_factor)
        total += self.sentence(means).index_select(0, sentences)
        total += self.distance(distance_buckets(target - source, _DISTANCE_BUCKETS))
        total += self.between(_MOST_BETWEEN + between.clamp(-_MOST_BETWEEN, _MOST_BETWEEN))
        if self.path:
            total += self.path(reading.words, batch.tree, sentences, source, target)
        return PairVectors(vectors, self.dropout(gelu(total)))


class FrameClassifier(nn.Module):
    """`W gelu(W [T; sum of chosen links; sum of the trigger's other links])`, to `[F, 3]`.

    The three logits say whether the frame is an event, and whether it is negated and speculated.
    The second sum is weighted by the links' scores and squashed, as a list can have hundreds.
    """

    def __init__(self, config: EegcnConfig, labels: Labels) -> None:
        super().__init__()
        mention_size, size = config.hidden_size + config.type_size, config.pair_size
        self.role_embeddings = nn.Embedding(1 + len(labels.role_ids), config.type_size)
        self.link = Linear(size + config.type_size + mention_size, 2 * size)
        self.hidden = Linear(mention_size + 2 * size, size)
        self.output = Linear(size, 3)

    def forward(self, vectors: PairVectors, links: Links, frames: Frames) -> Tensor:
        parts = [
            vectors.pairs[links.pairs],
            self.role_embeddings(links.roles),
            vectors.mentions[links.arguments],
        ]
        if_chosen, if_left = self.link(torch.cat(parts, 1), "gelu").float().chunk(2, 1)
        if_left = if_left * links.scores[:, None]
        all_left = if_left.new_zeros(len(vectors.mentions), if_left.shape[1])
        all_left = all_left.index_add(0, links.triggers, if_left)

        both = torch.cat([if_chosen, if_left], 1)
        chosen, not_left = bag_sums(both, frames.links, frames.links >= 0).chunk(2, 1)
        left = (all_left[frames.triggers] - not_left).tanh()
        parts = [vectors.mentions[frames.triggers], chosen, left]
        hidden = self.hidden(torch.cat(parts, 1).to(vectors.mentions.dtype), "gelu")
        return self.output(hidden).float()
