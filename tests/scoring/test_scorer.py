import re
from dataclasses import astuple, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import documents

from bioee.document import Argument, Document, Event, Mention, Relation, Trigger
from bioee.errors import BioeeError
from bioee.scoring import Counts, score_documents

TEXT = "Here Akt (PKB) very strongly blocks, in cells, the tight binding p53 shows to MDM2 at Y19"
TYPES = {"Akt": "Protein", "PKB": "Protein", "p53": "Protein", "MDM2": "Protein", "Y19": "Entity"}
HIT, MISS = (1, 1, 1, 1), (1, 0, 1, 0)


def words(quote):
    return *re.search(re.escape(quote), TEXT).span(), quote


def event(name, trigger, negated=False, **roles):
    arguments = tuple(Argument(*pair) for pair in roles.items())
    kind = "Binding" if name.startswith("B") else "Regulation"
    return Event(name, kind, Trigger(*words(trigger)), arguments, negated)


def document(*events, **parts):
    entities = tuple(Mention(name, kind, *words(name)) for name, kind in TYPES.items())
    return Document("d1", TEXT, **{"entities": entities, "events": events, **parts})


def score(gold, predicted, **options):
    return score_documents([gold], [predicted], **options)


@pytest.mark.parametrize(
    ("gold", "predicted", "bionlp", "ge11"),
    [
        ("blocks", "strongly blocks", HIT, HIT),
        ("blocks", "very strongly blocks", MISS, MISS),
        ("strongly blocks", "strongly", HIT, HIT),
        ("blocks", "blocks, in", MISS, MISS),
        ("in", "in cells,", MISS, MISS),
        ("binding", "binding p53", MISS, MISS),
        ("53 shows", "p53 shows", MISS, HIT),
    ],
)
def test_how_far_a_gold_trigger_widens(gold, predicted, bionlp, ge11):
    pair = document(event("R", gold)), document(event("R", predicted))
    report = score(*pair)
    assert astuple(report.events) == astuple(report.triggers) == bionlp
    assert astuple(score(*pair, protocol="ge11").events) == ge11
    assert astuple(report.strict_triggers) == astuple(score(*pair, match="strict").events) == MISS


@pytest.mark.parametrize(
    ("roles", "bionlp", "ge11"),
    [
        ({"Theme": "MDM2", "Site": "Y19", "Theme2": "p53"}, HIT, HIT),
        ({"Theme": "p53", "Site": "Y19", "Theme2": "MDM2"}, MISS, HIT),
        ({"Theme": "p53", "Theme2": "MDM2"}, MISS, HIT),
        ({"Theme": "p53", "Theme2": "p53"}, MISS, MISS),
        ({"Theme": "p53"}, MISS, MISS),
    ],
)
def test_arguments_are_unordered_and_a_site_follows_its_theme(roles, bionlp, ge11):
    gold = document(event("B", "binding", Theme="p53", Theme2="MDM2", Site2="Y19"))
    predicted = document(event("B", "binding", **roles))
    assert astuple(score(gold, predicted).events) == bionlp
    assert astuple(score(gold, predicted, protocol="ge11").events) == ge11


def test_only_the_golds_equivalences_count():
    same = {"equivalences": (("Akt", "p53"), ("PKB", "p53"))}
    akt, pkb = event("R", "blocks", Cause="Akt"), event("R", "blocks", Cause="PKB")
    assert astuple(score(document(akt, **same), document(pkb)).events) == HIT
    assert astuple(score(document(akt), document(pkb, **same)).events) == MISS


def test_nested_events_and_modifications_need_only_the_themes():
    outer = event("R", "blocks", Theme="B")
    gold = document(outer, event("B", "binding", True, Theme="p53", Site="Y19"))
    predicted = document(outer, event("B", "binding", True, Theme="p53"))
    approximate, strict = score(gold, predicted), score(gold, predicted, match="strict")
    assert approximate.by_type == {"Binding": Counts(*MISS), "Regulation": Counts(*HIT)}
    assert (approximate.negations, approximate.speculations) == (Counts(*HIT), Counts())
    assert (strict.events, strict.modifications) == (Counts(2, 0, 2, 0), Counts(*MISS))


