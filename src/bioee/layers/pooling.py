"""One vector for a sequence, or for a pair of mentions in a sentence, by attention."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.indexing import distance_buckets, in_chunks
from bioee.layers.linear import Linear

_BUCKETS = 12
_MOST_CELLS = 200_000  # pairs times tokens at once; a long list of names has millions


class AttentionPooling(nn.Module):
    """`sum_i softmax(v . tanh(h_i)) h_i` over real tokens: `[B, T, d]` to `[B, d]`."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.score = Linear(size, 1, bias=False)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        scores = self.score(states.tanh()).masked_fill(~mask[..., None], -torch.inf)
        return (scores.softmax(1).mT.to(states.dtype) @ states)[:, 0]


class PairAttention(nn.Module):
    """`z = sum_i softmax(v . u_i) h_i`, where `u_i = tanh(W_H [h_i; p1_i; p2_i] + W_E q)`.

    `q` describes a pair of mentions, and `p1`, `p2` are token `i`'s distances from them. `W_H` is
    applied to each token and each distance once, not once for each pair. Each of `heads` has its
    own `v` and pools its share of the features.
    """

    def __init__(self, state_size: int, query_size: int, size: int, heads: int = 1) -> None:
        super().__init__()
        self.from_state = Linear(state_size, size)
        self.from_query = Linear(query_size, size, bias=False)
        self.from_first = nn.Embedding(2 * _BUCKETS + 1, size)
        self.from_second = nn.Embedding(2 * _BUCKETS + 1, size)
        self.score = Linear(size, heads, bias=False)

    def forward(
        self, states: Tensor, mask: Tensor, firsts: Tensor, seconds: Tensor, queries: Tensor
    ) -> Tensor:
        """`firsts` and `seconds` are rows of (sentence, first, last, ...). To `[pairs, d]`."""
        keys, length = self.from_state(states), states.shape[1]
        positions = torch.arange(length, device=states.device)
        shares = states.flatten(0, 1).float().chunk(self.score.out_features, 1)

        def distances(spans: Tensor) -> Tensor:
            offsets = positions - positions.clamp(spans[:, 1:2], spans[:, 2:3])
            return distance_buckets(offsets, _BUCKETS)

        def pool(firsts: Tensor, seconds: Tensor, queries: Tensor) -> Tensor:
            sentences = firsts[:, 0]
            hidden = keys.index_select(0, sentences) + queries[:, None]
            hidden = hidden + self.from_first(distances(firsts))
            hidden = hidden + self.from_second(distances(seconds))
            scores = self.score(hidden.tanh()).float()
            weights = scores.masked_fill(~mask[sentences, :, None], -torch.inf).softmax(1)
            tokens = sentences[:, None] * length + positions
            pooled = [
                functional.embedding_bag(tokens, share, mode="sum", per_sample_weights=weight)
                for share, weight in zip(shares, weights.permute(2, 0, 1).contiguous(), strict=True)
            ]
            return torch.cat(pooled, 1).to(queries.dtype)

        return in_chunks(pool, _MOST_CELLS // length, firsts, seconds, self.from_query(queries))
