"""bfloat16 for the first layers of a prediction, on the CPUs where it is faster."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache

import torch
from torch import Tensor


@cache
def has_native_bf16() -> bool:
    capabilities = torch.cpu.get_capabilities()
    is_native = capabilities.get("avx512_bf16") or capabilities.get("amx_bf16")
    return bool(is_native) and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def rounding(wanted: bool, inputs: Tensor) -> AbstractContextManager:
    """Rounding magnifies the last bit of its input. So that a result cannot depend on its batch,
    this is only for layers before the first that sums over a padded sentence.
    """
    applies = wanted and inputs.is_cpu and not torch.is_grad_enabled() and has_native_bf16()
    return torch.autocast("cpu", torch.bfloat16) if applies else nullcontext()
