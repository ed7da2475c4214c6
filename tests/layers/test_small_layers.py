import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from bioee.layers.activation import gelu
from bioee.layers.graph import Tree
from bioee.layers.indexing import pair_up
from bioee.layers.linear import Linear
from bioee.layers.recurrent import BiRNN
from bioee.layers.spans import span_means
from bioee.layers.syntax import PathEncoder

groups = st.lists(st.integers(0, 4), max_size=8)


@given(groups, groups)
def test_pair_up_is_a_join(left, right):
    i, j = pair_up(torch.tensor(left, dtype=torch.long), torch.tensor(right, dtype=torch.long))
    expected = [(a, b) for a, x in enumerate(left) for b, y in enumerate(right) if x == y]
    assert list(zip(i.tolist(), j.tolist(), strict=True)) == expected


def test_the_bilstm_equals_torchs_own_on_unpadded_sentences():
    ours, reference = BiRNN(3, 8), nn.LSTM(3, 4, batch_first=True, bidirectional=True)
    backwards = {f"{name}_reverse": w for name, w in ours.backwards.state_dict().items()}
    reference.load_state_dict(ours.forwards.state_dict() | backwards)
    inputs, lengths = torch.randn(3, 5, 3), [5, 1, 3]
    states = ours(inputs, torch.tensor(lengths))
    for row, length in enumerate(lengths):
        torch.testing.assert_close(states[row, :length], reference(inputs[row, :length])[0])


def test_span_means():
    states = torch.randn(2, 4, 3)
    means = span_means(states, torch.tensor([[1, 1, 3], [0, 2, 2]]))
    torch.testing.assert_close(means, torch.stack([states[1, 1:].mean(0), states[0, 2]]))


def test_a_path_is_its_shape_its_arcs_and_its_inner_words():
    # "VEGF induces growth of tumors", from "VEGF" to "tumors": one step up and three down.
    tree = Tree(torch.tensor([[1, 1, 1, 2, 3]]), torch.tensor([[1, 0, 2, 3, 4]]))
    encoder, words = PathEncoder(3, labels=5, size=4), torch.randn(1, 5, 3)
    path = encoder(words, tree, torch.tensor([0]), torch.tensor([0]), torch.tensor([4]))
    arcs = encoder.arcs_up.weight[1] + encoder.arcs_down.weight[2:].sum(0)
    expected = encoder.shape.weight[1 * 5 + 3] + arcs + encoder.words(words[0, 1:4].sum(0))
    torch.testing.assert_close(path[0], expected)


@pytest.mark.parametrize("shape", [(37, 5), (3, 11, 5)])
@pytest.mark.parametrize("fast_from", [1, 10**9])
def test_the_prediction_shortcuts_equal_torchs_layers(shape, fast_from, monkeypatch):
    monkeypatch.setattr("bioee.layers.linear._FAST_FROM_PRODUCTS", fast_from)
    linear, tokens = Linear(5, 7).eval(), torch.randn(shape)
    with torch.no_grad():
        plain = nn.Linear.forward(linear, tokens)
        torch.testing.assert_close(linear(tokens), plain)
        torch.testing.assert_close(linear(tokens, "relu"), plain.relu())
        torch.testing.assert_close(linear(tokens, "gelu"), nn.functional.gelu(plain))
        torch.testing.assert_close(gelu(tokens), nn.functional.gelu(tokens))
