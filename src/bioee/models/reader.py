"""The first layers of most architectures: words, a first reading, then entity types."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.features.labels import Labels
from bioee.layers.indexing import span_tokens
from bioee.layers.linear import Linear
from bioee.layers.precision import rounding
from bioee.layers.recurrent import BiRNN, SharedDropout
from bioee.layers.words import CharacterCNN, CharacterLSTM
from bioee.models.batch import Batch, Tokens
from bioee.models.configuration import BioeeConfig

_CHARACTER_ENCODERS = {"cnn": CharacterCNN, "lstm": CharacterLSTM}


class ReaderConfig(BioeeConfig):
    """The fields of the architectures that start with a `Reader`."""

    use_characters: bool = True
    character_encoder: str = "cnn"  # or "lstm"
    character_size: int = 24
    character_filters: int = 64
    word_size: int = 128
    hidden_size: int = 192
    span_size: int = 128

    dropout: float = 0.4
    word_dropout: float = 0.1
    token_dropout: float = 0.05
    entity_dropout: float = 0.4
    blind_entities: bool = False  # hide every entity's name, in prediction too
    bf16_lstm: bool = False  # predict with the first BiLSTMs in bfloat16, if the CPU has it

    entity_weight: float = 1.0
    span_edge_floor: float = 0.03  # the least probability with which a token may start or end one

    def __post_init__(self, **kwargs: Any) -> None:
        self.check_choice("character_encoder", _CHARACTER_ENCODERS)
        if self.encoder_size:  # see `rounding`: an encoder sums over the padded sentence
            self.bf16_lstm = False
        super().__post_init__(**kwargs)


class Reading(NamedTuple):
    words: Tensor  # [B, T, word_size]
    states: Tensor  # [B, T, hidden_size]


class Reader(nn.Module):
    """Word vectors, characters and any pretrained encoder, then a BiLSTM that knows no entity."""

    def __init__(self, config: ReaderConfig) -> None:
        super().__init__()
        self.config = config
        filters = config.character_filters if config.use_characters else 0
        speller = _CHARACTER_ENCODERS[config.character_encoder]
        self.characters = speller(config.character_size, filters) if filters else None
        self.mix = Linear(config.vector_size + filters, config.word_size)
        self.from_encoder = None
        if config.encoder_size:
            self.from_encoder = Linear(config.encoder_size, config.word_size, bias=False)
        self.lstm = BiRNN(config.word_size, config.hidden_size)
        self.dropout = SharedDropout(config.dropout)

    def forward(self, tokens: Tokens) -> Reading:
        parts = [tokens.vectors]
        if self.characters:
            parts.append(self.characters(tokens.characters, tokens.character_offsets))
        # Hiding a word's vector or its spelling prepares for words where one of them misleads.
        parts = [
            functional.dropout1d(part, self.config.word_dropout, self.training) for part in parts
        ]
        with rounding(self.config.bf16_lstm, tokens.vectors):
            words = functional.embedding(tokens.input_ids, self.mix(torch.cat(parts, dim=1)))
            if self.from_encoder:
                words = words + self.from_encoder(self.dropout(tokens.encoded))
            states = self.dropout(self.lstm(self.dropout(words), tokens.lengths))
        return Reading(words.to(tokens.vectors.dtype), states.to(tokens.vectors.dtype))


class EntityMarker(nn.Module):
    """A `reader`, and the step after it: each word gets its entity's type and its schema."""

    def __init__(self, config: ReaderConfig, labels: Labels, with_context: bool = True) -> None:
        super().__init__()
        size = config.word_size
        self.token_dropout, self.entity_dropout = config.token_dropout, config.entity_dropout
        self.blinds = config.blind_entities
        self.reader = Reader(config)
        self.entity_tag_embeddings = nn.Embedding(2 * len(labels.mention_types), size)
        self.schema_embeddings = nn.Embedding(len(labels.schemas), size)
        self.from_reader = Linear(config.hidden_size, size) if with_context else None
        self.dropout = SharedDropout(config.dropout)

    def mark(self, batch: Batch, reading: Reading, entities: Tensor) -> tuple[Tensor, Tensor]:
        """The marked words, and the same with the first reading added: both `[B, T, word_size]`."""
        mask = batch.tokens.mask
        # A gold entity of a type that is never given would give its event away.
        is_given = batch.grammar.given_types[batch.schema_ids[entities[:, 0]], entities[:, 3]]
        entities = entities[is_given]
        owners, steps, places = span_tokens(entities, mask.shape[1])
        words = self.dropout(reading.words)
        context = self.from_reader(reading.states) if self.from_reader else torch.zeros_like(words)
        if self.training or self.blinds:
            shown = self._shown(mask, len(entities), owners, places)[..., None]
            words, context = words * shown, context * shown
        tags = self.entity_tag_embeddings(2 * entities[owners, 3] + (steps > 0))
        words = words + self.schema_embeddings(batch.schema_ids)[:, None]
        words.view(-1, words.shape[2]).index_add_(0, places, tags.to(words.dtype))
        return words, context.to(words.dtype).add_(words)

    def _shown(self, mask: Tensor, entities: int, owners: Tensor, places: Tensor) -> Tensor:
        """With some names and words hidden, training cannot learn sentences by heart."""
        hidden = torch.zeros_like(mask)
        is_masked = mask.new_ones(entities)
        if self.training:
            hidden = torch.rand(mask.shape, device=mask.device) < self.token_dropout
        if not self.blinds:
            is_masked = torch.rand(entities, device=mask.device) < self.entity_dropout
        hidden.view(-1)[places[is_masked[owners]]] = True
        return ~hidden
