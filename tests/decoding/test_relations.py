import pytest
import torch

from bioee.decoding.grammar import Grammar
from bioee.decoding.mentions import Mentions
from bioee.decoding.relations import EntityPairs, entity_pairs, gold_classes, likeliest_relations
from bioee.features.labels import Labels
from bioee.schema import Schema

SCHEMAS = {
    "pairs": Schema(["Remedy"], [], [], {}, {"boost": ["forward"]}),
    "names": Schema(["Remedy"], [], [], {}),
}
GRAMMAR = Grammar.of(Labels(SCHEMAS, [[]], [], 4))
PAIRS = EntityPairs(torch.tensor([0, 0, 1]), torch.tensor([1, 2, 2]))


def test_entities_pair_once_in_the_order_of_the_text_where_the_schema_has_relations():
    places = [(0, 4), (1, 0), (0, 0), (1, 2), (2, 1), (0, 2)]
    entities = torch.tensor([[sentence, token, token, 0] for sentence, token in places])
    pairs = entity_pairs(entities, torch.tensor([0, 1, 0]), GRAMMAR)
    assert sorted(torch.stack(pairs, 1).tolist()) == [[2, 0], [2, 5], [5, 0]]


def test_a_pair_without_annotation_has_class_zero():
    assert gold_classes(PAIRS, torch.tensor([[1, 2, 3], [0, 1, 1], [5, 6, 2]])).tolist() == [
        1,
        0,
        3,
    ]


def test_a_relation_scores_as_its_likeliest_class_and_the_doubt_of_its_entities():
    entities = Mentions(torch.zeros(3, 4), torch.tensor([1, 1, 0.25]))
    chances = torch.tensor([[0.6, 0.1, 0.3], [0.1, 0.8, 0.1], [0.6, 0.1, 0.3]])
    rows, scores = likeliest_relations(entities, PAIRS, chances.log(), floor=0.2)
    assert rows.tolist() == [[0, 1, 2], [0, 2, 1]]
    assert scores.tolist() == pytest.approx([0.3, 0.4])
