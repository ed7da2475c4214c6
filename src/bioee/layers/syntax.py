"""A light dependency parser, and distances in its trees."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.graph import Tree
from bioee.layers.indexing import gather_tokens

_FARTHEST_ARC = 24
_GENERATIONS = 5
TREE_PATHS = _GENERATIONS**2 + 1


class DependencyHead(nn.Module):
    """Each token's head, `argmax_j d_i . h_j + b_{j-i}`, and the label of that arc.

    Heads are chosen one by one, so a rare cycle is possible; the graph layers do not mind.
    """

    def __init__(self, input_size: int, size: int, labels: int) -> None:
        super().__init__()
        self.as_dependent = nn.Linear(input_size, size)
        self.as_head = nn.Linear(input_size, size)
        self.arc = nn.Linear(size, size)
        self.distance = nn.Embedding(2 * _FARTHEST_ARC + 1, 1)
        self.label = nn.Linear(2 * size, labels)

    def forward(
        self, states: Tensor, mask: Tensor, gold: Tree | None
    ) -> tuple[Tree, Tensor | None]:
        """The predicted tree and, given the right one, the summed loss."""
        dependents, heads = self.as_dependent(states).relu(), self.as_head(states).relu()
        positions = torch.arange(states.shape[1], device=states.device)
        distances = (positions - positions[:, None]).clamp(-_FARTHEST_ARC, _FARTHEST_ARC)
        arcs = (self.arc(dependents) @ heads.mT).float()
        arcs = arcs + self.distance(distances + _FARTHEST_ARC)[..., 0]
        arcs = arcs.masked_fill(~mask[:, None], -torch.inf)

        def label_logits(chosen: Tensor) -> Tensor:
            return self.label(torch.cat([dependents, gather_tokens(heads, chosen)], dim=-1))

        with torch.no_grad():
            best = arcs.argmax(-1)
            tree = Tree(best, label_logits(best).argmax(-1))
        if gold is None:
            return tree, None
        loss = functional.cross_entropy(arcs[mask], gold.heads[mask], reduction="sum")
        logits = label_logits(gold.heads)[mask].float()
        return tree, loss + functional.cross_entropy(logits, gold.labels[mask], reduction="sum")


def tree_paths(heads: Tensor, sentences: Tensor, sources: Tensor, targets: Tensor) -> Tensor:
    """A number below `TREE_PATHS` for the steps up and then down from one token to another."""
    generations = [torch.arange(heads.shape[1], device=heads.device).expand_as(heads)]
    while len(generations) < _GENERATIONS:
        generations.append(heads.gather(1, generations[-1]))
    ancestors = torch.stack(generations, dim=-1)
    meet = ancestors[sentences, sources][:, :, None] == ancestors[sentences, targets][:, None]
    return functional.pad(meet.flatten(1), (0, 1), value=True).byte().argmax(1)
