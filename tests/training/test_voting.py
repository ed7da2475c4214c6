from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny_training import cooking_documents

from bioee.decoding.thresholds import Thresholds
from bioee.document import Argument, Document, Event, Mention, Relation, Trigger
from bioee.formats.validation import validate
from bioee.scoring import score_documents
from bioee.training.voting import vote

TEXT = "Bo stops boiling rice"


def result(prefix, boil, stop=None, negation=0.0):
    rice = Mention(f"T{prefix}", "Food", 17, 21, "rice", given=False, score=0.9)
    item = (Argument("Item", rice.id),)
    inner = Event(f"E{prefix}", "Boil", Trigger(9, 16, "boiling"), item, score=boil)
    events = [replace(inner, negation_score=negation, speculation_score=0.0)]
    if stop:
        action = (Argument("Action", inner.id),)
        outer = Event(f"E{prefix}0", "Stop", Trigger(3, 8, "stops"), action, score=stop)
        events.append(replace(outer, negation_score=0.0, speculation_score=0.0))
    return Document("d", TEXT, (rice,), tuple(events))


def scores(document):
    return {event.type: event.score for event in validate(document).events}


def test_equal_events_are_averaged_whatever_their_ids_and_a_missing_one_counts_zero():
    results = [result(1, 0.9, 0.8), result(2, 0.5)]
    assert scores(vote(results, Thresholds(event=0.3))) == pytest.approx({"Boil": 0.7, "Stop": 0.4})
    assert scores(vote(results, Thresholds(event=0.5))) == pytest.approx({"Boil": 0.7})


def test_an_unlikely_entity_stays_if_a_kept_event_needs_it():
    assert len(vote([result(1, 0.9)], Thresholds(entity=0.95)).entities) == 1
    assert vote([result(1, 0.1)], Thresholds(entity=0.95)).entities == ()


def test_negation_is_the_mean_of_those_that_found_the_event():
    results = [result(1, 0.9, negation=0.9), result(2, 0.9, negation=0.3), Document("d", TEXT)]
    assert vote(results, Thresholds(negation=0.55)).events[0].negated
    assert not vote(results, Thresholds(negation=0.65)).events[0].negated


def test_relations_are_voted_on_with_their_direction():
    def related(head, tail):
        entities = Mention("T1", "Cook", 0, 2, "Bo"), Mention("T2", "Food", 17, 21, "rice")
        return Document("d", TEXT, entities, relations=(Relation("R1", "eats", head, tail, 0.9),))

    results = [related("T1", "T2"), related("T2", "T1"), related("T1", "T2")]
    voted = validate(vote(results, Thresholds(event=0.5)))
    assert score_documents(results[:1], [voted]).relations.f1 == 100


@given(st.integers(0, 1000), st.integers(1, 3))
def test_a_unanimous_vote_changes_nothing(seed, voters):
    [gold] = cooking_documents(1, seed)
    voted = validate(vote([gold] * voters, Thresholds()))
    report = score_documents([gold], [voted], match="strict")
    assert (report.events.f1, report.entities.f1) == (100, 100)
