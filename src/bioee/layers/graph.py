"""Edge-enhanced graph convolution, without the edge tensor."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from bioee.layers.linear import Linear


class Tree(NamedTuple):
    heads: Tensor  # [B, T]; the root is its own head
    labels: Tensor  # [B, T], of the edge to the head


class Edges(NamedTuple):
    """The tensor `E_ij = S_ij + r_i + c_j` as its factors. `S` is zero off the tree."""

    by_label: Tensor  # [labels, p]
    rows: Tensor | None = None  # [B, T, p]
    columns: Tensor | None = None


class NodeUpdate(nn.Module):
    """`H' = relu(mean_c(E[:, :, c] H W))`, which is `relu((mean_c E) H W)`."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.filter = Linear(size, size, bias=False)

    def forward(self, nodes: Tensor, edges: Edges, tree: Tree, mask: Tensor) -> Tensor:
        weights = edges.by_label.mean(-1).to(nodes.dtype)[tree.labels] * mask
        is_root = tree.heads == torch.arange(nodes.shape[1], device=nodes.device)
        weights = torch.where(is_root, weights / 2, weights)  # its loop is its own reverse
        arcs = nodes.new_zeros(*mask.shape, mask.shape[1])
        arcs = arcs.scatter_(2, tree.heads[..., None], weights[..., None])
        adjacency = arcs + arcs.mT
        if edges.rows is not None and edges.columns is not None:
            everywhere = edges.rows.mean(-1)[:, :, None] + edges.columns.mean(-1)[:, None]
            adjacency = adjacency + everywhere * mask[:, None]
        return self.filter(adjacency @ nodes, "relu")


class EdgeUpdate(nn.Module):
    """`E'_ij = U_e E_ij + scale (U_i h_i + U_j h_j + b)`, which keeps the factored form."""

    def __init__(self, size: int, channels: int) -> None:
        super().__init__()
        self.from_edge = Linear(channels, channels, bias=False)
        self.from_row = Linear(size, channels)
        self.from_column = Linear(size, channels, bias=False)

    def forward(self, nodes: Tensor, edges: Edges, scale: Tensor | float, is_last: bool) -> Edges:
        row, column = self.from_row, self.from_column
        maps = [self.from_edge.weight, row.weight, column.weight, row.bias]
        if is_last:  # only the mean of its channels is ever read
            maps = [weight.mean(0, keepdim=True) for weight in maps]
        from_edge, from_row, from_column, bias = maps
        rows, columns = (nodes @ from_row.T + bias) * scale, nodes @ from_column.T * scale
        if edges.rows is not None and edges.columns is not None:
            rows, columns = rows + edges.rows @ from_edge.T, columns + edges.columns @ from_edge.T
        return Edges(edges.by_label @ from_edge.T, rows, columns)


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
            edges = edge_update(outputs[-1], edges, scale, edge_update is self.edge_updates[-1])
            outputs.append(node_update(outputs[-1], edges, tree, mask))
        return outputs
