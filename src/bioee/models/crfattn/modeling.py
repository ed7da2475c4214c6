"""`CrfattnModel`: three stages in one checkpoint."""

import torch
from torch import Tensor

from bioee.decoding.frames import (
    candidate_frames,
    candidate_pairs,
    choose_links,
    gold_roles,
    support,
)
from bioee.decoding.mentions import Mentions, decode_triggers
from bioee.decoding.output import EventOutput
from bioee.layers.crf import CRF
from bioee.layers.linear import RareClassifier
from bioee.layers.recurrent import BiRNN, SharedDropout
from bioee.models.base import BioeeModel
from bioee.models.batch import Batch, Gold, Request
from bioee.models.crfattn.assembly import completeness
from bioee.models.crfattn.configuration import CrfattnConfig
from bioee.models.crfattn.roles import RoleClassifier, RoleEncoder
from bioee.models.entities import EntityRecogniser
from bioee.models.reader import EntityMarker
from bioee.models.triggers import (
    ModifierHead,
    schema_tags_only,
    weighted_cross_entropy,
    with_false_triggers,
)
from bioee.tasks import DETECTION_TASK, EVENT_TASK


class CrfattnModel(BioeeModel):
    """Triggers from a BiLSTM-CRF, roles from entity attention, and events by rule."""

    config: CrfattnConfig
    config_class = CrfattnConfig
    tasks = (EVENT_TASK, DETECTION_TASK)

    def __init__(self, config: CrfattnConfig) -> None:
        super().__init__(config)
        labels, size = self.labels, config.hidden_size
        self.words = EntityMarker(config, labels)
        self.entities = EntityRecogniser(config, labels)
        self.lstm = BiRNN(config.word_size, size)
        self.dropout = SharedDropout(config.dropout)
        self.triggers = RareClassifier(size + config.word_size, len(labels.trigger_tags))
        self.crf = CRF(len(labels.trigger_tags))
        self.role_encoder = RoleEncoder(config, labels)
        self.role_classifier = RoleClassifier(config, labels)
        self.modifiers = ModifierHead(size)
        self.post_init()

    def predict(self, batch: Batch, request: Request) -> EventOutput:
        tokens, grammar = batch.tokens, batch.grammar
        reading = self.words.reader(tokens)
        entities = self.entities(reading.states, batch, request)
        words, in_context = self.words.mark(batch, reading, entities.rows)
        triggers = self._triggers(batch, self._emissions(batch, words, in_context))
        mentions = entities.followed_by(triggers)

        states = self.role_encoder(in_context, tokens, triggers.rows)
        pairs = candidate_pairs(mentions.rows, batch.schema_ids, grammar)
        logits = self.role_classifier(states, tokens.mask, mentions.rows, pairs)
        links = choose_links(pairs, logits.softmax(1), self.config.role_floor)

        frames = candidate_frames(mentions.rows, links, batch.schema_ids, grammar)
        scores = support(mentions, links, frames, grammar)
        scores *= completeness(mentions.rows, links, frames, batch.schema_ids, grammar)
        scores = self.modifiers.frame_scores(states, mentions.rows[frames.triggers], scores)
        return EventOutput.of(mentions, links, frames, scores)

    def batch_loss(self, batch: Batch, gold: Gold) -> Tensor:
        tokens, grammar, config = batch.tokens, batch.grammar, self.config
        reading = self.words.reader(tokens)
        words, in_context = self.words.mark(batch, reading, gold.entities(grammar))
        emissions = self._emissions(batch, words, in_context)
        trigger_loss = self.crf.loss(emissions, tokens.mask, grammar.tag_steps, gold.trigger_tags)

        mentions = with_false_triggers(gold.mentions, self._triggers(batch, emissions).rows)
        triggers = mentions[mentions[:, 3] >= grammar.first_event_type]
        states = self.role_encoder(in_context, tokens, triggers)
        pairs = candidate_pairs(mentions, batch.schema_ids, grammar)
        role_loss = weighted_cross_entropy(
            self.role_classifier(states, tokens.mask, mentions, pairs),
            gold_roles(pairs, gold.events, gold.arguments),
            config.null_class_weight,
        )
        return (
            trigger_loss
            + config.role_weight * role_loss
            + self.modifiers.loss(states, gold)
            + self.entities.loss(reading.states, batch, gold)
        )

    def _emissions(self, batch: Batch, words: Tensor, in_context: Tensor) -> Tensor:
        states = self.dropout(self.lstm(in_context, batch.tokens.lengths))
        return schema_tags_only(self.triggers(torch.cat([states, words], -1)), batch)

    def _triggers(self, batch: Batch, emissions: Tensor) -> Mentions:
        mask, grammar = batch.tokens.mask, batch.grammar
        marginals = self.crf.marginals(emissions, mask, grammar.tag_steps)
        return decode_triggers(marginals, mask, grammar, self.config.trigger_floor)
