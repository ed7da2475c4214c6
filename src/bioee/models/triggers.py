"""What the architectures with triggers have in common."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.decoding.mentions import overlapping
from bioee.features.labels import IGNORED
from bioee.layers.linear import Linear
from bioee.layers.spans import span_means
from bioee.models.batch import Batch, Gold


class ModifierHead(nn.Module):
    """Whether a trigger's event is negated and speculated, from its tokens, as `[triggers, 2]`."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.output = Linear(size, 2)

    def forward(self, states: Tensor, triggers: Tensor) -> Tensor:
        return self.output(span_means(states, triggers)).float()

    def loss(self, states: Tensor, gold: Gold) -> Tensor:
        logits = self(states, gold.mentions[gold.events[:, 0]])
        flags = gold.events[:, 1:3].float()
        return functional.binary_cross_entropy_with_logits(logits, flags, reduction="sum")

    def frame_scores(self, states: Tensor, triggers: Tensor, scores: Tensor) -> Tensor:
        """Rows of (event, negation, speculation), given the first column."""
        return torch.cat([scores[:, None], self(states, triggers).sigmoid()], 1)


def schema_tags_only(logits: Tensor, batch: Batch) -> Tensor:
    """Rule out, in `[B, T, tags]`, the trigger tags of other schemas."""
    return logits.float() + torch.where(
        batch.grammar.tags[batch.schema_ids][:, None], 0, -torch.inf
    )


def with_false_triggers(gold: Tensor, predicted: Tensor) -> Tensor:
    """The gold mentions, then the wrong triggers, so that later heads learn to pass over those."""
    found, annotated = overlapping(predicted, gold)
    is_false = torch.ones_like(predicted[:, 0], dtype=torch.bool)
    is_false[found[predicted[found, 3] == gold[annotated, 3]]] = False
    return torch.cat([gold, predicted[is_false]])


def weighted_cross_entropy(logits: Tensor, classes: Tensor, null_weight: float) -> Tensor:
    """Summed over all but the last dimension, with class 0 weighing `null_weight`."""
    weights = logits.new_ones(logits.shape[-1])
    weights[0] = null_weight
    return functional.cross_entropy(
        logits.flatten(0, -2), classes.flatten(), weights, ignore_index=IGNORED, reduction="sum"
    )
