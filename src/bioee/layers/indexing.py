"""Index arithmetic that takes the place of loops over tokens, mentions and pairs."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional


def expand(counts: Tensor) -> tuple[Tensor, Tensor]:
    """Every `(i, k)` with `k < counts[i]`, as two columns."""
    owners = torch.repeat_interleave(counts)
    starts = counts.cumsum(0) - counts
    return owners, torch.arange(len(owners), device=counts.device) - starts[owners]


def run_lengths(offsets: Tensor, total: int) -> Tensor:
    """The lengths of runs that lie end to end, from where each starts."""
    return offsets.diff(append=offsets.new_tensor([total]))


def pair_up(left: Tensor, right: Tensor) -> tuple[Tensor, Tensor]:
    """Every `(i, j)` with `left[i] == right[j]`, as two columns sorted by `i`."""
    ordered, order = right.sort(stable=True)
    left = left.contiguous()
    starts = torch.searchsorted(ordered, left)
    lefts, steps = expand(torch.searchsorted(ordered, left, right=True) - starts)
    return lefts, order[starts[lefts] + steps]


def rank_within(sorted_groups: Tensor) -> Tensor:
    """For each item, how many of its group come before it."""
    positions = torch.arange(len(sorted_groups), device=sorted_groups.device)
    return positions - torch.searchsorted(sorted_groups, sorted_groups)


def scramble(numbers: Tensor) -> Tensor:
    """A 64-bit hash. Summed over a set's members, it identifies the set in any order."""
    numbers = (numbers + 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
    numbers = (numbers ^ (numbers >> 31)) * 0x14057B7EF767814F
    return numbers ^ (numbers >> 29)


def gather_tokens(states: Tensor, positions: Tensor) -> Tensor:
    """`states[b, positions[b, t]]`: `[B, T, d]` and `[B, T]` to `[B, T, d]`."""
    sentences, length = positions.shape
    origins = torch.arange(sentences, device=positions.device)[:, None] * length
    return states.flatten(0, 1).index_select(0, (positions + origins).flatten()).view(states.shape)


def span_keys(spans: Tensor) -> Tensor:
    """One number for each row of (sentence, first token, last token)."""
    return (spans[:, 0] << 28) + (spans[:, 1] << 14) + spans[:, 2]


def bag_sums(table: Tensor, rows: Tensor, chosen: Tensor) -> Tensor:
    """`sum(table[rows[i, k]] for k if chosen[i, k])` for each `i`: to `[bags, d]`."""
    sizes = chosen.sum(1)
    return functional.embedding_bag(rows[chosen], table, sizes.cumsum(0) - sizes, mode="sum")


def span_tokens(spans: Tensor, length: int) -> tuple[Tensor, Tensor, Tensor]:
    """For each token of each span: the span, the step into it, and its place in `[B * length]`."""
    owners, steps = expand(spans[:, 2] - spans[:, 1] + 1)
    return owners, steps, (spans[:, 0] * length + spans[:, 1])[owners] + steps


def distance_buckets(offsets: Tensor, buckets: int) -> Tensor:
    """Signed distances as numbers from 0 to `2 * buckets`, two for each doubling."""
    sizes = (2 * offsets.abs().log1p() / 0.693).long().clamp(max=buckets)
    return buckets + offsets.sign() * sizes


def in_chunks(work: Callable[..., Tensor], size: int, *columns: Tensor) -> Tensor:
    """`work(*columns)`, done `size` rows at a time to bound its memory."""
    chunks = zip(*(column.split(max(size, 1)) for column in columns), strict=True)
    return torch.cat([work(*chunk) for chunk in chunks])
