"""Each task's pipeline, with a tiny checkpoint."""

import pytest
from transformers import pipeline

from bioee.errors import CheckpointError
from bioee.tasks import DETECTION_TASK, ELEMENT_TASK, EVENT_TASK, INTERACTION_TASK


def words(result):
    return {entity["id"]: entity["text"] for entity in result["entities"]}


def triggers(result):
    assert not any(event["arguments"] for event in result["events"])
    return sorted((event["type"], event["trigger"]["text"]) for event in result["events"])


@pytest.mark.parametrize("name", ["eegcn relations", "sdpgru"])
def test_a_relation_points_from_its_head_wherever_that_stands(name, trained):
    extract = pipeline(INTERACTION_TASK, model=trained(name))
    result = extract("Oskel is dulled by Velmo root. Tarnip boosts Quenix.")
    named = words(result)
    found = [(r["type"], named[r["head"]], named[r["tail"]]) for r in result["relations"]]
    assert found == [("dull", "Velmo root", "Oskel"), ("boost", "Tarnip", "Quenix")]
    assert result["events"] == []


@pytest.mark.parametrize("name", ["eegcn relations", "sdpgru"])
def test_given_drugs_keep_their_ids_and_min_score_only_filters(name, trained):
    extract = pipeline(INTERACTION_TASK, model=trained(name))
    entities = [
        {"id": "R1", "type": "Remedy", "start": 0, "end": 6},
        {"id": "other", "type": "remedy", "start": 14, "end": 20},
    ]
    record = {"text": "Tarnip boosts Quenix.", "entities": entities}
    [relation] = extract(record)["relations"]
    assert (relation["id"], relation["head"], relation["tail"]) == ("R2", "R1", "other")
    assert extract(record, min_score=relation["score"])["relations"] == [relation]
    unrelated = "Shelve 2 jars of Oskel near Tarnip."
    assert [len(extract(unrelated, min_score=floor)["relations"]) for floor in (0, 0.5)] == [1, 0]


def test_elements_are_grouped_with_their_own_trigger(trained):
    result = pipeline(ELEMENT_TASK, model=trained("agcee"))("小猫买菜，3月12日邻居在河边清洗红薯。")
    found = {
        event["trigger"]["text"]: {a["role"]: words(result)[a["ref"]] for a in event["arguments"]}
        for event in result["events"]
    }
    assert found == {
        "买": {"Participant": "小猫"},
        "清洗": {"Time": "3月12日", "Participant": "邻居", "Location": "河边", "Object": "红薯"},
    }


@pytest.mark.parametrize("name", ["eegcn", "crfattn", "eiegat"])
def test_detection_gives_each_trigger_once_without_arguments(name, trained):
    detect = pipeline(DETECTION_TASK, model=trained(name))
    two_events_on_each = detect("Ada stops the boiling of rice and plums.")
    assert triggers(two_events_on_each) == [("Boil", "boiling"), ("Stop", "stops")]
    two_types = detect("We saw overboiling of rice in the pot.")
    assert triggers(two_types) == [("Boil", "overboiling"), ("Overdo", "overboiling")]
    results = detect(["Bo never boils beans.", "Bo boils beans."])
    assert [[event["negated"] for event in one["events"]] for one in results] == [[True], [False]]


def test_detection_needs_no_argument(trained):
    record = {"text": "Bo boils beans.", "entities": [{"type": "Cook", "start": 0, "end": 2}]}
    assert pipeline(EVENT_TASK, model=trained("eegcn"))(record)["events"] == []
    detect = pipeline(DETECTION_TASK, model=trained("eegcn"))
    assert triggers(detect(record, min_score=0.1)) == [("Boil", "boils")]


def test_an_element_model_detects_events(trained):
    detect = pipeline(DETECTION_TASK, model=trained("agcee"))
    assert triggers(detect("邻居没有煮白菜。")) == [("Cook", "煮")]


@pytest.mark.parametrize(
    ("name", "task", "offer"),
    [
        ("eegcn", INTERACTION_TASK, EVENT_TASK),
        ("eegcn relations", EVENT_TASK, INTERACTION_TASK),
        ("crfattn", ELEMENT_TASK, EVENT_TASK),
        ("eiegat", EVENT_TASK, DETECTION_TASK),
        ("sdpgru", DETECTION_TASK, INTERACTION_TASK),
        ("agcee", EVENT_TASK, ELEMENT_TASK),
    ],
)
def test_a_model_of_another_task_says_what_it_can_do(name, task, offer, trained):
    with pytest.raises(CheckpointError, match=f"model cannot do {task}, only {offer}"):
        pipeline(task, model=trained(name))
