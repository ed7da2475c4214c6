import pytest
import torch

from bioee.layers.indexing import distance_buckets
from bioee.layers.pooling import AttentionPooling, PairAttention

MASK = torch.arange(5) < torch.tensor([[5], [3]])


@pytest.fixture
def states():
    torch.manual_seed(0)
    return torch.randn(2, 5, 4)


def test_attention_pooling_weighs_only_real_tokens(states):
    layer, real = AttentionPooling(4), states[1, :3]
    expected = layer.score(real.tanh())[:, 0].softmax(0) @ real
    torch.testing.assert_close(layer(states, MASK)[1], expected)


@pytest.mark.parametrize("most_cells", [1, 1000])
def test_pair_attention_equals_its_formula_in_chunks_of_any_size(states, most_cells, monkeypatch):
    monkeypatch.setattr("bioee.layers.pooling._MOST_CELLS", most_cells)
    layer, queries = PairAttention(4, 3, 6, heads=2), torch.randn(2, 3)
    firsts, seconds = torch.tensor([[0, 0, 0], [1, 0, 1]]), torch.tensor([[0, 3, 4], [1, 2, 2]])
    hidden = layer.from_state(states[1, :3]) + layer.from_query(queries[1])
    hidden = hidden + layer.from_first(distance_buckets(torch.tensor([0, 0, 1]), 12))
    hidden = hidden + layer.from_second(distance_buckets(torch.tensor([-2, -1, 0]), 12))
    weights = layer.score(hidden.tanh()).softmax(0).repeat_interleave(2, 1)
    pooled = layer(states, MASK, firsts, seconds, queries)
    torch.testing.assert_close(pooled[1], (weights * states[1, :3]).sum(0))
