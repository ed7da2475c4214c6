"""What the words around two drugs say of them before any network does."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from bioee.decoding.relations import EntityPairs
from bioee.layers.indexing import expand, run_lengths, scramble, span_keys, span_tokens
from bioee.models.batch import Tokens

_LIST_WORDS = (",", ";", "/", "(", ")", "and", "or")
_SHORTEST_LIST = 3


class Spelling(NamedTuple):
    """Facts about each token, as `[B, T]`."""

    keys: Tensor  # equal for words that are equal but for case
    is_integer: Tensor
    is_decimal: Tensor

    @classmethod
    def of(cls, tokens: Tokens) -> "Spelling":
        letters, offsets = tokens.characters[:, 1], tokens.character_offsets
        lengths = run_lengths(offsets, len(letters))
        words, steps = expand(lengths)

        def summed(values: Tensor) -> Tensor:
            return torch.zeros_like(lengths).index_add_(0, words, values.long())[tokens.input_ids]

        digits, points = summed(_within(letters, "0", "9")), summed(letters == ord("."))
        is_number = (digits > 0) & (digits + points == lengths[tokens.input_ids])
        keys = summed(_letter_keys(letters, steps)) * tokens.mask
        return cls(keys, is_number & (points == 0), is_number & (points > 0))

    def is_one_of(self, *words: str) -> Tensor:
        letters = [self.keys.new_tensor(list(word.encode())) for word in words]
        keys = [_letter_keys(word, torch.arange(len(word)).to(word)).sum() for word in letters]
        return torch.isin(self.keys, torch.stack(keys))


class PairRules(NamedTuple):
    """The two reasons, each `[P]`, for which a pair is seldom an interaction."""

    same_drug: Tensor  # one name twice, or "name (alias)"
    same_list: Tensor  # both in one list of three or more

    @classmethod
    def of(cls, spelling: Spelling, entities: Tensor, pairs: EntityPairs) -> "PairRules":
        owners, steps, places = span_tokens(entities, spelling.keys.shape[1])
        parts = scramble(spelling.keys.flatten()[places] + steps)
        names = torch.zeros_like(entities[:, 0]).index_add_(0, owners, parts)
        sentences, firsts, lasts, _ = entities[pairs.seconds].unbind(1)
        opens = functional.pad(spelling.is_one_of("("), (1, 0))[sentences, firsts]
        closes = functional.pad(spelling.is_one_of(")"), (0, 1))[sentences, lasts + 1]
        is_alias = opens & closes & (firsts == entities[pairs.firsts, 2] + 2)
        lists = _lists(spelling, entities)
        is_long = (lists.bincount() >= _SHORTEST_LIST)[lists[pairs.firsts]]
        return cls(
            is_alias | (names[pairs.firsts] == names[pairs.seconds]),
            is_long & (lists[pairs.firsts] == lists[pairs.seconds]),
        )


def _lists(spelling: Spelling, entities: Tensor) -> Tensor:
    """A number for each entity, shared by neighbours with only commas and the like between."""
    order = span_keys(entities).argsort()
    sentences, firsts, lasts, _ = entities[order].unbind(1)
    others = functional.pad(~spelling.is_one_of(*_LIST_WORDS), (1, 0)).cumsum(1)
    before, through = others[sentences, firsts], others[sentences, lasts + 1]
    opens = (before > through.roll(1)) | (sentences != sentences.roll(1))
    return torch.empty_like(order).scatter_(0, order, opens.cumsum(0))


def _letter_keys(letters: Tensor, steps: Tensor) -> Tensor:
    return scramble(letters + 32 * _within(letters, "A", "Z") + (steps << 9))


def _within(letters: Tensor, first: str, last: str) -> Tensor:
    return (letters >= ord(first)) & (letters <= ord(last))
