"""The last layer of a head whose candidates are mostly nothing."""

import math

import torch
from torch import nn

_NULL_ODDS = 8


class RareClassifier(nn.Linear):
    """Starts out favouring class 0, so the first steps do not flood later heads with candidates."""

    def reset_parameters(self) -> None:
        super().reset_parameters()
        if not getattr(self.bias, "_is_hf_initialized", False):
            with torch.no_grad():
                self.bias[0] = math.log(_NULL_ODDS * self.out_features)
