"""Triggers from tag probabilities, and entities from span probabilities."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from bioee.decoding.grammar import Grammar
from bioee.layers.indexing import pair_up


class Mentions(NamedTuple):
    rows: Tensor  # [M, 4]: sentence, first token, last token, type
    scores: Tensor  # [M]

    @classmethod
    def certain(cls, rows: Tensor) -> "Mentions":
        return cls(rows, torch.ones(len(rows), device=rows.device))

    def where(self, chosen: Tensor) -> "Mentions":
        return Mentions(self.rows[chosen], self.scores[chosen])

    def followed_by(self, others: "Mentions") -> "Mentions":
        return Mentions(
            torch.cat([self.rows, others.rows]), torch.cat([self.scores, others.scores])
        )


def decode_triggers(
    probabilities: Tensor, mask: Tensor, grammar: Grammar, floor: float
) -> Mentions:
    """The triggers of each type on its own, so one word may have several: from `[B, T, tags]`."""
    # Tag 0 is "no trigger", so only these few tokens can reach the floor for any type.
    sentences, tokens = ((probabilities[..., 0] <= 1 - floor) & mask).nonzero(as_tuple=True)
    likely = probabilities[sentences, tokens]
    begins, continues = (
        (likely @ grammar.tag_begins).float(),
        (likely @ grammar.tag_continues).float(),
    )
    types, kept = (begins + continues >= floor).T.nonzero(as_tuple=True)
    sentences, tokens = sentences[kept], tokens[kept]
    begins, continues = begins[kept, types], continues[kept, types]

    places = (types * len(mask) + sentences) * (mask.shape[1] + 1) + tokens
    opens = (places - places.roll(1) != 1) | (begins >= continues)
    closes = opens.roll(-1)
    rows = [
        sentences[opens],
        tokens[opens],
        tokens[closes],
        types[opens] + grammar.first_event_type,
    ]
    scores = begins.new_zeros(len(rows[0]))
    scores.scatter_reduce_(0, opens.cumsum(0) - 1, begins + continues, "amax")
    return Mentions(torch.stack(rows, dim=1), scores.clamp(max=1))


def candidate_spans(may_open: Tensor, may_close: Tensor, max_width: int) -> Tensor:
    """Rows of (sentence, first, last) between tokens that are flagged in two `[B, T]` masks."""
    closers = functional.pad(may_close, (0, max_width - 1)).unfold(1, max_width, 1)
    spans = (may_open[..., None] & closers).nonzero()
    spans[:, 2] += spans[:, 1]
    return spans


def overlapping(left: Tensor, right: Tensor) -> tuple[Tensor, Tensor]:
    """Every `(i, j)` such that mention `left[i]` shares a token with mention `right[j]`."""
    i, j = pair_up(left[:, 0], right[:, 0])
    touch = (left[i, 1] <= right[j, 2]) & (right[j, 1] <= left[i, 2])
    return i[touch], j[touch]


def without_clashes(
    found: Mentions, given: Tensor, schema_ids: Tensor, grammar: Grammar
) -> Mentions:
    """Drop an entity that overlaps a given or likelier one, unless the schema nests their types."""
    rivals = torch.cat([found.rows, given])
    strengths = functional.pad(found.scores, (0, len(given)), value=torch.inf)
    i, j = overlapping(found.rows, rivals)
    sentences, first, last, kind = found.rows[i].unbind(1)
    _, rival_first, rival_last, rival_kind = rivals[j].unbind(1)
    inside = (rival_first <= first) & (last <= rival_last)
    around = (first <= rival_first) & (rival_last <= last)
    schemas = schema_ids[sentences]
    nests = inside & ~around & grammar.nestings[schemas, rival_kind, kind]
    nests |= around & ~inside & grammar.nestings[schemas, kind, rival_kind]
    kept = torch.ones_like(found.scores, dtype=torch.bool)
    kept[i[~nests & (strengths[j] > strengths[i])]] = False
    return found.where(kept)
