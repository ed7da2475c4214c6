import torch

from bioee.decoding.grammar import Grammar
from bioee.decoding.mentions import Mentions, decode_triggers, without_clashes
from bioee.features.labels import Labels
from bioee.schema import EventType, Schema

BARE = EventType([[]], {}, [])
SCHEMA = Schema(["Cell", "Gene"], [], [["Cell", "Gene"]], {"Express": BARE, "Raise": BARE})
TAGS = [[], ["B-Raise"], ["I-Raise"], ["B-Express", "B-Raise"]]
GRAMMAR = Grammar.of(Labels({"s": SCHEMA}, TAGS, [], 4))
CELL, GENE, EXPRESS, RAISE = range(4)


def test_triggers_span_words_share_words_and_stop_at_the_sentences_end():
    tags = torch.tensor([[1, 2, 0, 3, 1], [2, 0, 1, 1, 1]])
    mask = torch.tensor([[True] * 5, [True, True, False, False, False]])
    triggers = decode_triggers(torch.eye(4)[tags], mask, GRAMMAR, 0.5)
    assert sorted(triggers.rows.tolist()) == [
        [0, 0, 1, RAISE],
        [0, 3, 3, EXPRESS],
        [0, 3, 3, RAISE],
        [0, 4, 4, RAISE],
        [1, 0, 0, RAISE],
    ]


def test_a_triggers_score_adds_up_the_tags_that_hold_its_type():
    probabilities = torch.tensor([[[0.5, 0.25, 0.0, 0.25]]])
    triggers = decode_triggers(probabilities, torch.tensor([[True]]), GRAMMAR, 0.3)
    assert (triggers.rows.tolist(), triggers.scores.tolist()) == ([[0, 0, 0, RAISE]], [0.5])


def test_entities_overlap_only_where_the_schema_nests_them():
    rows = [[0, 0, 2, CELL], [0, 0, 0, GENE], [0, 2, 3, CELL], [0, 1, 1, CELL], [0, 5, 5, GENE]]
    found = Mentions(torch.tensor(rows), torch.tensor([0.9, 0.6, 0.7, 0.8, 1.0]))
    kept = without_clashes(found, torch.tensor([[0, 5, 5, CELL]]), torch.tensor([0]), GRAMMAR)
    assert kept.rows.tolist() == rows[:2]
