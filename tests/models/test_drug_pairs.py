from itertools import combinations

import pytest
import torch
from token_batches import tokens_of, with_drugs

from bioee.decoding.relations import EntityPairs
from bioee.models.drug_pairs import PairRules, Spelling


def ruled_out(*texts):
    """For each rule, the pairs that it holds for, by the drugs' numbers from 1, as "12 13"."""
    sentences, drugs = with_drugs(*texts)
    pairs = [(a, b) for a, b in combinations(range(len(drugs)), 2) if drugs[a, 0] == drugs[b, 0]]
    ends = torch.tensor(pairs, dtype=torch.long).view(-1, 2)
    rules = PairRules.of(Spelling.of(tokens_of(sentences)), drugs, EntityPairs(*ends.T))
    return tuple(" ".join(f"{a + 1}{b + 1}" for a, b in ends[rule].tolist()) for rule in rules)


@pytest.mark.parametrize(
    ("text", "same_drug", "same_list"),
    [
        ("@Zorbal boosts @Quenix", "", ""),
        ("@Zorbal boosts @Quenix unless @ZORBAL is cold", "13", ""),
        ("@Velmo_root dulls @velmo_Root but not @root_Velmo nor @Velmo", "12", ""),
        ("@Zorbal ( @ZB ) boosts @Quenix", "12", ""),
        ("@Velmo_root ( @V_R )", "12", ""),
        ("@Zorbal ( @Oskel too ) boosts ( @Quenix )", "", ""),
        ("@Zorbal and @Quenix", "", ""),
        ("@Zorbal boosts @Quenix , @Velmo_root , AND @Oskel", "", "23 24 34"),
        ("@A / @B or @C boost @D ; @E", "", "12 13 23"),
        ("@A , @B with @C , @D", "", ""),
        ("Nothing happened", "", ""),
    ],
)
def test_the_two_rules(text, same_drug, same_list):
    assert ruled_out(text) == (same_drug, same_list)


def test_a_list_ends_with_its_sentence():
    assert ruled_out("@A , @B", "@C , @D") == ("", "")


def test_padding_closes_no_bracket():
    assert ruled_out(") is an odd way to start", "@Zorbal ( @Oskel") == ("", "")


def test_numbers_and_words_are_told_by_their_spelling():
    spelling = Spelling.of(tokens_of([["12", "2.5", ".", "p53", "AND", "dna", "and"]]))
    assert spelling.is_integer.nonzero()[:, 1].tolist() == [0]
    assert spelling.is_decimal.nonzero()[:, 1].tolist() == [1]
    assert spelling.is_one_of("and", ".").nonzero()[:, 1].tolist() == [2, 4, 6]
