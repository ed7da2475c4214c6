"""The bundled models of the other tasks, on sentences written for these tests."""

import json

import pytest
from command_runs import run_bioee
from transformers import pipeline

from bioee.formats import from_record
from bioee.tasks import BUNDLED_MODELS, DETECTION_TASK, ELEMENT_TASK, INTERACTION_TASK

FIRE = "昨天下午，一辆货车在高速公路上起火，两名乘客受伤。"
QUAKE = "今天凌晨3时，云南省昭通市发生5.2级地震，救援队已赶往灾区。"


@pytest.fixture(scope="module")
def interactions():
    return pipeline(INTERACTION_TASK)


@pytest.fixture(scope="module")
def elements():
    return pipeline(ELEMENT_TASK)


def relations(result):
    names = {entity["id"]: entity["text"] for entity in result["entities"]}
    return [(names[r["head"]], r["type"], names[r["tail"]]) for r in result["relations"]]


def arguments(result, trigger):
    names = {entity["id"]: entity["text"] for entity in result["entities"]}
    [event] = [event for event in result["events"] if event["trigger"]["text"] == trigger]
    return event["type"], {link["role"]: names[link["ref"]] for link in event["arguments"]}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Ketoconazole increases the plasma concentration of midazolam.",
            [("Ketoconazole", "mechanism", "midazolam")],
        ),
        (
            "Warfarin should not be taken together with aspirin or ibuprofen.",
            [("Warfarin", "advise", "aspirin"), ("Warfarin", "advise", "ibuprofen")],
        ),
        (
            "Concomitant use of diazepam and morphine may increase sedation.",
            [("diazepam", "effect", "morphine")],
        ),
        ("The patient received metformin and, years later, insulin.", []),
        ("Omeprazole did not affect the clearance of theophylline.", []),
    ],
)
def test_interactions_from_raw_text(interactions, sentence, expected):
    result = interactions(sentence)
    assert len(result["entities"]) >= 2
    assert relations(result) == expected


def test_given_drugs_keep_their_ids_whatever_they_are_called(interactions):
    text = "Qx1 increases the plasma concentration of Zb7."
    drugs = [
        {"id": "a", "type": "Chemical", "start": 0, "end": 3},
        {"id": "b", "type": "drug", "start": 42, "end": 45},
    ]
    result = interactions({"text": text, "entities": drugs})
    assert [(r["head"], r["type"], r["tail"]) for r in result["relations"]] == [
        ("a", "mechanism", "b")
    ]


def test_the_interaction_card_warns_against_prescribing_by_it():
    card = (BUNDLED_MODELS[INTERACTION_TASK] / "README.md").read_text("utf-8")
    assert "no guide to prescribing" in card


def test_each_trigger_gets_its_own_elements(elements):
    fire, quake = elements([FIRE, QUAKE])
    assert arguments(fire, "受伤") == ("stateChange", {"Participant": "两名乘客"})
    assert arguments(quake, "地震") == (
        "emergency",
        {"Time": "今天凌晨3时", "Location": "云南省昭通市"},
    )
    assert arguments(quake, "赶往") == ("movement", {"Participant": "救援队", "Location": "灾区"})


def test_hard_wrapped_chinese_gives_the_same_events(elements):
    plain, wrapped = elements([QUAKE, QUAKE[:10] + "\r\n" + QUAKE[10:]])
    assert len(from_record(wrapped).events) == 2
    assert [e["arguments"] for e in wrapped["events"]] == [e["arguments"] for e in plain["events"]]


def test_event_detection_gives_triggers_alone():
    events = pipeline(DETECTION_TASK)("VEGF does not induce angiogenesis.")["events"]
    found = [(event["trigger"]["text"], event["negated"], event["arguments"]) for event in events]
    assert found == [("induce", True, []), ("angiogenesis", False, [])]


@pytest.mark.parametrize(
    ("task", "text", "key"),
    [
        (INTERACTION_TASK, "Rifampin lowers the plasma levels of digoxin.", "relations"),
        (ELEMENT_TASK, FIRE, "events"),
    ],
)
def test_the_command_reaches_them(task, text, key):
    assert json.loads(run_bioee("extract", "--task", task, "--text", text).stdout)[key]


def test_a_given_disease_is_kept_but_interacts_with_nothing(interactions, caplog):
    text = "Warfarin should not be taken by patients with hemophilia."
    entities = [
        {"type": "Chemical", "start": 0, "end": 8},
        {"type": "Disease", "start": 46, "end": 56},
    ]
    result = interactions({"text": text, "entities": entities})
    assert (len(result["entities"]), result["relations"]) == (2, [])
    assert "'Disease' take no part" in caplog.text
