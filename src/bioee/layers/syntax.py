"""A light dependency parser, and paths in its trees."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.graph import Tree
from bioee.layers.indexing import bag_sums, gather_tokens
from bioee.layers.linear import Linear

_FARTHEST_ARC = 24
_GENERATIONS = 5


class DependencyHead(nn.Module):
    """Each token's head, `argmax_j d_i . h_j + b_{j-i}`, and the label of that arc.

    Heads are chosen one by one, so a rare cycle is possible; the graph layers do not mind.
    """

    def __init__(self, input_size: int, size: int, labels: int) -> None:
        super().__init__()
        self.as_dependent = Linear(input_size, size)
        self.as_head = Linear(input_size, size)
        self.arc = Linear(size, size)
        self.distance = nn.Embedding(2 * _FARTHEST_ARC + 1, 1)
        self.label = Linear(2 * size, labels)

    def forward(
        self, states: Tensor, mask: Tensor, gold: Tree | None
    ) -> tuple[Tree, Tensor | None]:
        """The predicted tree and, given the right one, the summed loss."""
        dependents, heads = self.as_dependent(states, "relu"), self.as_head(states, "relu")
        positions = torch.arange(states.shape[1], device=states.device)
        distances = (positions - positions[:, None]).clamp(-_FARTHEST_ARC, _FARTHEST_ARC)
        arcs = (self.arc(dependents) @ heads.mT).float()
        arcs += self.distance(distances + _FARTHEST_ARC)[..., 0]
        arcs += torch.where(mask, 0, -torch.inf)[:, None]

        def label_logits(chosen: Tensor) -> Tensor:
            return self.label(torch.cat([dependents, gather_tokens(heads, chosen)], dim=-1))

        with torch.no_grad():
            best = arcs.max(-1).indices
            tree = Tree(best, label_logits(best).max(-1).indices)
        if gold is None:
            return tree, None
        loss = functional.cross_entropy(arcs[mask], gold.heads[mask], reduction="sum")
        logits = label_logits(gold.heads)[mask].float()
        return tree, loss + functional.cross_entropy(logits, gold.labels[mask], reduction="sum")


class PathEncoder(nn.Module):
    """The path between two tokens: its shape, and the arcs and words on it, to `[pairs, size]`.

    A path is followed for four steps up and four down; a longer one has only a shape.
    """

    def __init__(self, word_size: int, labels: int, size: int) -> None:
        super().__init__()
        self.shape = nn.Embedding(_GENERATIONS**2 + 1, size)
        self.arcs_up = nn.Embedding(labels, size)
        self.arcs_down = nn.Embedding(labels, size)
        self.words = Linear(word_size, size, bias=False)

    def forward(
        self, words: Tensor, tree: Tree, sentences: Tensor, sources: Tensor, targets: Tensor
    ) -> Tensor:
        length, steps = words.shape[1], torch.arange(_GENERATIONS, device=words.device)
        origins = torch.arange(len(words), device=words.device)[:, None] * length
        heads = (tree.heads + origins).flatten()
        lineage = [torch.stack([sources, targets]) + sentences * length]
        while len(lineage) < _GENERATIONS:
            lineage.append(heads[lineage[-1]])
        above_source, above_target = torch.stack(lineage, dim=-1)
        meet = (above_source[:, :, None] == above_target[:, None]).flatten(1)
        shapes = functional.pad(meet, (0, 1), value=True).byte().argmax(1)
        ups = torch.where(shapes < _GENERATIONS**2, shapes // _GENERATIONS, 0)[:, None]
        downs = (shapes % _GENERATIONS)[:, None]

        labels = tree.labels.flatten()
        is_inner = torch.cat([(steps < ups) | (steps == ups) & (downs > 0), steps < downs], 1)
        is_inner[:, ::_GENERATIONS] = False
        inner = bag_sums(words.flatten(0, 1), torch.cat([above_source, above_target], 1), is_inner)
        table = torch.cat([self.arcs_up.weight, self.arcs_down.weight, self.shape.weight])
        count = self.arcs_up.num_embeddings
        rows = [labels[above_source], labels[above_target] + count, shapes[:, None] + 2 * count]
        is_used = functional.pad(torch.cat([steps < ups, steps < downs], 1), (0, 1), value=True)
        return bag_sums(table, torch.cat(rows, 1), is_used).add_(self.words(inner))
