"""Attention along the edges of a dependency tree."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.graph import Tree
from bioee.layers.indexing import distance_buckets
from bioee.layers.linear import Linear

_BUCKETS = 8


class Arcs(NamedTuple):
    """Token `readers[k]` attends to token `sources[k]`; tokens are numbered through the batch."""

    readers: Tensor
    sources: Tensor
    labels: Tensor  # 3 * dependency label + (0 to a dependent, 1 to the head, 2 to itself)

    @classmethod
    def of(cls, tree: Tree, mask: Tensor, reverse: bool, loops: bool) -> "Arcs":
        """From each head to its dependents and, if asked, back again and to each token itself."""
        tokens = mask.flatten().nonzero()[:, 0]
        heads = tree.heads.flatten()[tokens] + tokens - tokens % mask.shape[1]
        labels, has_head = 3 * tree.labels.flatten()[tokens], heads != tokens
        kinds = [(heads[has_head], tokens[has_head], labels[has_head])]
        if reverse:
            kinds.append((tokens[has_head], heads[has_head], labels[has_head] + 1))
        if loops:
            kinds.append((tokens, tokens, labels + 2))
        return cls(*map(torch.cat, zip(*kinds, strict=True)))


class GraphAttention(nn.Module):
    """`h_i' = h_i + elu(sum_j alpha_ij W h_j)` over token `i`'s arcs, on `[tokens, d]`.

    `alpha_ij = softmax_j(leaky_relu(a . [W h_i; W h_j; e_ij]))`, and the edge vector is
    `e_ij = tanh(W_u [h_i; h_j; label; distance])`. Without `attends`, all of a token's arcs weigh
    the same, which is plain convolution. With an `edge_size` of 0 there are no edge vectors.
    """

    def __init__(self, size: int, labels: int, edge_size: int, attends: bool) -> None:
        super().__init__()
        self.filter = Linear(size, size, bias=False)
        self.edges = EdgeVectors(size, labels, edge_size) if edge_size else None
        self.from_edge = Linear(edge_size, size, bias=False) if edge_size else None
        self.score = Linear(2 * size + edge_size, 1, bias=False) if attends else None

    def forward(self, nodes: Tensor, arcs: Arcs) -> tuple[Tensor, Tensor]:
        """The new states, and each arc's weight."""
        filtered = self.filter(nodes)
        messages = filtered.index_select(0, arcs.sources)
        evidence = [filtered.index_select(0, arcs.readers), messages]
        if self.edges and self.from_edge:
            evidence.append(self.edges(nodes, arcs))
            messages = messages + self.from_edge(evidence[-1])
        scores = torch.zeros_like(messages[:, 0]).float()
        if self.score:
            scores = functional.leaky_relu(self.score(torch.cat(evidence, 1))[:, 0].float(), 0.2)
        weights = _softmax_within(scores, arcs.readers, len(nodes))
        gathered = torch.zeros_like(filtered).index_add(
            0, arcs.readers, (weights[:, None] * messages).to(filtered.dtype)
        )
        return nodes + functional.elu(gathered), weights


class EdgeVectors(nn.Module):
    def __init__(self, size: int, labels: int, edge_size: int) -> None:
        super().__init__()
        self.ends = Linear(size, 2 * edge_size)
        self.arc_labels = nn.Embedding(3 * labels, edge_size)
        self.distances = nn.Embedding(2 * _BUCKETS + 1, edge_size)

    def forward(self, nodes: Tensor, arcs: Arcs) -> Tensor:
        as_reader, as_source = self.ends(nodes).chunk(2, 1)
        distances = self.distances(distance_buckets(arcs.sources - arcs.readers, _BUCKETS))
        ends = as_reader.index_select(0, arcs.readers) + as_source.index_select(0, arcs.sources)
        return (ends + self.arc_labels(arcs.labels) + distances).tanh()


def _softmax_within(scores: Tensor, groups: Tensor, count: int) -> Tensor:
    tops = scores.new_zeros(count).scatter_reduce(
        0, groups, scores.detach(), "amax", include_self=False
    )
    weights = (scores - tops[groups]).exp()
    return weights / weights.new_zeros(count).index_add(0, groups, weights)[groups]
