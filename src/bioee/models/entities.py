"""The entity recogniser, which lets an event model work from raw text."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.decoding.grammar import Grammar
from bioee.decoding.mentions import Mentions, candidate_spans, without_clashes
from bioee.features.labels import UNKNOWN, Labels
from bioee.layers.indexing import pair_up, span_keys
from bioee.layers.spans import SpanClassifier


class EntityRecogniser(nn.Module):
    """Classifies the spans between likely first and last tokens, so entities may overlap."""

    def __init__(self, input_size: int, size: int, labels: Labels, edge_floor: float) -> None:
        super().__init__()
        self.max_width, self.edge_floor = labels.max_entity_tokens, edge_floor
        classes = 1 + len(labels.entity_ids)
        self.spans = SpanClassifier(input_size, size, classes, self.max_width, len(labels.schemas))

    def loss(
        self, states: Tensor, mask: Tensor, entities: Tensor, schema_ids: Tensor, grammar: Grammar
    ) -> Tensor:
        edges = self.spans.edges(states).float()
        is_edge = torch.zeros_like(edges)
        is_edge[entities[:, 0], entities[:, 1], 0] = is_edge[entities[:, 0], entities[:, 2], 1] = 1
        spans = self._candidates(torch.maximum(edges.sigmoid(), is_edge), mask)

        span, entity = pair_up(span_keys(spans), span_keys(entities))
        classes = torch.zeros_like(spans[:, 0]).scatter_reduce(
            0, span, 1 + entities[entity, 3], "amax"
        )
        logits = self._logits(states, spans, schema_ids, grammar)
        loss = functional.cross_entropy(logits, classes, reduction="sum")
        return loss + functional.binary_cross_entropy_with_logits(
            edges[mask], is_edge[mask], reduction="sum"
        )

    def forward(
        self,
        states: Tensor,
        mask: Tensor,
        given: Tensor,
        finds_all_types: Tensor,
        schema_ids: Tensor,
        grammar: Grammar,
        threshold: float,
    ) -> Mentions:
        """The given entities, each with a type of the schema, followed by the found ones."""
        unknown = (given[:, 3] == UNKNOWN).nonzero()[:, 0]
        if len(unknown):
            given = given.clone()
            logits = self._logits(states, given[unknown], schema_ids, grammar)
            given[unknown, 3] = logits[:, 1:].argmax(1)

        spans = self._candidates(self.spans.edges(states).sigmoid(), mask)
        probabilities = self._logits(states, spans, schema_ids, grammar).softmax(1)
        probabilities[:, 0] = 0
        scores, classes = probabilities.max(1)
        types, sentences = classes - 1, spans[:, 0]
        wanted = (finds_all_types[sentences] > 0) | ~grammar.given_types[
            schema_ids[sentences], types
        ]
        found = Mentions(torch.cat([spans, types[:, None]], 1), scores)
        found = found.where(wanted & (classes > 0) & (scores >= threshold))
        return Mentions.certain(given).followed_by(
            without_clashes(found, given, schema_ids, grammar)
        )

    def _candidates(self, edge_probabilities: Tensor, mask: Tensor) -> Tensor:
        likely = (edge_probabilities >= self.edge_floor) & mask[..., None]
        return candidate_spans(likely[..., 0], likely[..., 1], self.max_width)

    def _logits(
        self, states: Tensor, spans: Tensor, schema_ids: Tensor, grammar: Grammar
    ) -> Tensor:
        logits = self.spans(states, spans, schema_ids).float()
        return logits.masked_fill(~grammar.entity_classes[schema_ids[spans[:, 0]]], -torch.inf)
