"""`AgceeModel`: triggers and their elements as tags on characters."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.decoding.bio import allowed_steps, spans_of, tags_of
from bioee.decoding.output import EventOutput
from bioee.features.table import SentenceTable
from bioee.layers.cells import GroupedLSTM, IndRNN, IndyLSTM
from bioee.layers.crf import CRF
from bioee.layers.linear import Linear
from bioee.layers.recurrent import LSTM, BiRNN, Cell, SharedDropout
from bioee.models.agcee.configuration import AgceeConfig
from bioee.models.agcee.fusion import Concatenation, GatedAttention, SentenceVectors
from bioee.models.agcee.grouping import gold_extents, group_elements
from bioee.models.base import BioeeModel
from bioee.models.batch import Batch, Gold, Request, Tokens
from bioee.models.entities import beside_given
from bioee.models.triggers import ModifierHead
from bioee.tasks import DETECTION_TASK, ELEMENT_TASK


class AgceeModel(BioeeModel):
    """General vectors fused with a sentence vector, a grouped BiLSTM, and two CRFs.

    One CRF tags the elements and the typed triggers; the other tags each event's extent.
    """

    config: AgceeConfig
    config_class = AgceeConfig
    tasks = (ELEMENT_TASK, DETECTION_TASK)

    def __init__(self, config: AgceeConfig) -> None:
        super().__init__(config)
        size, tags = config.hidden_size, 1 + 2 * len(self.labels.mention_types)
        self.mix = Linear(config.vector_size, config.word_size)
        self.from_encoder = self.sentence_vectors = None
        if config.encoder_size:
            self.from_encoder = Linear(config.encoder_size, config.word_size, bias=False)
        if config.fusion != "none":
            self.sentence_vectors = SentenceVectors(config.vector_rows, config.sentence_size)
            self.fusion = (GatedAttention if config.fusion == "attention" else Concatenation)(
                config
            )
        cells: dict[str, Cell] = {
            "grouped": partial(GroupedLSTM, groups=config.groups),
            "lstm": LSTM,
            "indrnn": IndRNN,
            "indylstm": IndyLSTM,
        }
        self.recurrent = nn.ModuleList(
            BiRNN(size if layer else config.word_size, size, cells[config.cell])
            for layer in range(config.layers)
        )
        self.dropout = SharedDropout(config.dropout)
        self.mention_tags, self.mention_crf = Linear(size, tags), CRF(tags)
        self.extent_tags, self.extent_crf = Linear(size, 3), CRF(3)
        self.modifiers = ModifierHead(size)
        self.post_init()

    def learn_from_text(self, table: SentenceTable) -> None:
        # Rows that came with --init_from stay, as the other weights depend on them.
        if self.sentence_vectors and not self.sentence_vectors.table.any():
            self.sentence_vectors.fit(table.words)

    def predict(self, batch: Batch, request: Request) -> EventOutput:
        states = self._encode(batch.tokens)
        chain = self._mention_chain(states, batch)
        found = spans_of(self.mention_crf.best_path(*chain), self.mention_crf.marginals(*chain))
        is_trigger = found.rows[:, 3] >= batch.grammar.first_event_type
        triggers = found.where(is_trigger)
        mentions = beside_given(found.where(~is_trigger), batch, request).followed_by(triggers)
        extents = self.extent_crf.best_path(*self._extent_chain(states, batch))
        links, frames = group_elements(batch, mentions.rows, extents)
        scores = self.modifiers.frame_scores(states, triggers.rows, triggers.scores)
        return EventOutput.of(mentions, links, frames, scores)

    def batch_loss(self, batch: Batch, gold: Gold) -> Tensor:
        states, mask = self._encode(batch.tokens), batch.tokens.mask
        mentions, extents = tags_of(gold.mentions, mask), tags_of(gold_extents(gold), mask)
        extent_loss = self.extent_crf.loss(*self._extent_chain(states, batch), extents)
        return (
            self.mention_crf.loss(*self._mention_chain(states, batch), mentions)
            + self.config.extent_weight * extent_loss
            + self.modifiers.loss(states, gold)
        )

    def _encode(self, tokens: Tokens) -> Tensor:
        states = functional.embedding(tokens.input_ids, self.mix(tokens.vectors))
        if self.from_encoder:
            states = states + self.from_encoder(self.dropout(tokens.encoded))
        states = functional.dropout1d(states, self.config.token_dropout, self.training)
        if self.sentence_vectors:
            sentences = self.dropout(self.sentence_vectors(tokens)[:, None])[:, 0]
            states = self.fusion(states, sentences, tokens.mask)
        for number, layer in enumerate(self.recurrent):
            read = layer(self.dropout(states), tokens.lengths)
            states = states + read if number else read
        return self.dropout(states)

    def _mention_chain(self, states: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The emissions, mask and allowed steps that a CRF takes."""
        grammar = batch.grammar
        has_event_type = grammar.tags.to(grammar.tag_begins) @ grammar.tag_begins > 0
        has_type = torch.cat([grammar.entity_classes[:, 1:], has_event_type], 1)
        has_tag = functional.pad(has_type.repeat_interleave(2, 1), (1, 0), value=True)
        emissions = self.mention_tags(states).float()
        emissions = emissions.masked_fill(~has_tag[batch.schema_ids, None], -torch.inf)
        return emissions, batch.tokens.mask, allowed_steps(has_type.shape[1], states.device)

    def _extent_chain(self, states: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        return self.extent_tags(states), batch.tokens.mask, allowed_steps(1, states.device)
