"""Given entities in awkward numbers and places, with gold labels standing in for a model."""

from bioee.document import Argument, Document, Event, Mention, Trigger
from bioee.training.ceiling import NO_VOCABULARY, decode_gold
from bioee.training.examples import Examples


def items_boiled(text, foods):
    """The ids of the foods that still have their event after features and decoding."""
    events = tuple(
        Event(f"E{n}", "Boil", Trigger(0, 4, "Boil"), (Argument("Item", food.id),))
        for n, food in enumerate(foods)
    )
    gold = Document("d", text, foods, events, entity_mode="given")
    [result] = decode_gold([gold], Examples.of({"cooking": [gold]}, NO_VOCABULARY).labels())
    assert result.entities == foods
    return sorted(argument.ref for event in result.events for argument in event.arguments)


def test_each_of_200_listed_entities_keeps_its_event():
    foods = tuple(Mention(f"T{n:03}", "Food", 5 + 6 * n, 9 + 6 * n, "rice") for n in range(200))
    assert items_boiled("Boil " + ", ".join(["rice"] * 200), foods) == [food.id for food in foods]


def test_overlapping_and_discontinuous_entities_keep_their_events():
    foods = (
        Mention("T1", "Food", 5, 26, "red and green lentils", fragments=((5, 8), (19, 26))),
        Mention("T2", "Food", 13, 26, "green lentils"),
        Mention("T3", "Food", 19, 26, "lentils"),
    )
    assert items_boiled("Boil red and green lentils.", foods) == ["T1", "T2", "T3"]
