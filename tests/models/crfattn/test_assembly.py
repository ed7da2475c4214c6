from math import prod

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from bioee.decoding.frames import candidate_frames, candidate_pairs, choose_links
from bioee.decoding.grammar import Grammar
from bioee.features.labels import Labels
from bioee.models.crfattn.assembly import completeness
from bioee.schema import EventType, Schema

STRUCTURES = [[], ["Item"], ["Agent", "Item"], ["Agent", "Item", "Item"]]
RARE = ["Agent", "Agent", "Item"]  # two Agents mostly make two events
MIX = EventType([*STRUCTURES, RARE], {"Agent": ["Thing"], "Item": ["Thing"]}, [], ["Item"])
LABELS = Labels({"s": Schema(["Thing"], [], [], {"Mix": MIX})}, [[], ["B-Mix"]], [], 4)
GRAMMAR = Grammar.of(LABELS)
links = st.lists(st.tuples(st.sampled_from(["Agent", "Item"]), st.floats(0.2, 1)), max_size=5)


def scored_frames(*sentences):
    """A sentence is one trigger's links, each (role, score). Gives (sentence, links, score)."""
    rows = [
        [n, token, token, 0] for n, links in enumerate(sentences) for token in range(len(links))
    ]
    mentions = torch.tensor(rows + [[n, 9, 9, 1] for n in range(len(sentences))])
    schema_ids, chances = torch.zeros(len(sentences)).long(), torch.zeros(len(rows), 3)
    for row, (role, score) in enumerate(link for links in sentences for link in links):
        chances[row, LABELS.role_ids[role]] = score
    chosen = choose_links(candidate_pairs(mentions, schema_ids, GRAMMAR), chances, 0.1)
    frames = candidate_frames(mentions, chosen, schema_ids, GRAMMAR)
    scores = completeness(mentions, chosen, frames, schema_ids, GRAMMAR).tolist()
    members = [set(row) - {-1} for row in frames.gather(mentions[chosen.arguments, 1], -1).tolist()]
    return list(zip(mentions[frames.triggers, 0].tolist(), members, scores, strict=True))


@given(st.lists(links, min_size=1, max_size=3))
def test_a_frame_pays_for_each_link_that_it_has_room_for_and_leaves_out(sentences):
    for sentence, members, score in scored_frames(*sentences):
        roles = [sentences[sentence][member][0] for member in members]
        doubts = [
            1 - chance
            for number, (role, chance) in enumerate(sentences[sentence])
            if number not in members and sorted([*roles, role]) in STRUCTURES
        ]
        assert score == pytest.approx(prod(doubts) * (sorted(roles) != RARE), abs=1e-6)


def test_certain_links_make_only_the_fullest_usual_events():
    frames = scored_frames([("Item", 1), ("Item", 1), ("Agent", 1), ("Agent", 1)])
    kept = sorted(sorted(members) for _, members, score in frames if score)
    assert kept == [[0, 1, 2], [0, 1, 3]]
