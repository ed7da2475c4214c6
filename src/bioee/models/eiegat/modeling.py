"""`EiegatModel`: triggers from attention along the dependency tree."""

import torch
from torch import Tensor, nn

from bioee.decoding.mentions import decode_triggers
from bioee.decoding.output import EventOutput
from bioee.features.labels import WORD_CLASSES
from bioee.layers.graph_attention import Arcs, GraphAttention
from bioee.layers.linear import RareClassifier
from bioee.layers.recurrent import BiRNN, SharedDropout
from bioee.models.base import BioeeModel
from bioee.models.batch import Batch, Gold, Request
from bioee.models.eiegat.configuration import CELLS, EiegatConfig
from bioee.models.entities import EntityRecogniser
from bioee.models.reader import EntityMarker, Reading
from bioee.models.triggers import ModifierHead, schema_tags_only, weighted_cross_entropy
from bioee.tasks import DETECTION_TASK


class EiegatModel(BioeeModel):
    """A BiGRU, graph attention with edge vectors, and a softmax for each word.

    With `output_attentions=True`, `attentions[layer][b, i, j]` is token `i`'s weight on token `j`.
    """

    config: EiegatConfig
    config_class = EiegatConfig
    tasks = (DETECTION_TASK,)

    def __init__(self, config: EiegatConfig) -> None:
        super().__init__(config)
        labels, size = self.labels, config.hidden_size
        self.words = EntityMarker(config, labels)
        self.entities = EntityRecogniser(config, labels)
        self.word_classes = nn.Embedding(len(WORD_CLASSES), config.word_size)
        self.recurrent = BiRNN(config.word_size, size, CELLS[config.cell])
        dependencies = 1 + len(labels.dependency_labels)
        self.graph = nn.ModuleList(
            GraphAttention(size, dependencies, config.edge_size, config.graph_attention)
            for _ in range(config.graph_layers)
        )
        self.dropout = SharedDropout(config.dropout)
        self.triggers = RareClassifier(size + config.word_size, len(labels.trigger_tags))
        self.modifiers = ModifierHead(size + config.word_size)
        self.post_init()

    def predict(self, batch: Batch, request: Request) -> EventOutput:
        mask = batch.tokens.mask
        reading = self.words.reader(batch.tokens)
        entities = self.entities(reading.states, batch, request)
        states, arcs, weights = self._encode(batch, reading, entities.rows)
        probabilities = schema_tags_only(self.triggers(states), batch).softmax(-1)
        triggers = decode_triggers(probabilities, mask, batch.grammar, self.config.trigger_floor)
        mentions = entities.followed_by(triggers)
        no_slots = triggers.rows[:, :0]
        matrices = (_as_matrix(arcs, layer, mask) for layer in weights)
        return EventOutput(
            mentions=mentions.rows,
            mention_scores=mentions.scores,
            frame_triggers=torch.arange(len(entities.rows), len(mentions.rows), device=mask.device),
            frame_arguments=no_slots,
            frame_roles=no_slots,
            frame_scores=self.modifiers.frame_scores(states, triggers.rows, triggers.scores),
            attentions=tuple(matrices) if request.output_attentions else None,
        )

    def batch_loss(self, batch: Batch, gold: Gold) -> Tensor:
        reading = self.words.reader(batch.tokens)
        states, *_ = self._encode(batch, reading, gold.entities(batch.grammar))
        logits = schema_tags_only(self.triggers(states), batch)
        return (
            weighted_cross_entropy(logits, gold.trigger_tags, 1 / self.config.event_class_weight)
            + self.modifiers.loss(states, gold)
            + self.entities.loss(reading.states, batch, gold)
        )

    def _encode(
        self, batch: Batch, reading: Reading, entities: Tensor
    ) -> tuple[Tensor, Arcs, list[Tensor]]:
        """The states that are classified, the arcs, and each layer's weights on those."""
        assert batch.tree
        config, tokens = self.config, batch.tokens
        words, in_context = self.words.mark(batch, reading, entities)
        states = self.recurrent(in_context + self.word_classes(batch.word_classes), tokens.lengths)
        arcs, weights = (
            Arcs.of(batch.tree, tokens.mask, config.reverse_edges, config.self_loops),
            [],
        )
        for layer in self.graph:
            nodes, own_weights = layer(self.dropout(states).flatten(0, 1), arcs)
            states = nodes.view(states.shape)
            weights.append(own_weights)
        return torch.cat([states, words], -1), arcs, weights


def _as_matrix(arcs: Arcs, weights: Tensor, mask: Tensor) -> Tensor:
    sentences, length = mask.shape
    matrix = weights.new_zeros(sentences * length, length)
    matrix[arcs.readers, arcs.sources % length] = weights
    return matrix.view(sentences, length, length)
