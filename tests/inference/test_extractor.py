"""Odd but real input, through a tiny model that knows how people write about cooking."""

import textwrap
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import documents
from tiny_training import cooking_documents

from bioee.document import Document, Mention
from bioee.errors import BioeeError
from bioee.formats.validation import validate
from bioee.inference import Extractor

SENTENCE = "Ada stops the boiling of rice and plums."


@pytest.fixture(scope="module")
def extract(tiny_checkpoint):
    extractor = Extractor.from_pretrained(tiny_checkpoint)

    def run(*items, **options):
        inputs = [Document("d", item) if isinstance(item, str) else item for item in items]
        return [validate(result) for result in extractor.extract(inputs, **options)]

    return run


def graph(document):
    """The events, without offsets, ids and scores."""
    by_id = {item.id: item for item in (*document.entities, *document.events)}

    def show(item):
        if isinstance(item, Mention):
            return " ".join(item.text.split())
        arguments = sorted(f"{a.role}={show(by_id[a.ref])}" for a in item.arguments)
        return f"{item.type}({', '.join(arguments)})"

    return sorted(map(show, document.events))


def with_entities(text, *entities, mode="given"):
    mentions = [
        Mention(f"T{n}", kind, text.index(words), text.index(words) + len(words), words)
        for n, (kind, words) in enumerate(entities, 1)
    ]
    return Document("d", text, tuple(mentions), entity_mode=mode)


def test_nested_events_from_raw_text(extract):
    assert graph(extract(SENTENCE)[0]) == [
        "Boil(Item=plums)",
        "Boil(Item=rice)",
        "Stop(Action=Boil(Item=plums), Agent=Ada)",
        "Stop(Action=Boil(Item=rice), Agent=Ada)",
    ]


@pytest.mark.parametrize(
    "text",
    [
        *(end.join(textwrap.wrap(SENTENCE, 12)) for end in ("\n", "\r\n", "\r", "\u2028")),
        "\ufeff" + SENTENCE.replace(" ", "\u00a0"),
        "😀𝛼e\u0301\n\n" + SENTENCE,
        SENTENCE.replace("boiling", "boi-\nling"),
    ],
)
def test_text_as_people_paste_it_gives_the_same_events(extract, text):
    pasted, clean = extract(text, SENTENCE)
    assert graph(pasted) == graph(clean)


def test_blank_documents_keep_their_place(extract):
    results = extract("", SENTENCE, " \n", SENTENCE, "\u200b")
    assert [len(result.events) for result in results] == [0, 4, 0, 4, 0]
    assert extract("") == [Document("d", "")]


def test_the_end_of_a_long_document_is_read(extract):
    [result] = extract("x" * 500 + ". " + "Nothing happened. " * 3000 + SENTENCE)
    assert graph(result)[-4:] == graph(extract(SENTENCE)[0])


def test_the_end_of_a_sentence_of_thousands_of_words_is_read(extract):
    [result] = extract("Nothing happened " * 2560 + "Bo boils rice")
    assert len(result.sentences) > 10
    assert graph(result)[-1] == "Boil(Agent=Bo, Item=rice)"


def test_one_word_sentences_and_a_very_long_word(extract):
    [result] = extract("Rice. Boil! " + "Methyl" * 84 + ". Bo boils rice.")
    assert [end - start for start, end in result.sentences] == [5, 5, 505, 14]
    assert "Boil(Agent=Bo, Item=rice)" in graph(result)


def test_entity_modes(extract):
    document = with_entities("Bo boils rice.", ("Food", "rice"))
    texts = {
        mode: [
            (entity.text, entity.given) for entity in extract(document, entities=mode)[0].entities
        ]
        for mode in ("given", "merge", "find")
    }
    assert texts == {
        "given": [("rice", True)],
        "merge": [("rice", True), ("Bo", False)],
        "find": [("Bo", False), ("rice", False)],
    }


def test_a_type_that_is_never_given_is_still_found(extract):
    [result] = extract(with_entities("We saw overboiling of rice in the pot.", ("Food", "rice")))
    assert "Boil(Item=rice, Vessel=pot)" in graph(result)


@pytest.mark.parametrize("kind", ["food", "Ingredient"])
def test_an_entity_of_an_unknown_type_takes_part_and_keeps_its_type(extract, kind):
    document = with_entities("Bo boils rice.", ("Cook", "Bo"), (kind, "rice"))
    [result] = extract(document)
    assert graph(result) == ["Boil(Agent=Bo, Item=rice)"]
    assert result.entities == document.entities


def test_a_repeated_entity_does_not_repeat_its_events(extract):
    document = with_entities("Bo boils rice.", ("Cook", "Bo"), ("Food", "rice"), ("Food", "rice"))
    [result] = extract(document)
    assert (graph(result), len(result.entities)) == (["Boil(Agent=Bo, Item=rice)"], 3)


def test_an_entity_may_start_inside_a_word(extract):
    [result] = extract(with_entities("Bo boilsrice.", ("Cook", "Bo"), ("Food", "rice")))
    assert graph(result) == ["Boil(Agent=Bo, Item=rice)"]


def test_new_ids_avoid_the_given_ones(extract):
    document = with_entities("Bo boils rice.", ("Food", "rice"), mode="merge")
    [result] = extract(replace(document, entities=(replace(document.entities[0], id="E1"),)))
    assert graph(result) == ["Boil(Agent=Bo, Item=rice)"]


def test_changing_the_gold_changes_no_prediction(extract):
    gold = cooking_documents(3, 7)
    bare = [replace(d, entities=d.given_entities, events=(), sentences=((0, 3),)) for d in gold]
    assert extract(*gold) == extract(*bare)


def test_min_score_only_filters(extract):
    [all_events] = extract("Bo stirs rice, plums and boils the boiling of beans.", min_score=0)
    middle = sorted(event.score for event in all_events.events)[len(all_events.events) // 2]
    [best] = extract(all_events.text, min_score=middle)
    expected = [event.score for event in all_events.events if event.score >= middle]
    assert sorted(event.score for event in best.events) == sorted(expected)
    assert len(expected) < len(all_events.events)


@pytest.mark.parametrize("option", [{"schema": "x"}, {"entities": "x"}, {"min_score": 50}])
def test_a_bad_option_is_named(extract, option):
    with pytest.raises(BioeeError, match=next(iter(option))):
        extract(SENTENCE, **option)


words = st.sampled_from([*SENTENCE.split(), "overboiling", "boils", "\r\n", "😀", "(", "e\u0301"])


@settings(max_examples=40)
@given(
    documents(st.lists(words | st.text(max_size=3), max_size=20).map(" ".join)),
    st.sampled_from(["given", "merge", "find"]),
)
def test_any_document_gives_a_valid_result(extract, document, mode):
    [result] = extract(document, entities=mode, min_score=0.01)  # `extract` validates it
    assert result.text == document.text
    assert result.given_entities == (() if mode == "find" else document.given_entities)
