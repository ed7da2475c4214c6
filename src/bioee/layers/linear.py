"""Linear layers with a faster kernel or a better start than the stock one."""

import math
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.activation import gelu
from bioee.layers.precision import has_native_bf16

Activation = Literal["none", "relu", "gelu"]

_NULL_ODDS = 8
_FAST_FROM_PRODUCTS = 8_000_000  # below this, compiling a kernel for a new shape does not pay
_HAS_ONEDNN = hasattr(torch.ops.mkldnn, "_linear_pointwise")


class Linear(nn.Linear):
    """`nn.Linear` and an activation. Large predictions on a CPU run as one oneDNN kernel.

    The result is the same, and on AMD processors it comes twice as fast as from torch's default.
    """

    def forward(self, inputs: Tensor, activation: Activation = "none") -> Tensor:
        if not (_HAS_ONEDNN and inputs.is_cpu and inputs.numel()) or torch.is_grad_enabled():
            return self._plain(inputs, activation)
        parts = [inputs, self.weight, self.bias]
        if torch.is_autocast_enabled("cpu") and has_native_bf16():
            # One kernel for all sizes, so that they round alike.
            parts = [part if part is None else part.bfloat16() for part in parts]
        elif inputs.numel() * self.out_features < _FAST_FROM_PRODUCTS or not _is_plain_fp32(inputs):
            return self._plain(inputs, activation)
        rows = len(inputs)
        if inputs.dim() == 2:  # each shape is compiled; the collator keeps `[B, T]` to few
            step = 1 << max(rows.bit_length() - 3, 4)
            parts[0] = functional.pad(parts[0], (0, 0, 0, -rows % step))
        return torch.ops.mkldnn._linear_pointwise(*parts, activation, [], "none")[:rows]

    def _plain(self, inputs: Tensor, activation: Activation) -> Tensor:
        outputs = super().forward(inputs)
        if activation == "none":
            return outputs
        return outputs.relu_() if activation == "relu" else gelu(outputs)


def _is_plain_fp32(inputs: Tensor) -> bool:
    return inputs.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")


class RareClassifier(Linear):
    """Starts out favouring class 0, so the first steps do not flood later heads with candidates."""

    def reset_parameters(self) -> None:
        super().reset_parameters()
        if not getattr(self.bias, "_is_hf_initialized", False):  # as it is once loaded
            self.bias.data[0] = math.log(_NULL_ODDS * self.out_features)
