"""The paper's preprocessing: for each pair of drugs, a blinded sentence and a dependency path."""

from enum import IntEnum
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from bioee.layers.indexing import span_tokens
from bioee.models.drug_pairs import Spelling


class Stands(IntEnum):
    """What is read in place of a token."""

    ITSELF, DRUG0, DRUG1, DRUG2, NUM, FLOAT = range(6)


class Sequences(NamedTuple):
    """Some tokens of each pair's sentence, as `[P, L]`. What follows a length is padding."""

    tokens: Tensor  # positions in the sentence
    stands: Tensor
    lengths: Tensor  # [P]

    @classmethod
    def of(cls, kept: Tensor, ranks: Tensor, stands: Tensor) -> "Sequences":
        lengths = kept.sum(1)
        order = ranks.masked_fill(~kept, 2 * kept.shape[1]).argsort(dim=1, stable=True)
        tokens = order[:, : int(functional.pad(lengths, (0, 1), value=1).max())]
        return cls(tokens, stands.gather(1, tokens), lengths)

    @property
    def mask(self) -> Tensor:
        return torch.arange(self.tokens.shape[1], device=self.tokens.device) < self.lengths[:, None]


class Instances:
    """Works out what it can once for each sentence, and the rest for many pairs at a time.

    A pair is given as two rows of (sentence, first, last, type).
    """

    def __init__(
        self, spelling: Spelling, mask: Tensor, drugs: Tensor, heads: Tensor | None
    ) -> None:
        self.mask, self.positions = mask, torch.arange(mask.shape[1], device=mask.device)
        self.stands = Stands.NUM * spelling.is_integer + Stands.FLOAT * spelling.is_decimal
        self.stands.view(-1)[span_tokens(drugs, mask.shape[1])[2]] = Stands.DRUG0
        self.continues_drug = self.stands == Stands.DRUG0
        self.continues_drug[drugs[:, 0], drugs[:, 1]] = False
        self.brackets = _bracket_groups(spelling, mask)
        self.ancestors = None if heads is None else _ancestors(heads)

    def sentences(self, firsts: Tensor, seconds: Tensor) -> Sequences:
        """Each drug is one token, and brackets that hold neither of the two are left out."""
        stands, is_named, is_in_pair = self._blinded(firsts, seconds)
        rows = firsts[:, 0]
        groups = self.brackets[rows]
        is_aside = (groups > 0) & (groups != groups.gather(1, firsts[:, 1:2]))
        is_aside &= groups != groups.gather(1, seconds[:, 2:3])
        kept = self.mask[rows] & ~(is_aside | is_in_pair | self.continues_drug[rows]) | is_named
        return Sequences.of(kept, self.positions.expand_as(kept), stands)

    def paths(self, firsts: Tensor, seconds: Tensor) -> Sequences:
        """From the first drug to the second; empty if at least half of it is other drugs."""
        assert self.ancestors is not None
        stands, is_named, is_in_pair = self._blinded(firsts, seconds)
        rows = firsts[:, 0]
        above_first = self.ancestors[rows, firsts[:, 1]]
        above_second = self.ancestors[rows, seconds[:, 2]]
        depths = self.ancestors.sum(2)[rows]
        shared = above_first & above_second
        heights = depths - shared.sum(1, keepdim=True)  # below the lowest shared ancestor
        kept = ((above_first ^ above_second) | shared & (heights == 0)) & ~is_in_pair | is_named
        kept &= (2 * (kept & (stands == Stands.DRUG0)).sum(1) < kept.sum(1))[:, None]
        return Sequences.of(kept, torch.where(above_first, -heights, heights), stands)

    def _blinded(self, firsts: Tensor, seconds: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """What stands for each token; which two name the pair; which belong to it."""
        positions = self.positions
        is_first, is_second = positions == firsts[:, 1:2], positions == seconds[:, 2:3]
        stands = self.stands[firsts[:, 0]].masked_fill(is_first, Stands.DRUG1)
        is_in_pair = (positions >= firsts[:, 1:2]) & (positions <= firsts[:, 2:3])
        is_in_pair |= (positions >= seconds[:, 1:2]) & (positions <= seconds[:, 2:3])
        return stands.masked_fill(is_second, Stands.DRUG2), is_first | is_second, is_in_pair


def _bracket_groups(spelling: Spelling, mask: Tensor) -> Tensor:
    """Each token's outermost brackets, counted from 1; 0 outside, and where they do not match."""
    opens, closes = (spelling.is_one_of(bracket) & mask for bracket in "()")
    depths = (opens.long() - closes.long()).cumsum(1)
    is_balanced = (depths >= 0).all(1, keepdim=True) & (depths[:, -1:] == 0)
    return (opens & (depths == 1)).cumsum(1) * (((depths > 0) | closes) & is_balanced)


def _ancestors(heads: Tensor) -> Tensor:
    """`[B, T, T]`: whether token `j` is token `i` or above it. Each round doubles the reach."""
    length = heads.shape[1]
    reached = torch.eye(length, dtype=torch.bool, device=heads.device).expand(len(heads), -1, -1)
    sentences = torch.arange(len(heads), device=heads.device)[:, None]
    for _ in range(length.bit_length()):
        reached = reached | reached[sentences, heads]
        heads = heads.gather(1, heads)
    return reached
