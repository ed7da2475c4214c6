"""Flat spans as one tag for each token: 0 outside, then B- and I- of each type in turn."""

import torch
from torch import Tensor
from torch.nn import functional

from bioee.decoding.mentions import Mentions, overlapping
from bioee.layers.indexing import span_tokens


def allowed_steps(types: int, device: torch.device) -> Tensor:
    """`[tags, tags]`: an I- tag follows only the B- or the I- of its type."""
    tags = torch.arange(1 + 2 * types, device=device)
    kinds, is_inside = (tags + 1) // 2, (tags > 0) & (tags % 2 == 0)
    return ~is_inside | (kinds[:, None] == kinds)


def tags_of(spans: Tensor, mask: Tensor) -> Tensor:
    """`[B, T]` from rows of (sentence, first, last, type). Where they overlap, the widest wins."""
    widths = spans[:, 2] - spans[:, 1]
    ranks = widths * len(spans) - torch.arange(len(spans), device=spans.device)
    own, rival = overlapping(spans, spans)
    kept = torch.ones_like(widths, dtype=torch.bool)
    kept[own[ranks[rival] > ranks[own]]] = False
    spans = spans[kept]
    owners, steps, places = span_tokens(spans, mask.shape[1])
    tags = torch.zeros_like(mask, dtype=torch.long)
    tags.view(-1)[places] = 1 + 2 * spans[owners, 3] + (steps > 0)
    return tags


def spans_of(tags: Tensor, marginals: Tensor) -> Mentions:
    """The spans on an allowed path, each scored by the least likely of its tags."""
    sentences, tokens = tags.nonzero(as_tuple=True)
    chosen = tags[sentences, tokens]
    opens = chosen % 2 == 1
    closes = functional.pad(opens, (0, 1), value=True)[1:]
    rows = torch.stack([sentences[opens], tokens[opens], tokens[closes], chosen[opens] // 2], 1)
    scores = marginals.new_ones(len(rows))
    scores.scatter_reduce_(0, opens.cumsum(0) - 1, marginals[sentences, tokens, chosen], "amin")
    return Mentions(rows, scores)
