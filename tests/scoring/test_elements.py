"""The cec protocol: triggers and four kinds of element, by exact span."""

from dataclasses import astuple

from bioee.document import Document, Event, Mention, Trigger
from bioee.scoring import Counts, score_documents

TEXT = "昨天小猫在河边用锅煮白菜"


def document(triggers, **elements):
    def span(words):
        return TEXT.index(words), TEXT.index(words) + len(words), words

    entities = [Mention(kind, kind, *span(words), given=False) for kind, words in elements.items()]
    events = [Event(kind, kind, Trigger(*span(words))) for kind, words in triggers.items()]
    return Document("d1", TEXT, tuple(entities), tuple(events))


GOLD = document({"Cook": "煮"}, Time="昨天", Participant="小猫", Location="河边", Means="锅")


def by_type(predicted):
    report = score_documents([GOLD], [predicted], protocol="cec")
    assert report.elements == sum(report.elements_by_type.values(), Counts())
    return {kind: astuple(counts) for kind, counts in report.elements_by_type.items()}


def test_an_element_needs_its_type_and_its_exact_span():
    assert by_type(document({"Cook": "锅煮"}, Time="昨天", Object="小猫", Location="在河边")) == {
        "Denoter": (1, 0, 1, 0),
        "Time": (1, 1, 1, 1),
        "Participant": (1, 0, 0, 0),
        "Object": (0, 0, 1, 0),
        "Location": (1, 0, 1, 0),
    }


def test_a_trigger_counts_once_whatever_its_events_types():
    assert by_type(document({"Wash": "煮", "Buy": "煮"}))["Denoter"] == (1, 1, 1, 1)


def test_other_protocols_score_no_elements():
    assert score_documents([GOLD], [GOLD], protocol="cec").to_dict()["elements"]["gold"] == 4
    assert score_documents([GOLD], [GOLD]).elements == Counts()
