"""bfloat16 for the first layers of a prediction, on the CPUs where it is faster."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache

import torch
from torch import Tensor


@cache
def has_native_bf16() -> bool:
    return torch.cpu._is_avx512_bf16_supported() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def rounding(wanted: bool, inputs: Tensor) -> AbstractContextManager:
    """Only for layers before the first that sums over a padded sentence.

    Such a sum's last bit depends on the batch, and rounding would magnify that.
    """
    is_plain = inputs.is_cpu and inputs.dtype == torch.float32 and not torch.is_grad_enabled()
    applies = wanted and is_plain and has_native_bf16()
    return torch.autocast("cpu", torch.bfloat16) if applies else nullcontext()
