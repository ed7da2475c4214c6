import random
from dataclasses import fields, replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import documents

from bioee.document import Document, Event, Mention, Relation, Trigger
from bioee.errors import BioeeError
from bioee.scoring import (
    Counts,
    Measure,
    Protocol,
    Report,
    bootstrap,
    compare_documents,
    score_documents,
)

SEEDS = st.integers(0, 2**32)


def document(name, places):
    """One event for each of some of the ten words."""
    events = (Event(f"E{i}", "Growth", Trigger(5 * i, 5 * i + 4, "grow")) for i in places)
    return Document(f"d{name}", "grow " * 10, events=tuple(events))


def corpus(size):
    return [document(name, range(1 + name % 5)) for name in range(size)]


def system(gold, skill, rng):
    """Finds each event with probability `skill`, and invents others the more the less it has."""
    return [
        document(
            name,
            [i for i in range(len(answer.events)) if rng.random() < skill]
            + [i for i in (7, 9) if rng.random() > skill],
        )
        for name, answer in enumerate(gold)
    ]


def contest(seed, size=30, skills=(0.6, 0.6)):
    gold, rng = corpus(size), random.Random(seed)
    return gold, *(system(gold, skill, rng) for skill in skills)


def test_a_case_small_enough_to_work_out():
    gold = [document(0, [0]), document(1, [0])]
    result = compare_documents(gold, [gold[0], document(1, [5])], gold)
    assert (result.first, result.second) == (Counts(2, 1, 2, 1), Counts(2, 2, 2, 2))
    # A draw holds the second document 0, 1 or 2 times; a quarter of draws are thus ties.
    assert (result.difference, result.interval) == (50, (0, 100))
    assert result.p_value == pytest.approx(0.5, abs=0.03)


def test_every_total_of_a_report_is_a_measure():
    assert set(get_args(Measure)) == {part.name for part in fields(Report) if part.type is Counts}


@settings(max_examples=15)
@given(
    st.lists(documents(st.just("VEGF induces growth"), extras=False), min_size=6, max_size=6),
    st.sampled_from(get_args(Protocol)),
)
def test_scores_are_the_scorers_own(drawn, protocol):
    gold, other = ([replace(d, id=str(i)) for i, d in enumerate(drawn[at::2])] for at in (0, 1))
    sides = [gold[0], *other[1:]], [other[0], *gold[1:]]
    first, second = (score_documents(gold, side, protocol=protocol) for side in sides)
    for measure in get_args(Measure):
        if getattr(first, measure).gold:
            result = compare_documents(
                gold, *sides, measure=measure, protocol=protocol, samples=100
            )
            assert result.first == getattr(first, measure)
            assert result.second == getattr(second, measure)
            assert result.match == first.match


@settings(max_examples=10)
@given(SEEDS)
def test_identical_predictions_do_not_differ(seed):
    gold, first, _ = contest(seed)
    result = compare_documents(gold, first, first, samples=200, seed=seed)
    assert (result.difference, result.interval, result.p_value) == (0, (0, 0), 1)


@settings(max_examples=10)
@given(SEEDS)
def test_swapping_the_systems_negates_the_difference(seed):
    gold, first, second = contest(seed)
    forth = compare_documents(gold, first, second, samples=200, seed=seed)
    back = compare_documents(gold, second, first, samples=200, seed=seed)
    assert (back.difference, back.p_value) == (-forth.difference, forth.p_value)
    assert back.interval == pytest.approx((-forth.interval[1], -forth.interval[0]))


@settings(max_examples=10)
@given(SEEDS)
def test_a_clearly_better_system_is_significant(seed):
    result = compare_documents(*contest(seed, skills=(0.4, 0.9)), samples=999, seed=seed)
    assert 0 < result.interval[0] < result.difference < result.interval[1]
    assert result.p_value == 2 / 1000


def test_equally_good_systems_are_rarely_told_apart():
    values = [compare_documents(*contest(s), samples=300, seed=s).p_value for s in range(100)]
    assert sum(p < 0.05 for p in values) <= 10
    assert 35 <= sum(p < 0.5 for p in values) <= 65  # nor is the test merely timid


def test_only_the_seed_changes_the_figures(monkeypatch):
    sides = contest(0)
    result = compare_documents(*sides, samples=500)
    assert compare_documents(*map(reversed, sides), samples=500) == result
    assert compare_documents(*sides, samples=500, seed=1).interval != result.interval
    monkeypatch.setattr(bootstrap, "_BLOCK_DRAWS", 7 * 30)
    assert compare_documents(*sides, samples=500) == result


ENTITIES = {"entities": (Mention("T1", "Time", 0, 4, "grow"), Mention("T2", "Drug", 5, 9, "grow"))}
RELATIONS = ENTITIES | {"relations": (Relation("R1", "effect", "T1", "T2"),)}


@pytest.mark.parametrize(
    ("last", "protocol", "measure"),
    [
        (replace(document(1, [2]), **RELATIONS), "cec", "elements"),
        (replace(document(1, [2]), **RELATIONS), "bionlp", "events"),
        (replace(document(1, []), **RELATIONS), "bionlp", "relations"),
        (replace(document(1, []), **ENTITIES), "bionlp", "entities"),
    ],
)
def test_the_default_measure_is_what_the_gold_annotates(last, protocol, measure):
    gold = [document(0, []), last]
    result = compare_documents(gold, corpus(2), gold, protocol=protocol, samples=100)
    assert (result.measure, result.second.f1) == (measure, 100)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"measure": "relations"}, "the gold has no relations"),
        ({"measure": "elements"}, "only under the cec protocol"),
        ({"measure": "by_type"}, "measure must be one of events, "),
        ({"protocol": "mlee"}, "protocol must be one of"),
        ({"samples": 99}, "samples must be a whole number, at least 100"),
        ({"samples": 1e4}, "samples must be a whole number"),
        ({"seed": -1}, "seed must be a whole number, at least 0"),
        (dict.fromkeys(("gold", "first", "second"), corpus(1)), "needs more than one"),
        ({"gold": []}, "^there are no gold documents"),
        ({"gold": corpus(3) * 2}, "^duplicate gold document"),
        ({"first": corpus(2)}, "the first predictions: no prediction for document 'd2'"),
        ({"second": corpus(4)}, "the second predictions: no gold for document 'd3'"),
    ],
)
def test_bad_input_is_explained(changes, message):
    with pytest.raises(BioeeError, match=message):
        compare_documents(**dict.fromkeys(("gold", "first", "second"), corpus(3)) | changes)
