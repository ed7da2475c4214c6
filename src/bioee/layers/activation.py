"""Activations."""

from torch import Tensor
from torch.nn import functional


def gelu(inputs: Tensor) -> Tensor:
    """torch's own compiles a CPU kernel for each new shape, which fragments a long run's memory."""
    if inputs.requires_grad or not inputs.is_cpu:
        return functional.gelu(inputs)
    return (inputs * 0.5**0.5).erf_().add_(1).mul_(inputs).mul_(0.5)
