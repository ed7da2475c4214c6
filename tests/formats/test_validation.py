import pytest
from hypothesis import given
from strategies import documents

from bioee.document import Argument, Document, Event, Mention, Relation, Section, Trigger
from bioee.errors import InputError
from bioee.formats.validation import MAX_CHARACTERS, MAX_NESTING_DEPTH, validate

TEXT = "VEGF induces growth"
VEGF = Mention("T1", "Protein", 0, 4, "VEGF")


def event(name, *refs):
    arguments = tuple(Argument("Theme", ref) for ref in refs)
    return Event(name, "Regulation", Trigger(5, 12, "induces"), arguments)


def chain(depth):
    return (event("E1"), *(event(f"E{n + 1}", f"E{n}") for n in range(1, depth)))


@given(documents())
def test_valid_documents_pass(document):
    assert validate(document) is document


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"entities": (VEGF, VEGF)}, "T1 is used twice"),
        ({"entities": (Mention("T1", "P", 1, 5, "VEGF"),)}, "'VEGF', but offsets 1-5 hold 'EGF '"),
        ({"entities": (Mention("T1", "P", 13, 30, "growth"),)}, "outside the text"),
        ({"entities": (Mention("T1", "P", -6, 19, "growth"),)}, "outside the text"),
        ({"entities": (Mention("T1", "P", 4, 4, ""),)}, "cover no text"),
        ({"entities": (Mention("T1", "P", 0, 4, "VEGF", ((0, 3), (2, 4))),)}, "overlap"),
        ({"entities": (Mention("T1", "P", 0, 4, "VEGF", ((0, 1), (2, 3))),)}, "its fragments"),
        ({"events": (Event("E1", "Growth", Trigger(0, 6, "growth")),)}, "E1 quotes 'growth'"),
        ({"events": (event("E1", "T9"),)}, "E1 refers to T9"),
        ({"relations": (Relation("R1", "x", "T1", "T9"),), "entities": (VEGF,)}, "refers to T9"),
        ({"equivalences": (("T1", "T9"),), "entities": (VEGF,)}, "equivalence names T9"),
        ({"events": (event("E1", "E1"),)}, "cycle: E1 -> E1"),
        ({"events": (event("E1", "E2"), event("E2", "E3"), event("E3", "E1"))}, "E1 -> E2 -> E3"),
        ({"events": chain(5000)}, "deeper than the limit"),
        ({"sentences": ((0, 40),)}, "a sentence has offsets 0-40"),
        ({"sections": (Section("title", 9, 2),)}, "section 'title'"),
    ],
)
def test_faults_are_named(parts, cause):
    with pytest.raises(InputError, match=f"^in.jsonl: document 'd1': .*{cause}"):
        validate(Document("d1", TEXT, **parts), "in.jsonl")


def test_the_limits_are_inclusive():
    assert validate(Document("d1", TEXT.ljust(MAX_CHARACTERS), events=chain(MAX_NESTING_DEPTH)))
    with pytest.raises(InputError, match="over the limit"):
        validate(Document("d1", " " * (MAX_CHARACTERS + 1)))
    with pytest.raises(InputError, match="deeper than"):
        validate(Document("d1", TEXT, events=chain(MAX_NESTING_DEPTH + 1)))


def test_text_that_cannot_be_saved_is_refused():
    with pytest.raises(InputError, match="surrogate pair at offset 2"):
        validate(Document("d1", "a \ud83d"))
