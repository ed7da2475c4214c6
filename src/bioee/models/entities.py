"""The entity recogniser, which lets a model work from raw text."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.decoding.mentions import Mentions, candidate_spans, without_clashes
from bioee.features.labels import UNKNOWN, Labels
from bioee.layers.indexing import pair_up, span_keys
from bioee.layers.spans import SpanClassifier
from bioee.models.batch import Batch, Gold, Request
from bioee.models.reader import ReaderConfig


class EntityRecogniser(nn.Module):
    """Classifies the spans between likely first and last tokens, so entities may overlap."""

    def __init__(self, config: ReaderConfig, labels: Labels) -> None:
        super().__init__()
        self.max_width, self.edge_floor = labels.max_entity_tokens, config.span_edge_floor
        self.loss_weight, classes = config.entity_weight, 1 + len(labels.entity_ids)
        self.spans = SpanClassifier(
            config.hidden_size, config.span_size, classes, self.max_width, len(labels.schemas)
        )

    def loss(self, states: Tensor, batch: Batch, gold: Gold) -> Tensor:
        entities, mask = gold.entities(batch.grammar), batch.tokens.mask
        edges = self.spans.edges(states).float()
        is_edge = torch.zeros_like(edges)
        is_edge[entities[:, 0], entities[:, 1], 0] = is_edge[entities[:, 0], entities[:, 2], 1] = 1
        spans = self._candidates(torch.maximum(edges.sigmoid(), is_edge), mask)

        span, entity = pair_up(span_keys(spans), span_keys(entities))
        classes = torch.zeros_like(spans[:, 0]).scatter_reduce(
            0, span, 1 + entities[entity, 3], "amax"
        )
        loss = functional.cross_entropy(
            self._logits(states, spans, batch), classes, reduction="sum"
        )
        loss = loss + functional.binary_cross_entropy_with_logits(
            edges[mask], is_edge[mask], reduction="sum"
        )
        return self.loss_weight * loss

    def forward(self, states: Tensor, batch: Batch, request: Request) -> Mentions:
        """The given entities, each with a type of the schema, followed by the found ones."""
        given = request.given
        unknown = (given[:, 3] == UNKNOWN).nonzero()[:, 0]
        if len(unknown):
            given = given.clone()
            given[unknown, 3] = self._logits(states, given[unknown], batch)[:, 1:].argmax(1)

        spans = self._candidates(self.spans.edges(states).sigmoid(), batch.tokens.mask)
        probabilities = self._logits(states, spans, batch).softmax(1)
        probabilities[:, 0] = 0
        scores, classes = probabilities.max(1)
        found = Mentions(torch.cat([spans, classes[:, None] - 1], 1), scores)
        return beside_given(found.where(classes > 0), batch, request._replace(given=given))

    def _candidates(self, edge_probabilities: Tensor, mask: Tensor) -> Tensor:
        likely = (edge_probabilities >= self.edge_floor) & mask[..., None]
        return candidate_spans(likely[..., 0], likely[..., 1], self.max_width)

    def _logits(self, states: Tensor, spans: Tensor, batch: Batch) -> Tensor:
        logits = self.spans(states, spans, batch.schema_ids).float()
        is_class = batch.grammar.entity_classes[batch.schema_ids[spans[:, 0]]]
        return logits.masked_fill(~is_class, -torch.inf)


def beside_given(found: Mentions, batch: Batch, request: Request) -> Mentions:
    """The given entities, then those found ones that are asked for, likely and not in the way."""
    sentences, types = found.rows[:, 0], found.rows[:, 3]
    is_never_given = ~batch.grammar.given_types[batch.schema_ids[sentences], types]
    wanted = (request.finds_all_types[sentences] > 0) | is_never_given
    found = found.where(wanted & (found.scores >= request.entity_threshold))
    return Mentions.certain(request.given).followed_by(
        without_clashes(found, request.given, batch.schema_ids, batch.grammar)
    )
