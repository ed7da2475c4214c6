"""The paper's second stage: the role of each candidate argument."""

import torch
from torch import Tensor, nn

from bioee.decoding.frames import Pairs
from bioee.features.labels import Labels
from bioee.layers.activation import gelu
from bioee.layers.attention import SelfAttention
from bioee.layers.indexing import distance_buckets, span_tokens
from bioee.layers.linear import Linear, RareClassifier
from bioee.layers.pooling import PairAttention
from bioee.layers.recurrent import BiRNN, SharedDropout
from bioee.layers.spans import span_means
from bioee.models.batch import Tokens
from bioee.models.crfattn.configuration import CrfattnConfig

_DISTANCE_BUCKETS = 12


class RoleEncoder(nn.Module):
    """Words with their triggers' types, through self-attention and a BiLSTM, once a sentence."""

    def __init__(self, config: CrfattnConfig, labels: Labels) -> None:
        super().__init__()
        size = config.word_size
        self.type_embeddings = nn.Embedding(len(labels.mention_types), size)
        self.attention = None
        if config.attention_heads:
            self.attention = SelfAttention(size, config.attention_heads, config.attention_head_size)
        self.lstm = BiRNN(size, config.hidden_size)
        self.dropout = SharedDropout(config.dropout)

    def forward(self, words: Tensor, tokens: Tokens, triggers: Tensor) -> Tensor:
        owners, _, places = span_tokens(triggers, words.shape[1])
        types = self.type_embeddings(triggers[owners, 3]).to(words.dtype)
        words = words.flatten(0, 1).index_add(0, places, types).view(words.shape)
        if self.attention:
            words = words + self.dropout(self.attention(words, tokens.mask))
        return self.dropout(self.lstm(words, tokens.lengths))


class RoleClassifier(nn.Module):
    """`W gelu(W [z; e_1; e_2] + distance)`, to `[pairs, 1 + roles]`.

    A mention is `e = [h; t; type]`: its mean state, a mix of learned type vectors weighted by
    `softmax(h . c_k)`, and its known type. `z` is the sentence, pooled by entity attention.
    """

    def __init__(self, config: CrfattnConfig, labels: Labels) -> None:
        super().__init__()
        state_size, size = config.hidden_size, config.pair_size
        self.latent_keys = Linear(state_size, config.latent_types, bias=False)
        self.latent_types = Linear(config.latent_types, config.type_size, bias=False)
        self.type_embeddings = nn.Embedding(len(labels.mention_types), config.type_size)
        self.as_trigger = Linear(state_size + 2 * config.type_size, 2 * size)
        self.as_argument = Linear(state_size + 2 * config.type_size, 2 * size)
        self.attention = PairAttention(state_size, size, config.entity_attention_size)
        self.from_pooled = Linear(state_size, size, bias=False)
        self.distance = nn.Embedding(2 * _DISTANCE_BUCKETS + 1, size)
        self.dropout = nn.Dropout(config.pair_dropout)
        self.roles = RareClassifier(size, 1 + len(labels.role_ids))

    def forward(self, states: Tensor, mask: Tensor, mentions: Tensor, pairs: Pairs) -> Tensor:
        means = span_means(states, mentions)
        latent = self.latent_types(self.latent_keys(means).softmax(1))
        vectors = torch.cat([means, latent, self.type_embeddings(mentions[:, 3])], 1)
        trigger, trigger_factor = self.as_trigger(vectors)[pairs.triggers].chunk(2, 1)
        argument, argument_factor = self.as_argument(vectors)[pairs.arguments].chunk(2, 1)
        triggers, arguments = mentions[pairs.triggers], mentions[pairs.arguments]
        pooled = self.attention(states, mask, triggers, arguments, trigger + argument)
        distances = distance_buckets(arguments[:, 2] - triggers[:, 2], _DISTANCE_BUCKETS)
        hidden = torch.addcmul(trigger + argument, trigger_factor, argument_factor)
        hidden = hidden + self.from_pooled(pooled) + self.distance(distances)
        logits = self.roles(self.dropout(gelu(hidden))).float()
        return logits.masked_fill(~pairs.allowed_roles, -torch.inf)
