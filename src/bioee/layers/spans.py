"""Vectors and type scores for stretches of tokens."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.activation import gelu
from bioee.layers.indexing import span_tokens
from bioee.layers.linear import Linear, RareClassifier


def span_means(states: Tensor, spans: Tensor) -> Tensor:
    """Each span's mean: `[B, T, d]` and rows of (sentence, first, last) to `[rows, d]`."""
    widths = spans[:, 2] - spans[:, 1] + 1
    *_, tokens = span_tokens(spans, states.shape[1])
    return functional.embedding_bag(
        tokens, states.flatten(0, 1), widths.cumsum(0) - widths, mode="mean"
    )


class SpanClassifier(nn.Module):
    """`W gelu(A h_first + B h_last + C mean(h) + width + schema)`, for spans that may overlap.

    `edges` scores each token as a first and as a last token, so that few spans need scoring.
    """

    def __init__(
        self, input_size: int, size: int, classes: int, max_width: int, schemas: int
    ) -> None:
        super().__init__()
        self.edges = Linear(input_size, 2)
        self.hidden = Linear(3 * input_size, size)
        self.width = nn.Embedding(max_width, size)
        self.schema = nn.Embedding(schemas, size)
        self.output = RareClassifier(size, classes)

    def forward(self, states: Tensor, spans: Tensor, schema_ids: Tensor) -> Tensor:
        sentences, firsts, lasts = spans[:, 0], spans[:, 1], spans[:, 2]
        tokens, origins = states.flatten(0, 1), sentences * states.shape[1]
        ends = [tokens.index_select(0, origins + token) for token in (firsts, lasts)]
        hidden = self.hidden(torch.cat([*ends, span_means(states, spans)], dim=-1))
        hidden = hidden + self.width((lasts - firsts).clamp(max=self.width.num_embeddings - 1))
        return self.output(gelu(hidden + self.schema(schema_ids[sentences])))
