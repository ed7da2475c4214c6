import pytest

from bioee.document import Document, Mention, Relation
from bioee.features.annotation import CROSS_SENTENCE_RELATIONS, align
from bioee.schema import FORWARD, Schema
from bioee.text.segmentation import segment

TEXT = "Velmo root dulls Oskel. Tarnip helps."
SPANS = {"Velmo": (0, 5), "Velmo root": (0, 10), "Oskel": (17, 22), "Tarnip": (24, 30)}


def related(head, tail):
    entities = tuple(Mention(words, words, *span, words) for words, span in SPANS.items())
    return Document("d1", TEXT, entities, relations=(Relation("R1", "link", head, tail),))


@pytest.mark.parametrize(
    "ends",
    [("Velmo", "Oskel"), ("Oskel", "Velmo"), ("Velmo", "Velmo root"), ("Velmo root", "Velmo")],
)
def test_a_relation_keeps_its_direction(ends):
    document = related(*ends)
    (sentence, _), _ = align(document, segment(document))
    [relation], nodes = sentence.relations, list(sentence.nodes)
    in_order = nodes[relation.first].type, nodes[relation.second].type
    assert (in_order if relation.direction == FORWARD else in_order[::-1]) == ends
    assert Schema.learn([document]).relation_types == {"link": [relation.direction]}


def test_a_relation_between_sentences_is_counted_as_lost():
    document = related("Oskel", "Tarnip")
    sentences, losses = align(document, segment(document))
    assert [sentence.relations for sentence in sentences] == [[], []]
    assert +losses == {CROSS_SENTENCE_RELATIONS: 1}