def test_repeating_or_rephrasing_a_prediction_earns_nothing():
    triggers = ["blocks", "blocks", "strongly blocks", "cells", "cells"]
    predicted = document(*(event(f"R{n}", trigger) for n, trigger in enumerate(triggers)))
    events = score(document(event("R", "blocks")), predicted).events
    assert astuple(events) == (1, 1, 2, 1)
    assert (events.precision, events.recall, round(events.f1, 2)) == (50, 100, 66.67)


def test_entities_and_relations_are_compared_by_type_and_characters():
    gold = document(relations=(Relation("R1", "effect", "Akt", "p53"),))
    entities = (
        Mention("a", "Protein", *words("Akt")),
        Mention("b", "Protein", *words("p53")),
        Mention("c", "Cell", *words("MDM2")),
    )
    relations = (Relation("R1", "effect", "a", "b"), Relation("R2", "effect", "b", "a"))
    report = score(gold, document(entities=entities, relations=relations))
    assert report.entities == Counts(5, 2, 3, 2)
    assert report.entities_by_type["Cell"] == Counts(0, 0, 1, 0)
    assert report.relations_by_type == {"effect": Counts(1, 1, 2, 1)}


def test_ace_needs_exact_triggers_and_scores_each_argument_alone():
    gold = document(event("R", "blocks", Agent="Akt", Target="p53"))
    predicted = document(event("R", "strongly blocks", Agent="Akt", Place="p53"))
    untyped = tuple(replace(entity, type="Other") for entity in predicted.entities)
    report = score(gold, replace(predicted, entities=untyped), protocol="ace")
    assert (report.triggers, report.arguments) == (Counts(*MISS), Counts(2, 1, 2, 1))


def test_events_that_share_arguments_a_hundred_deep():
    events = [event("R0", "blocks")]
    events += [event(f"R{n + 1}", "blocks", Theme=f"R{n}", Theme2=f"R{n}") for n in range(99)]
    deep = document(*reversed(events))
    assert score(deep, deep).events == Counts(100, 100, 100, 100)


@given(
    documents(),
    st.sampled_from(["approximate", "strict"]),
    st.sampled_from(["bionlp", "ge11", "ace"]),
)
def test_gold_scores_100_against_itself(gold, match, protocol):
    reordered = replace(gold, entities=gold.entities[::-1], events=gold.events[::-1])
    report = score(gold, reordered, match=match, protocol=protocol)
    for counts, present in [
        (report.events, gold.events),
        (report.triggers, gold.events),
        (report.strict_triggers, gold.events),
        (report.modifications, any(e.negated or e.speculated for e in gold.events)),
        (report.arguments, any(e.arguments for e in gold.events)),
        (report.entities, gold.entities),
        (report.relations, gold.relations),
    ]:
        assert counts.f1 == (100 if present else 0)


@pytest.mark.parametrize(
    ("gold", "predicted", "cause"),
    [
        ("ab", "a", "no prediction for document 'b'"),
        ("a", "abc", "no gold for 2 documents: 'b', 'c'"),
        ("aa", "a", "duplicate gold document 'a'"),
        ("a", "aa", "duplicate predicted document 'a'"),
        ("", "", "no gold documents"),
    ],
)
def test_documents_must_pair_off(gold, predicted, cause):
    with pytest.raises(BioeeError, match=cause):
        score_documents([Document(n, "") for n in gold], [Document(n, "") for n in predicted])


def test_different_texts_and_unknown_options_are_refused():
    with pytest.raises(BioeeError, match="different texts from offset 3"):
        score(Document("a", "one\ntwo"), Document("a", "one\r\ntwo"))
    with pytest.raises(BioeeError, match="approximate, strict, not 'exact'"):
        score(document(), document(), match="exact")
