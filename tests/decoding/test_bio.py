from itertools import pairwise

import torch
from hypothesis import given
from hypothesis import strategies as st

from bioee.decoding.bio import allowed_steps, spans_of, tags_of

MASK, CPU = torch.ones(2, 12, dtype=torch.bool), torch.device("cpu")
# (sentence, first, width, type)
drafts = st.tuples(st.integers(0, 1), st.integers(0, 11), st.integers(0, 3), st.integers(0, 2))
spans = drafts.map(lambda row: [row[0], row[1], min(row[1] + row[2], 11), row[3]])


def touch(one, other):
    return one[0] == other[0] and one[1] <= other[2] and other[1] <= one[2]


def round_trip(rows):
    tags = tags_of(torch.tensor(rows, dtype=torch.long).view(-1, 4), MASK)
    allowed = allowed_steps(3, CPU)
    assert all(allowed[step] for path in tags.tolist() for step in pairwise([0, *path, 0]))
    return spans_of(tags, torch.ones(*MASK.shape, 7)).rows.tolist()


@given(st.lists(spans, max_size=10))
def test_spans_that_do_not_overlap_come_back_whole(rows):
    flat = [row for n, row in enumerate(rows) if not any(touch(row, other) for other in rows[:n])]
    assert round_trip(flat) == sorted(flat)


@given(st.lists(spans, min_size=1, max_size=10))
def test_of_overlapping_spans_none_is_cut_and_the_widest_stays(rows):
    found = round_trip(rows)
    assert all(row in rows for row in found)
    assert max(rows, key=lambda row: row[2] - row[1]) in found
    assert all(row in found for row in rows if sum(touch(row, other) for other in rows) == 1)


def test_an_inside_tag_follows_only_its_own_type():
    # O, B-a, I-a, B-b, I-b
    forbidden = (~allowed_steps(2, CPU)).nonzero().tolist()
    assert forbidden == [[0, 2], [0, 4], [1, 4], [2, 4], [3, 2], [4, 2]]


def test_a_span_scores_as_its_least_likely_tag():
    tags, chances = torch.tensor([[1, 2, 2, 0, 1]]), torch.tensor([[0.75, 0.25, 0.5, 0.125, 1]])
    marginals = torch.eye(3)[tags] * chances[..., None]
    assert spans_of(tags, marginals).scores.tolist() == [0.25, 1]
