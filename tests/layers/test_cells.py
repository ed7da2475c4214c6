from functools import partial

import pytest
import torch
from torch import nn

from bioee.layers.cells import GroupedLSTM, IndRNN, IndyLSTM
from bioee.layers.recurrent import GRU, BiRNN


@pytest.fixture
def inputs():
    torch.manual_seed(0)
    return torch.randn(3, 6, 4)


def test_a_grouped_lstm_is_an_lstm_with_block_diagonal_weights(inputs):
    cell, whole = GroupedLSTM(4, 6, groups=2), nn.LSTM(4, 6, batch_first=True)
    weights = {}
    for name in whole.state_dict():
        gates = zip(*(group.state_dict()[name].chunk(4) for group in cell.groups), strict=True)
        blocks = [torch.block_diag(*g) if "weight" in name else torch.cat(g) for g in gates]
        weights[name] = torch.cat(blocks)
    whole.load_state_dict(weights)
    torch.testing.assert_close(cell(inputs)[0], whole(inputs)[0])


def test_an_indrnn_is_an_rnn_with_diagonal_memory(inputs):
    cell, whole = IndRNN(4, 5), nn.RNN(4, 5, nonlinearity="relu", batch_first=True)
    whole.load_state_dict(torch_weights(*cell.inputs.parameters(), cell.memory.diag()))
    torch.testing.assert_close(cell(inputs)[0], whole(inputs)[0])


def test_an_indylstm_is_an_lstm_with_diagonal_memory(inputs):
    cell, whole = IndyLSTM(4, 5), nn.LSTM(4, 5, batch_first=True)
    parts = cell.inputs.weight.view(4, 5, 4), cell.inputs.bias.view(4, 5), cell.memory[:, 0]
    weight, bias, memory = (part[[0, 1, 3, 2]] for part in parts)  # torch's order of the gates
    reordered = (part.flatten(0, 1) for part in (weight, bias, memory.diag_embed()))
    whole.load_state_dict(torch_weights(*reordered))
    torch.testing.assert_close(cell(inputs)[0], whole(inputs)[0])


def torch_weights(weight, bias, memory):
    names = "weight_ih_l0", "bias_ih_l0", "weight_hh_l0", "bias_hh_l0"
    return dict(zip(names, (weight, bias, memory, 0 * bias), strict=True))


def test_an_indrnn_does_not_overflow_on_a_long_sentence():
    cell = IndRNN(1, 2)
    nn.init.constant_(cell.memory, 3)
    nn.init.ones_(cell.inputs.bias)
    assert cell(torch.zeros(1, 200, 1))[0].max() == 200


@pytest.mark.parametrize("cell", [GRU, partial(GroupedLSTM, groups=2), IndRNN, IndyLSTM])
def test_each_direction_reads_only_the_sentence(cell, inputs):
    layer, lengths = BiRNN(4, 8, cell), [6, 1, 4]
    states = layer(inputs, torch.tensor(lengths))
    for row, length in enumerate(lengths):
        words = inputs[row : row + 1, :length]
        halves = layer.forwards(words)[0], layer.backwards(words.flip(1))[0].flip(1)
        torch.testing.assert_close(states[row, :length], torch.cat(halves, 2)[0])
