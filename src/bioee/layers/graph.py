"""Edge-enhanced graph convolution, without the edge tensor."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from bioee.layers.indexing import gather_tokens


class Tree(NamedTuple):
    heads: Tensor  # [B, T]; the root is its own head
    labels: Tensor  # [B, T], of the edge to the head


class Edges(NamedTuple):
    """The tensor `E_ij = S_ij + r_i + c_j` as its factors. `S` is zero off the tree."""

    by_label: Tensor  # [labels, p]
    rows: Tensor | None = None  # [B, T, p]
    columns: Tensor | None = None


class NodeUpdate(nn.Module):
    """`H' = relu(mean_c(E[:, :, c] H W))`, in time linear in the length of the sentence."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.filter = nn.Linear(size, size, bias=False)

    def forward(self, nodes: Tensor, edges: Edges, tree: Tree, mask: Tensor) -> Tensor:
        sentences, length, size = nodes.shape
        positions = torch.arange(length, device=nodes.device)
        weights = edges.by_label.mean(-1).to(nodes.dtype)[tree.labels] * mask
        summed = gather_tokens(nodes, tree.heads) * weights[..., None]
        upward = nodes * (weights * (tree.heads != positions))[..., None]  # the root's loop: once
        origins = torch.arange(sentences, device=nodes.device)[:, None] * length
        summed = summed.view(-1, size).index_add_(
            0, (tree.heads + origins).flatten(), upward.reshape(-1, size)
        )
        summed = summed.view(nodes.shape)
        if edges.rows is not None and edges.columns is not None:
            ones = mask.to(nodes.dtype)
            totals = torch.stack([ones, edges.columns.mean(-1) * ones], dim=1) @ nodes
            summed = summed + torch.stack([edges.rows.mean(-1), ones], dim=2) @ totals
        return self.filter(summed).relu()


class EdgeUpdate(nn.Module):
    """`E'_ij = U_e E_ij + scale (U_i h_i + U_j h_j + b)`, which keeps the factored form."""

    def __init__(self, size: int, channels: int) -> None:
        super().__init__()
        self.from_edge = nn.Linear(channels, channels, bias=False)
        self.from_row = nn.Linear(size, channels)
        self.from_column = nn.Linear(size, channels, bias=False)

    def forward(self, nodes: Tensor, edges: Edges, scale: Tensor | float) -> Edges:
        rows, columns = self.from_row(nodes) * scale, self.from_column(nodes) * scale
        if edges.rows is not None and edges.columns is not None:
            rows = rows + self.from_edge(edges.rows)
            columns = columns + self.from_edge(edges.columns)
        return Edges(self.from_edge(edges.by_label), rows, columns)


class EdgeEnhancedGCN(nn.Module):
    """Graph layers over an undirected, labelled tree: `[B, T, d]` to each layer's `[B, T, d]`.

    From the second layer on, every pair of tokens has an edge. With `average`, those edges are
    divided by the sentence's length, so that long sentences do not swamp the tree.
    """

    def __init__(self, size: int, labels: int, channels: int, layers: int, average: bool) -> None:
        super().__init__()
        self.average = average
        self.label_vectors = nn.Parameter(torch.empty(labels, channels))
        self.node_updates = nn.ModuleList(NodeUpdate(size) for _ in range(layers))
        self.edge_updates = nn.ModuleList(EdgeUpdate(size, channels) for _ in range(layers - 1))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        # Only an edge's mean weighs a neighbour, so the mean must not start at zero.
        nn.init.normal_(self.label_vectors, mean=0.5, std=0.5)

    def forward(self, nodes: Tensor, tree: Tree, mask: Tensor) -> list[Tensor]:
        scale = 1 / mask.sum(1).to(nodes.dtype)[:, None, None] if self.average else 1.0
        edges = Edges(self.label_vectors)
        outputs = [self.node_updates[0](nodes, edges, tree, mask)]
        for edge_update, node_update in zip(self.edge_updates, self.node_updates[1:], strict=True):
            edges = edge_update(outputs[-1], edges, scale)
            outputs.append(node_update(outputs[-1], edges, tree, mask))
        return outputs
