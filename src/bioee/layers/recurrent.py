"""Recurrent layers that padding cannot influence."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

import torch
from torch import Tensor, nn

from bioee.layers.indexing import gather_tokens

# Builds one direction from its input and output sizes. It is called as `nn.LSTM` is.
Cell = Callable[[int, int], nn.Module]
LSTM: Cell = partial(nn.LSTM, batch_first=True)
GRU: Cell = partial(nn.GRU, batch_first=True)


class BiRNN(nn.Module):
    """`[B, T, input_size]` to `[B, T, output_size]`, half of it from each direction.

    The backward cell reads each sentence reversed within its own length. Packing the sentences
    gives the same result but bypasses the fused CPU kernel.
    """

    def __init__(self, input_size: int, output_size: int, cell: Cell = LSTM) -> None:
        super().__init__()
        self.forwards = cell(input_size, output_size // 2)
        self.backwards = cell(input_size, output_size // 2)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        positions = torch.arange(inputs.shape[1], device=inputs.device)
        mirror = (lengths[:, None] - 1 - positions) % inputs.shape[1]
        # Under autocast the LSTM kernel crashes on CPUs without AVX-512.
        is_safe = not inputs.is_cpu or torch.ops.mkldnn._is_mkldnn_bf16_supported()
        if is_safe and inputs.is_cpu and torch.is_autocast_enabled("cpu"):
            inputs = inputs.bfloat16()
        else:
            inputs = inputs.to(next(self.parameters()).dtype)
        with nullcontext() if is_safe else torch.autocast("cpu", enabled=False):
            forwards, _ = self.forwards(inputs)
            backwards, _ = self.backwards(gather_tokens(inputs, mirror))
        return torch.cat([forwards, gather_tokens(backwards, mirror)], dim=-1)


class SharedDropout(nn.Dropout):
    """Dropout on `[B, T, d]` that hides the same features from all tokens of a sentence."""

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        return states * super().forward(torch.ones_like(states[:, :1]))
