"""Recurrent cells with fewer weights than an LSTM, each a `Cell` for `BiRNN`."""

import torch
from torch import Tensor, nn

from bioee.layers.linear import Linear
from bioee.layers.recurrent import LSTM


class GroupedLSTM(nn.Module):
    """The input and the state are cut into equal groups, each with its own LSTM weights."""

    def __init__(self, input_size: int, size: int, groups: int) -> None:
        super().__init__()
        self.groups = nn.ModuleList(
            LSTM(input_size // groups, size // groups) for _ in range(groups)
        )

    def forward(self, inputs: Tensor) -> tuple[Tensor, None]:
        parts = zip(self.groups, inputs.chunk(len(self.groups), -1), strict=True)
        return torch.cat([group(part)[0] for group, part in parts], -1), None


class IndRNN(nn.Module):
    """`h_t = relu(W x_t + u * h_{t-1})`: a unit sees only its own past."""

    def __init__(self, input_size: int, size: int) -> None:
        super().__init__()
        self.inputs = Linear(input_size, size)
        self.memory = nn.Parameter(torch.empty(size))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        nn.init.uniform_(self.memory, 0, 1)

    def forward(self, inputs: Tensor) -> tuple[Tensor, None]:
        memory = self.memory.clamp(-1, 1)  # beyond that, long sentences overflow
        states = [torch.zeros_like(memory)]
        for drive in self.inputs(inputs).unbind(1):
            states.append(torch.addcmul(drive, memory, states[-1]).relu())
        return torch.stack(states[1:], 1), None


class IndyLSTM(nn.Module):
    """An LSTM whose gates are `W x_t + u * h_{t-1}`, with a vector `u` for each gate."""

    def __init__(self, input_size: int, size: int) -> None:
        super().__init__()
        self.inputs = Linear(input_size, 4 * size)
        self.memory = nn.Parameter(torch.empty(4, 1, size))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        nn.init.uniform_(self.memory, -1, 1)

    def forward(self, inputs: Tensor) -> tuple[Tensor, None]:
        cell = torch.zeros_like(self.memory[0])
        states = [cell]
        for drive in self.inputs(inputs).unflatten(2, (4, -1)).permute(1, 2, 0, 3):
            write, keep, show, content = torch.addcmul(drive, self.memory, states[-1])
            cell = keep.sigmoid() * cell + write.sigmoid() * content.tanh()
            states.append(show.sigmoid() * cell.tanh())
        return torch.stack(states[1:], 1), None
