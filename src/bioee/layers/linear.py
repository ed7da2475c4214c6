"""Linear layers with a faster kernel or a better start than the stock one."""

import math
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.activation import gelu

Activation = Literal["none", "relu", "gelu"]

_NULL_ODDS = 8
_FAST_FROM_PRODUCTS = 8_000_000  # below this, compiling a kernel for a new shape does not pay
_HAS_ONEDNN = hasattr(torch.ops.mkldnn, "_linear_pointwise")


class Linear(nn.Linear):
    """`nn.Linear` and an activation. Large predictions on a CPU run as one oneDNN kernel.

    The result is the same, and on AMD processors it comes twice as fast as from torch's default.
    """

    def forward(self, inputs: Tensor, activation: Activation = "none") -> Tensor:
        if inputs.numel() * self.out_features < _FAST_FROM_PRODUCTS or not _suits_onednn(inputs):
            outputs = super().forward(inputs)
            if activation == "none":
                return outputs
            return outputs.relu_() if activation == "relu" else gelu(outputs)
        rows = len(inputs)
        if inputs.dim() == 2:  # each shape is compiled; the collator keeps `[B, T]` to few
            inputs = functional.pad(inputs, (0, 0, 0, -rows % (1 << max(rows.bit_length() - 3, 0))))
        return torch.ops.mkldnn._linear_pointwise(
            inputs, self.weight, self.bias, activation, [], "none"
        )[:rows]


def _suits_onednn(inputs: Tensor) -> bool:
    is_plain = not (torch.is_grad_enabled() or torch.is_autocast_enabled("cpu"))
    return _HAS_ONEDNN and is_plain and inputs.is_cpu and inputs.dtype == torch.float32


class RareClassifier(Linear):
    """Starts out favouring class 0, so the first steps do not flood later heads with candidates."""

    def reset_parameters(self) -> None:
        super().reset_parameters()
        if not getattr(self.bias, "_is_hf_initialized", False):  # as it is once loaded
            self.bias.data[0] = math.log(_NULL_ODDS * self.out_features)
