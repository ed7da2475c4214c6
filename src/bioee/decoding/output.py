"""What every model returns."""

from dataclasses import dataclass

from torch import Tensor
from transformers.utils import ModelOutput

from bioee.decoding.frames import Frames, Links
from bioee.decoding.mentions import Mentions


@dataclass
class EventOutput(ModelOutput):
    """The loss if the batch is annotated; otherwise scored mentions, frames and relations."""

    loss: Tensor | None = None
    mentions: Tensor | None = None  # [M, 4]: the given ones first
    mention_scores: Tensor | None = None  # [M]
    frame_triggers: Tensor | None = None  # [F], positions among the mentions
    frame_arguments: Tensor | None = None  # [F, slots], positions among the mentions
    frame_roles: Tensor | None = None  # [F, slots]; 0 marks an empty slot
    frame_scores: Tensor | None = None  # [F, 3]: event, negation, speculation
    relations: Tensor | None = None  # [R, 3]: earlier mention, later mention, class
    relation_scores: Tensor | None = None  # [R]
    heads: Tensor | None = None  # [B, T], for a batch that is only parsed
    dependency_labels: Tensor | None = None
    attentions: tuple[Tensor, ...] | None = None  # each graph layer's [B, T, T], on request

    @classmethod
    def of(cls, mentions: Mentions, links: Links, frames: Frames, scores: Tensor) -> "EventOutput":
        return cls(
            mentions=mentions.rows,
            mention_scores=mentions.scores,
            frame_triggers=frames.triggers,
            frame_arguments=frames.gather(links.arguments),
            frame_roles=frames.gather(links.roles),
            frame_scores=scores,
        )
