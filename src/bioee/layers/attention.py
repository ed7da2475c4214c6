"""Attention among the tokens of a sentence."""

from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.linear import Linear


class SelfAttention(nn.Module):
    """`W [head_1; ...; head_h]` with `head = softmax(Q K^T / sqrt(k)) V`, on `[B, T, d]`."""

    def __init__(self, size: int, heads: int, head_size: int) -> None:
        super().__init__()
        self.heads = heads
        self.inputs = Linear(size, 3 * heads * head_size)
        self.output = Linear(heads * head_size, size)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        queries, keys, values = (
            self.inputs(states).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        )
        mixed = functional.scaled_dot_product_attention(queries, keys, values, mask[:, None, None])
        return self.output(mixed.transpose(1, 2).flatten(2))
