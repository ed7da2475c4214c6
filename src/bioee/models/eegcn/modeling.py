"""`EegcnModel`: the layers put together, for training and for prediction."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.decoding.frames import (
    Pairs,
    candidate_frames,
    candidate_pairs,
    choose_links,
    gold_frames,
    gold_roles,
    support,
)
from bioee.decoding.mentions import Mentions, decode_triggers
from bioee.decoding.nesting import SCORE_SLACK
from bioee.decoding.output import EventOutput
from bioee.decoding.relations import entity_pairs, gold_classes, likeliest_relations
from bioee.layers.graph import Tree
from bioee.layers.linear import RareClassifier
from bioee.layers.syntax import DependencyHead
from bioee.models.base import BioeeModel
from bioee.models.batch import Batch, Gold, Request, Tokens
from bioee.models.eegcn.configuration import EegcnConfig
from bioee.models.eegcn.encoder import Encoder
from bioee.models.eegcn.heads import FrameClassifier, PairEncoder, PairVectors
from bioee.models.eegcn.relations import RelationHead
from bioee.models.entities import EntityRecogniser
from bioee.models.reader import Reading
from bioee.models.triggers import schema_tags_only, weighted_cross_entropy, with_false_triggers
from bioee.tasks import DETECTION_TASK, EVENT_TASK, INTERACTION_TASK


class EegcnModel(BioeeModel):
    """Entities, then events or relations, in one pass over each sentence.

    >>> model = AutoModel.from_pretrained("org/eegcn-mlee")
    >>> output = model(**model.processor("VEGF induces angiogenesis."))
    >>> [model.labels.mention_types[number] for number in output.mentions[:, 3]]
    ['Gene_or_gene_product', 'Blood_vessel_development', 'Positive_regulation']

    It has a relation head if a schema has relations, and event heads unless that is all there is.
    """

    config: EegcnConfig
    config_class = EegcnConfig

    def __init__(self, config: EegcnConfig) -> None:
        super().__init__(config)
        labels, size = self.labels, config.hidden_size
        self.has_events = bool(labels.event_ids) or not labels.relation_ids
        # Joint training has one network; the pipeline variant one for each stage that needs it.
        stages = 3 if self.has_events and not config.joint else 1
        self.encoders = nn.ModuleList(Encoder(config, labels) for _ in range(stages))
        self.entities = EntityRecogniser(config, labels)
        self.parser = None
        if config.trees == "builtin":
            self.parser = DependencyHead(
                size, config.syntax_size, 1 + len(labels.dependency_labels)
            )
        if self.has_events:
            self.pairs = nn.ModuleList(PairEncoder(config, labels) for _ in range(min(stages, 2)))
            self.triggers = RareClassifier(size, len(labels.trigger_tags))
            self.roles = RareClassifier(config.pair_size, 1 + len(labels.role_ids))
            self.frames = FrameClassifier(config, labels)
        self.relations = RelationHead(config, labels) if labels.relation_ids else None
        self.post_init()

    @property
    def tasks(self) -> tuple[str, ...]:
        of_events = (EVENT_TASK, DETECTION_TASK) if self.has_events else ()
        return (*of_events, INTERACTION_TASK) if self.relations else of_events

    def parse(self, tokens: Tokens, gold: Tree | None) -> EventOutput:
        assert self.parser
        tree, loss = self.parser(self._readers[0](tokens).states, tokens.mask, gold)
        loss = None if loss is None else loss / len(tokens.lengths)
        return EventOutput(loss=loss, heads=tree.heads, dependency_labels=tree.labels)

    def predict(self, batch: Batch, request: Request) -> EventOutput:
        batch, reading, _ = self._read(batch)
        entities = self.entities(reading.states, batch, request)
        stages = self._encode(batch, reading, entities.rows)
        floor = request.min_score - SCORE_SLACK
        if self.has_events:
            output = self._events(batch, stages, entities, floor)
        else:
            output = EventOutput(mentions=entities.rows, mention_scores=entities.scores)
        if self.relations:
            pairs = entity_pairs(entities.rows, batch.schema_ids, batch.grammar)
            logits = self.relations(batch, stages[0], entities.rows, pairs)
            found = likeliest_relations(entities, pairs, logits, floor)
            output["relations"], output["relation_scores"] = found
        return output

    def batch_loss(self, batch: Batch, gold: Gold) -> Tensor:
        config = self.config
        batch, reading, syntax_loss = self._read(batch)
        loss = self.entities.loss(reading.states, batch, gold)
        stages = self._encode(batch, reading, gold.entities(batch.grammar))
        if self.has_events:
            loss = loss + self._event_loss(batch, stages, gold)
        if self.relations:
            pairs = entity_pairs(gold.mentions, batch.schema_ids, batch.grammar)
            logits = self.relations(batch, stages[0], gold.mentions, pairs)
            loss = loss + config.relation_weight * weighted_cross_entropy(
                logits, gold_classes(pairs, gold.relations), config.null_class_weight
            )
        return loss if syntax_loss is None else loss + config.syntax_weight * syntax_loss

    @property
    def _readers(self) -> list[Any]:
        return [encoder.reader for encoder in self.encoders]

    def _read(self, batch: Batch) -> tuple[Batch, Reading, Tensor | None]:
        """With builtin syntax, the batch gets the model's own trees; any that it had teach."""
        reading = self._readers[0](batch.tokens)
        if not self.parser:
            return batch, reading, None
        tree, loss = self.parser(reading.states, batch.tokens.mask, batch.tree)
        return batch._replace(tree=tree), reading, loss

    def _encode(self, batch: Batch, reading: Reading, entities: Tensor) -> list[Reading]:
        readings = [reading, *(reader(batch.tokens) for reader in self._readers[1:])]
        stages = zip(self.encoders, readings, strict=True)
        return [encoder(batch, own, entities) for encoder, own in stages]

    def _events(
        self, batch: Batch, stages: list[Reading], entities: Mentions, floor: float
    ) -> EventOutput:
        tag_logits = schema_tags_only(self.triggers(stages[0].states), batch)
        mentions = entities.followed_by(self._triggers(batch, tag_logits))
        pairs = candidate_pairs(mentions.rows, batch.schema_ids, batch.grammar)
        role_logits, vectors = self._role_logits(batch, stages, mentions.rows, pairs)
        links = choose_links(pairs, role_logits.softmax(1), self.config.role_floor)
        frames = candidate_frames(mentions.rows, links, batch.schema_ids, batch.grammar)

        # The heads' doubts are largely the same doubt, so their plain product would be too low.
        beliefs = support(mentions, links, frames, batch.grammar).sqrt()
        hopeful = (beliefs >= floor).nonzero()[:, 0]
        frames = frames.where(hopeful)
        scores = self.frames(vectors, links, frames).sigmoid()
        scores[:, 0] *= beliefs[hopeful]
        return EventOutput.of(mentions, links, frames, scores)

    def _event_loss(self, batch: Batch, stages: list[Reading], gold: Gold) -> Tensor:
        config, grammar, mentions = self.config, batch.grammar, gold.mentions
        tag_logits = schema_tags_only(self.triggers(stages[0].states), batch)
        trigger_loss = weighted_cross_entropy(
            tag_logits, gold.trigger_tags, config.null_class_weight
        )

        if config.joint:
            predicted = self._triggers(batch, tag_logits.detach())
            mentions = with_false_triggers(mentions, predicted.rows)
        pairs = candidate_pairs(mentions, batch.schema_ids, grammar)
        role_logits, vectors = self._role_logits(batch, stages, mentions, pairs)
        roles = gold_roles(pairs, gold.events, gold.arguments)
        role_loss = weighted_cross_entropy(role_logits, roles, config.null_class_weight)

        beliefs = functional.one_hot(roles, role_logits.shape[1]).float()
        if config.joint:
            beliefs = torch.where(roles[:, None] > 0, beliefs, role_logits.detach().softmax(1))
        links = choose_links(pairs, beliefs, config.role_floor)
        frames = candidate_frames(mentions, links, batch.schema_ids, grammar)
        facts = gold_frames(frames, links, gold.events, gold.arguments).float()
        is_event = facts[:, :1]
        modifier = is_event * config.modifier_weight
        null = (1 - is_event) * config.null_class_weight
        weights = torch.cat([is_event + null, modifier, modifier], 1)
        event_loss = functional.binary_cross_entropy_with_logits(
            self.frames(vectors, links, frames), facts, weights, reduction="sum"
        )
        return trigger_loss + config.role_weight * role_loss + config.event_weight * event_loss

    def _triggers(self, batch: Batch, tag_logits: Tensor) -> Mentions:
        floor = self.config.trigger_floor
        return decode_triggers(tag_logits.softmax(-1), batch.tokens.mask, batch.grammar, floor)

    def _role_logits(
        self, batch: Batch, stages: list[Reading], mentions: Tensor, pairs: Pairs
    ) -> tuple[Tensor, PairVectors]:
        """Each pair's role logits, and the vectors that the event stage reads."""
        vectors = [
            encoder(batch, stage, mentions, pairs.triggers, pairs.arguments)
            for encoder, stage in zip(self.pairs, stages[-len(self.pairs) :], strict=True)
        ]
        logits = self.roles(vectors[0].pairs).float()
        return logits.masked_fill(~pairs.allowed_roles, -torch.inf), vectors[-1]
