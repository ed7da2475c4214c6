"""`EegcnModel`: the layers put together, for training and for prediction."""

from typing import Any, NamedTuple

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
)
from bioee.decoding.grammar import Grammar
from bioee.decoding.mentions import Mentions, decode_triggers, overlapping
from bioee.decoding.nesting import SCORE_DIGITS
from bioee.decoding.output import EventOutput
from bioee.features.labels import IGNORED
from bioee.layers.graph import Tree
from bioee.layers.linear import RareClassifier
from bioee.layers.syntax import DependencyHead
from bioee.layers.words import WordVectorTable
from bioee.models.base import BioeeModel
from bioee.models.eegcn.configuration import EegcnConfig
from bioee.models.eegcn.encoder import Encoder, Encoding, Reading, Tokens
from bioee.models.eegcn.heads import FrameClassifier, PairEncoder, PairVectors
from bioee.models.entities import EntityRecogniser


class _Batch(NamedTuple):
    tokens: Tokens
    reading: Reading
    tree: Tree
    schema_ids: Tensor
    grammar: Grammar


class EegcnModel(BioeeModel):
    """Entities, triggers, roles and events, in one pass over each sentence.

    >>> model = AutoModel.from_pretrained("org/eegcn-mlee")
    >>> output = model(**model.processor("VEGF induces angiogenesis."))
    >>> [model.labels.mention_types[number] for number in output.mentions[:, 3]]
    ['Gene_or_gene_product', 'Blood_vessel_development', 'Positive_regulation']
    """

    config: EegcnConfig
    config_class = EegcnConfig
    tasks = ("biomedical-event-extraction",)

    def __init__(self, config: EegcnConfig) -> None:
        super().__init__(config)
        labels, size = self.labels, config.hidden_size
        self.word_vectors = WordVectorTable(config.vector_rows, config.vector_size)
        # Joint training has one network; the pipeline variant one for each stage that needs it.
        self.encoders = nn.ModuleList(
            Encoder(config, labels) for _ in range(1 if config.joint else 3)
        )
        self.pairs = nn.ModuleList(
            PairEncoder(config, labels) for _ in range(1 if config.joint else 2)
        )
        self.entities = EntityRecogniser(size, config.span_size, labels, config.span_edge_floor)
        self.parser = None
        if config.syntax == "builtin" and config.graph_layers:
            self.parser = DependencyHead(
                size, config.syntax_size, 1 + len(labels.dependency_labels)
            )
        self.triggers = RareClassifier(size, len(labels.trigger_tags))
        self.roles = RareClassifier(config.pair_size, 1 + len(labels.role_ids))
        self.frames = FrameClassifier(config, labels)
        self.post_init()

    def forward(
        self,
        input_ids: Tensor,
        lengths: Tensor,
        vector_rows: Tensor,
        vector_offsets: Tensor,
        characters: Tensor,
        character_offsets: Tensor,
        heads: Tensor | None = None,
        dependency_labels: Tensor | None = None,
        schema_ids: Tensor | None = None,
        finds_all_types: Tensor | None = None,
        mentions: Tensor | None = None,
        trigger_tags: Tensor | None = None,
        events: Tensor | None = None,
        arguments: Tensor | None = None,
        entity_threshold: float | None = None,
        min_score: float = 0.0,
    ) -> EventOutput:
        """Predict or, given `trigger_tags`, `events` and `arguments`, return the loss.

        Args:
            input_ids: `[B, T]`, positions among the batch's distinct words.
            vector_rows, characters: those words' rows and character windows, end to end.
            heads, dependency_labels: `[B, T]`. They feed the graph layers or teach the parser.
            schema_ids: `[B]`. Without it, the batch is only parsed.
            finds_all_types: `[B]`, 0 where only entity types that are never given are sought.
            mentions: rows of (sentence, first, last, type): the given entities, or all gold ones.
            entity_threshold: by default, that of the first sentence's schema.
            min_score: frames that cannot reach it are left out.
        """
        mask = torch.arange(input_ids.shape[1], device=lengths.device) < lengths[:, None]
        vectors = self.word_vectors(vector_rows, vector_offsets)
        tokens = Tokens(input_ids, lengths, mask, vectors, characters, character_offsets)
        reading = self.readers[0](tokens)

        supplied = (
            None if heads is None or dependency_labels is None else Tree(heads, dependency_labels)
        )
        tree, syntax_loss = supplied or Tree(*[torch.zeros_like(input_ids)] * 2), None
        if self.parser:
            tree, syntax_loss = self.parser(reading.states, mask, supplied)
        if schema_ids is None or mentions is None:
            loss = None if syntax_loss is None else syntax_loss / len(lengths)
            return EventOutput(loss=loss, heads=tree.heads, dependency_labels=tree.labels)

        batch = _Batch(tokens, reading, tree, schema_ids, self.grammar(lengths.device))
        if trigger_tags is not None and events is not None and arguments is not None:
            loss = self._loss(batch, mentions, trigger_tags, events, arguments)
            if syntax_loss is not None:
                loss = loss + self.config.syntax_weight * syntax_loss
            return EventOutput(loss=loss / len(lengths))
        if entity_threshold is None:
            entity_threshold = self.thresholds(list(self.labels.schemas)[schema_ids[0]]).entity
        entities = self.entities(
            reading.states,
            mask,
            mentions,
            finds_all_types,
            schema_ids,
            batch.grammar,
            entity_threshold,
        )
        return self._predict(batch, entities, min_score)

    @property
    def readers(self) -> list[Any]:
        return [encoder.reader for encoder in self.encoders]

    def labelled_rows(self) -> dict[str, list]:
        labels = self.labels
        types = [
            (name, number in labels.event_ids.values())
            for number, name in enumerate(labels.mention_types)
        ]
        dependencies, roles = ["", *labels.dependency_labels], ["", *labels.role_ids]
        return {
            "entity_tag_embeddings.": [(name, part) for name in types for part in "BI"],
            "type_embeddings.": types,
            "schema_embeddings.": list(labels.schemas),
            "label_vectors": dependencies,
            "path.arcs_": dependencies,
            "parser.label.": dependencies,
            "spans.schema.": list(labels.schemas),
            "spans.width.": list(range(labels.max_entity_tokens)),
            "spans.output.": ["", *labels.entity_ids],
            "triggers.": list(labels.tag_ids),
            "roles.": roles,
            "role_embeddings.": roles,
        }

    def _predict(self, batch: _Batch, entities: Mentions, min_score: float) -> EventOutput:
        encodings = self._encode(batch, entities.rows)
        triggers = self._triggers(batch, self._tag_logits(batch, encodings[0].states))
        mentions = entities.followed_by(triggers)
        pairs = candidate_pairs(mentions.rows, batch.schema_ids, batch.grammar)
        role_logits, vectors = self._role_logits(batch, encodings, mentions.rows, pairs)
        links = choose_links(pairs, role_logits.softmax(1), self.config.role_floor)
        frames = candidate_frames(mentions.rows, links, batch.schema_ids, batch.grammar)

        entity_scores = functional.pad(entities.scores, (0, len(triggers.rows)), value=1)
        support = frames.gather(links.scores * entity_scores[links.arguments], 1).prod(1)
        # The heads' doubts are largely the same doubt, so their plain product would be too low.
        support = (mentions.scores[frames.triggers] * support).sqrt()
        hopeful = (support >= min_score - 10**-SCORE_DIGITS).nonzero()[:, 0]
        frames = frames.where(hopeful)
        scores = self.frames(vectors, links, frames).sigmoid()
        scores[:, 0] *= support[hopeful]
        return EventOutput.of(mentions, links, frames, scores)

    def _loss(
        self,
        batch: _Batch,
        mentions: Tensor,
        trigger_tags: Tensor,
        events: Tensor,
        arguments: Tensor,
    ) -> Tensor:
        config, grammar, mask = self.config, batch.grammar, batch.tokens.mask
        entities = mentions[mentions[:, 3] < grammar.first_event_type]
        entity_loss = self.entities.loss(
            batch.reading.states, mask, entities, batch.schema_ids, grammar
        )
        encodings = self._encode(batch, entities)
        tag_logits = self._tag_logits(batch, encodings[0].states)
        trigger_loss = self._cross_entropy(tag_logits.flatten(0, 1), trigger_tags.flatten())

        if (
            config.joint
        ):  # the later heads also meet the earlier ones' mistakes, as they will in use
            predicted = self._triggers(batch, tag_logits.detach()).rows
            found, gold = overlapping(predicted, mentions)
            is_false = torch.ones_like(predicted[:, 0], dtype=torch.bool)
            is_false[found[predicted[found, 3] == mentions[gold, 3]]] = False
            mentions = torch.cat([mentions, predicted[is_false]])
        pairs = candidate_pairs(mentions, batch.schema_ids, grammar)
        role_logits, vectors = self._role_logits(batch, encodings, mentions, pairs)
        roles = gold_roles(pairs, events, arguments)
        role_loss = self._cross_entropy(role_logits, roles)

        beliefs = functional.one_hot(roles, role_logits.shape[1]).float()
        if config.joint:
            beliefs = torch.where(roles[:, None] > 0, beliefs, role_logits.detach().softmax(1))
        links = choose_links(pairs, beliefs, config.role_floor)
        frames = candidate_frames(mentions, links, batch.schema_ids, grammar)
        facts = gold_frames(frames, links, events, arguments).float()
        is_event = facts[:, :1]
        modifier = is_event * config.modifier_weight
        null = (1 - is_event) * config.null_class_weight
        weights = torch.cat([is_event + null, modifier, modifier], 1)
        event_loss = functional.binary_cross_entropy_with_logits(
            self.frames(vectors, links, frames), facts, weights, reduction="sum"
        )
        return (
            trigger_loss
            + config.role_weight * role_loss
            + config.event_weight * event_loss
            + config.entity_weight * entity_loss
        )

    def _encode(self, batch: _Batch, entities: Tensor) -> list[Encoding]:
        # A gold entity of a type that is never given would give its event away.
        visible = entities[
            batch.grammar.given_types[batch.schema_ids[entities[:, 0]], entities[:, 3]]
        ]
        readings = [batch.reading, *(reader(batch.tokens) for reader in self.readers[1:])]
        return [
            encoder(batch.tokens, reading, visible, batch.tree, batch.schema_ids)
            for encoder, reading in zip(self.encoders, readings, strict=True)
        ]

    def _tag_logits(self, batch: _Batch, states: Tensor) -> Tensor:
        foreign = ~batch.grammar.tags[batch.schema_ids][:, None]
        return self.triggers(states).float() + torch.where(foreign, -torch.inf, 0)

    def _triggers(self, batch: _Batch, tag_logits: Tensor) -> Mentions:
        floor = self.config.trigger_floor
        return decode_triggers(tag_logits.softmax(-1), batch.tokens.mask, batch.grammar, floor)

    def _role_logits(
        self, batch: _Batch, encodings: list[Encoding], mentions: Tensor, pairs: Pairs
    ) -> tuple[Tensor, PairVectors]:
        """Each pair's role logits, and the vectors that the event stage reads."""
        vectors = [
            encoder(stage.states, stage.words, batch.tokens.mask, batch.tree, mentions, pairs)
            for encoder, stage in zip(self.pairs, encodings[-len(self.pairs) :], strict=True)
        ]
        logits = self.roles(vectors[0].pairs).float()
        return logits.masked_fill(~pairs.allowed_roles, -torch.inf), vectors[-1]

    def _cross_entropy(self, logits: Tensor, classes: Tensor) -> Tensor:
        weights = logits.new_ones(logits.shape[1])
        weights[0] = self.config.null_class_weight
        return functional.cross_entropy(
            logits, classes, weights, ignore_index=IGNORED, reduction="sum"
        )
