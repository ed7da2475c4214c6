from hypothesis import given
from hypothesis import strategies as st

from bioee.decoding.grammar import Grammar
from bioee.features.labels import Labels
from bioee.schema import EventType, Schema

EVENTS = Schema([], [], [], dict.fromkeys("XYZ", EventType([[]], {}, [])))
tags = st.lists(st.sampled_from([f"{part}-{kind}" for part in "BI" for kind in "XYZ"]), unique=True)


@given(st.lists(tags, max_size=6))
def test_a_tag_may_follow_one_that_holds_every_type_that_it_continues(tags):
    def may_follow(before, after):
        return {part[2:] for part in after if part[0] == "I"} <= {part[2:] for part in before}

    tags = [[], *tags]
    steps = Grammar.of(Labels({"s": EVENTS}, tags, [], 4)).tag_steps
    assert steps.tolist() == [[may_follow(before, after) for after in tags] for before in tags]


def test_each_schema_allows_only_its_own_relations_and_directions():
    one = Schema(["Remedy"], [], [], {}, {"boost": ["forward"], "dull": ["backward"]})
    other = Schema(["Remedy"], [], [], {}, {"dull": ["backward", "forward"]})
    labels = Labels({"one": one, "other": other, "events": EVENTS}, [[]], [], 4)
    assert [*labels.relation_ids] == [
        ("boost", "forward"),
        ("dull", "backward"),
        ("dull", "forward"),
    ]
    classes = Grammar.of(labels).relation_classes.int().tolist()
    assert classes == [[1, 1, 1, 0], [1, 0, 1, 1], [1, 0, 0, 0]]
