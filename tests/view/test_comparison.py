from collections import Counter
from dataclasses import replace

import pytest
from view.samples import Annotator, dense, simple, simple_gold

from bioee.errors import InputError
from bioee.scoring import score_documents
from bioee.view import render_page
from bioee.view.comparison import compared_items


def verdicts(gold, predicted, kind):
    items = compared_items(gold, predicted)
    return Counter(item.verdict for item in items if item.kind == kind and not item.found_by)


def test_verdicts_agree_with_the_scorer():
    gold = dense()
    # Changing a nested event's type also spoils the events built on it.
    events = [replace(e, type="Growth") if e.type == "Phosphorylation" else e for e in gold.events]
    predicted = replace(gold, events=tuple(events))
    counts = score_documents([gold], [predicted]).events
    assert counts.predicted - counts.predicted_matched == 3
    assert verdicts(gold, predicted, "event") == {
        "hit": counts.predicted_matched,
        "false": counts.predicted - counts.predicted_matched,
        "miss": counts.gold - counts.gold_matched,
    }


def test_a_near_trigger_and_an_equivalent_entity_make_a_hit():
    def annotated(trigger, theme):
        a = Annotator("Interleukin-2 (IL-2) is strongly expressed.")
        names = {name: a.entity("Gene", name) for name in ("Interleukin-2", "IL-2")}
        a.event("Gene_expression", trigger, {"Theme": names[theme]})
        return a.document(equivalences=(tuple(names.values()),))

    gold, predicted = (
        annotated("expressed", "IL-2"),
        annotated("strongly expressed", "Interleukin-2"),
    )
    assert verdicts(gold, predicted, "event") == {"hit": 1}


def test_entities_and_relations_are_judged_too():
    def annotated(relation_type, food_type):
        a = Annotator("Aspirin, warfarin and grapefruit interact.")
        aspirin, warfarin = a.entity("drug", "Aspirin"), a.entity("drug", "warfarin")
        a.entity(food_type, "grapefruit")
        a.relation("int", aspirin, warfarin)
        a.relation(relation_type, aspirin, warfarin)
        return a.document()

    gold, predicted = annotated("effect", "food"), annotated("advise", "drug")
    assert verdicts(gold, predicted, "relation") == {"hit": 1, "false": 1, "miss": 1}
    assert verdicts(gold, predicted, "entity") == {None: 2, "false": 1, "miss": 1}


def test_a_hit_says_where_its_modifications_differ():
    (hit,) = (item for item in compared_items(simple_gold(), simple()) if item.verdict == "hit")
    assert hit.details == (("in the gold", "speculated"),)


def test_documents_that_do_not_pair_up_are_refused():
    with pytest.raises(InputError, match="dense"):
        render_page([simple(), dense()], [simple_gold()])
