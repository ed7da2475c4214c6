"""Activations."""

from torch import Tensor
from torch.nn import functional


def gelu(inputs: Tensor) -> Tensor:
    """Transposed, as for contiguous input the CPU compiles and keeps a kernel for each shape."""
    return functional.gelu(inputs.mT).mT
