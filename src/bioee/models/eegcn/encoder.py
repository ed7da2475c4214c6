"""The paper's first four layers: word representation, BiLSTM, graph convolution and attention."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.features.labels import Labels
from bioee.layers.attention import SelfAttention
from bioee.layers.graph import EdgeEnhancedGCN, Tree
from bioee.layers.indexing import expand
from bioee.layers.linear import TokenLinear
from bioee.layers.recurrent import BiLSTM, SharedDropout
from bioee.layers.words import CharacterCNN
from bioee.models.eegcn.configuration import EegcnConfig


class Tokens(NamedTuple):
    input_ids: Tensor  # [B, T], positions among the distinct words
    lengths: Tensor
    mask: Tensor
    vectors: Tensor  # [words, vector_size]
    characters: Tensor
    character_offsets: Tensor


class Reading(NamedTuple):
    """A sentence before anything is known of its entities or syntax."""

    words: Tensor  # [B, T, word_size]
    states: Tensor  # [B, T, hidden_size]


class Encoding(NamedTuple):
    words: Tensor  # [B, T, word_size], with their entity types
    states: Tensor  # [B, T, hidden_size]


class Reader(nn.Module):
    """Word vectors and a character CNN, then a BiLSTM from which entities and trees are read."""

    def __init__(self, config: EegcnConfig) -> None:
        super().__init__()
        self.word_dropout = config.word_dropout
        filters = config.character_filters if config.use_characters else 0
        self.characters = CharacterCNN(config.character_size, filters) if filters else None
        self.mix = nn.Linear(config.vector_size + filters, config.word_size)
        self.lstm = BiLSTM(config.word_size, config.hidden_size)
        self.dropout = SharedDropout(config.dropout)

    def forward(self, tokens: Tokens) -> Reading:
        parts = [tokens.vectors]
        if self.characters:
            parts.append(self.characters(tokens.characters, tokens.character_offsets))
        # Hiding a word's vector or its spelling prepares for words where one of them misleads.
        parts = [functional.dropout1d(part, self.word_dropout, self.training) for part in parts]
        words = functional.embedding(tokens.input_ids, self.mix(torch.cat(parts, dim=1)))
        return Reading(words, self.dropout(self.lstm(self.dropout(words), tokens.lengths)))


class Encoder(nn.Module):
    """Token states that know the sentence's entities and tree: `[B, T, hidden_size]`."""

    def __init__(self, config: EegcnConfig, labels: Labels) -> None:
        super().__init__()
        size = config.hidden_size
        self.token_dropout, self.entity_dropout = config.token_dropout, config.entity_dropout
        self.reader = Reader(config)
        self.entity_tag_embeddings = nn.Embedding(2 * len(labels.mention_types), config.word_size)
        self.schema_embeddings = nn.Embedding(len(labels.schemas), config.word_size)
        self.from_reader = TokenLinear(size, config.word_size) if config.use_lstm else None
        self.lstm = BiLSTM(config.word_size, size) if config.use_lstm else None
        self.widen = TokenLinear(config.word_size, size)
        self.graph = self.attention = None
        if config.graph_layers:
            self.graph = EdgeEnhancedGCN(
                size,
                1 + len(labels.dependency_labels),
                config.edge_channels,
                config.graph_layers,
                config.average_edges,
            )
        self.norm = nn.LayerNorm(size)
        if config.attention_heads:
            self.attention = SelfAttention(size, config.attention_heads, config.attention_head_size)
        self.dropout = SharedDropout(config.dropout)

    def forward(
        self, tokens: Tokens, reading: Reading, entities: Tensor, tree: Tree, schema_ids: Tensor
    ) -> Encoding:
        owners, steps = expand(entities[:, 2] - entities[:, 1] + 1)
        sentences, firsts, _, types = entities[owners].unbind(1)
        places = sentences * tokens.mask.shape[1] + firsts + steps
        words = self.dropout(reading.words)
        context = self.from_reader(reading.states) if self.from_reader else torch.zeros_like(words)
        if self.training:  # with some names and words hidden, it cannot learn sentences by heart
            hidden = torch.rand(tokens.mask.shape, device=words.device) < self.token_dropout
            is_masked = torch.rand(len(entities), device=words.device) < self.entity_dropout
            hidden.view(-1)[places] |= is_masked[owners]
            words, context = words * ~hidden[..., None], context * ~hidden[..., None]
        tags = self.entity_tag_embeddings(2 * types + (steps > 0)).to(words.dtype)
        words = words.flatten(0, 1).index_add(0, places, tags).view(words.shape)
        words = words + self.schema_embeddings(schema_ids)[:, None]

        states = self.widen(words)
        if self.lstm:
            states = self.lstm(words + context, tokens.lengths).add_(states, alpha=0.5)
        if self.graph:
            states = sum(self.graph(self.dropout(states), tree, tokens.mask), start=states)
        states = self.norm(states)
        if self.attention:
            states = states + self.attention(self.dropout(states), tokens.mask)
        return Encoding(words, self.dropout(states))
