"""Linear layers with a faster kernel or a better start than the stock one."""

import math

from torch import Tensor, nn
from torch.nn import functional

_NULL_ODDS = 8
_FAST_FROM_TOKENS = 1536  # below this, compiling a kernel for a new shape costs more than it saves


class TokenLinear(nn.Linear):
    """`nn.Linear` that runs large CPU predictions on `[B, T, d]` as a 1 x 1 convolution.

    The result is the same. Convolutions go to oneDNN, which is twice as fast as torch's matrix
    product on AMD processors.
    """

    def forward(self, inputs: Tensor) -> Tensor:
        is_large = inputs.dim() == 3 and inputs.shape[0] * inputs.shape[1] >= _FAST_FROM_TOKENS
        if self.training or not (is_large and inputs.is_cpu):
            return super().forward(inputs)
        image = inputs[:, :, None].permute(0, 3, 1, 2)
        outputs = functional.conv2d(image, self.weight[:, :, None, None], self.bias)
        return outputs.permute(0, 2, 3, 1)[:, :, 0]


class RareClassifier(TokenLinear):
    """Starts out favouring class 0, so the first steps do not flood later heads with candidates."""

    def reset_parameters(self) -> None:
        super().reset_parameters()
        if not getattr(self.bias, "_is_hf_initialized", False):  # as it is once loaded
            self.bias.data[0] = math.log(_NULL_ODDS * self.out_features)
