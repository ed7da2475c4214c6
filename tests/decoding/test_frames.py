from collections import Counter
from itertools import combinations

import torch
from hypothesis import given
from hypothesis import strategies as st

from bioee.decoding.frames import candidate_frames, candidate_pairs, choose_links
from bioee.decoding.grammar import Grammar
from bioee.features.labels import Labels
from bioee.schema import EventType, Schema

STRUCTURES = [[], ["Theme"], ["Cause", "Theme"], ["Theme", "Theme"], ["Cause", "Theme", "Theme"]]
BIND = EventType(STRUCTURES, {"Cause": ["Gene"], "Theme": ["Gene"]}, [])
LABELS = Labels({"s": Schema(["Cell", "Gene"], [], [], {"Bind": BIND})}, [[], ["B-Bind"]], [], 4)
GRAMMAR, SCHEMA_IDS = Grammar.of(LABELS), torch.tensor([0, 0])
CELL, GENE, TRIGGER = range(3)


def frames_of(links):
    """The frames of one trigger, as sets of positions in `links`, a list of (role, score)."""
    mentions = torch.tensor([[0, n, n, GENE] for n in range(len(links))] + [[0, 0, 0, TRIGGER]])
    probabilities = torch.zeros(len(links), 3)
    for row, (role, score) in enumerate(links):
        probabilities[row, LABELS.role_ids[role]] = score
    chosen = choose_links(candidate_pairs(mentions, SCHEMA_IDS, GRAMMAR), probabilities, 0.1)
    rows = candidate_frames(mentions, chosen, SCHEMA_IDS, GRAMMAR).gather(chosen.arguments, -1)
    return [frozenset(row) - {-1} for row in rows.tolist()]


@given(st.lists(st.tuples(st.sampled_from(["Cause", "Theme"]), st.floats(0.2, 1)), max_size=6))
def test_frames_are_the_subsets_that_fit_a_structure(links):
    subsets = [s for size in range(4) for s in combinations(range(len(links)), size)]
    expected = [frozenset(s) for s in subsets if sorted(links[n][0] for n in s) in STRUCTURES]
    assert Counter(frames_of(links)) == Counter(expected)


def test_a_long_list_is_bounded_by_score_and_not_by_position():
    themes = [("Theme", 0.5)] * 199 + [("Theme", 0.9)]
    frames = set(frames_of([*themes, ("Cause", 0.2)]))
    assert all({theme, 200} in frames and {theme, 199} in frames for theme in range(200))
    assert len(frames) < 200 * 12


def test_pairs_stay_in_their_sentence_and_within_the_schema():
    mentions = torch.tensor([[0, 0, 0, GENE], [1, 0, 0, GENE], [1, 1, 1, CELL], [1, 2, 2, TRIGGER]])
    pairs = candidate_pairs(mentions, SCHEMA_IDS, GRAMMAR)
    assert (pairs.triggers.tolist(), pairs.arguments.tolist()) == ([3], [1])
