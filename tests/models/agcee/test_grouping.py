import torch

from bioee.decoding.grammar import Grammar
from bioee.features.labels import UNKNOWN, Labels
from bioee.models.agcee.grouping import gold_extents, group_elements
from bioee.models.batch import Batch, Gold
from bioee.schema import EventType, Schema

BUY = EventType([["What", "When"]], {"What": ["Object"], "When": ["Time"]}, [])
LABELS = Labels({"s": Schema(["Aside", "Object", "Time"], [], [], {"Buy": BUY})}, [[]], [], 4)
TYPES = {"?": UNKNOWN, "a": 0, "o": 1, "t": 2, "B": 3}


def grouped(*sentences):
    """A letter is a mention, and | opens an extent. Gives each trigger's {token: role}."""
    rows, tags = [], torch.zeros(len(sentences), 12).long()
    for number, sentence in enumerate(sentences):
        for token, letter in enumerate(sentence):
            tags[number, token] = 1 if letter == "|" else 2
            rows += [[number, token, token, TYPES[letter]]] if letter in TYPES else []
    mentions = torch.tensor(sorted(rows, key=lambda row: row[3]), dtype=torch.long).view(-1, 4)
    batch = Batch(None, None, None, torch.zeros(len(sentences)).long(), Grammar.of(LABELS))
    links, frames = group_elements(batch, mentions, tags)
    tokens, roles = frames.gather(mentions[links.arguments, 1]), frames.gather(links.roles)
    return [
        {token: [*LABELS.role_ids][role - 1] for token, role in zip(*row, strict=True) if role}
        for row in zip(tokens.tolist(), roles.tolist(), strict=True)
    ]


def test_an_element_joins_the_nearest_trigger_in_the_role_of_its_type():
    assert grouped("|tBo..oB") == [{1: "When", 3: "What"}, {6: "What"}]


def test_its_own_extent_counts_for_more_than_distance():
    assert grouped("|B|t.....B") == [{}, {3: "When"}]


def test_an_extent_without_a_trigger_lends_its_elements_to_the_nearest():
    assert grouped("|B..|.t|B") == [{}, {6: "When"}]


def test_no_element_leaves_its_sentence():
    assert grouped("|o", "|B", "", "|B.t") == [{}, {3: "When"}]
    assert grouped("|o") == grouped("") == []


def test_a_type_that_fills_no_role_joins_no_event():
    assert grouped("|a?Bo") == [{4: "What"}]


def test_an_extent_reaches_from_an_events_first_mention_to_its_last():
    mentions = torch.tensor([[0, 1, 2, 2], [0, 4, 4, 3], [0, 6, 8, 1], [1, 3, 4, 3]])
    events, before = torch.tensor([[3, 0, 0, 1], [1, 0, 0, 1]]), mentions.clone()
    gold = Gold(mentions, None, events, torch.tensor([[1, 2, 1], [1, 0, 2]]), None)
    assert gold_extents(gold).tolist() == [[1, 3, 4, 0], [0, 1, 8, 0]]
    assert mentions.equal(before)
