"""What a word looks like on its own: its vector and its spelling."""

import torch
from torch import Tensor, nn
from torch.nn import functional

_CHARACTERS = 257  # the bytes, and the edge of a word
_WINDOW = 3


class WordVectorTable(nn.Module):
    """Frozen vectors, kept as a buffer: no label touches them, and loading cannot thaw them."""

    table: Tensor

    def __init__(self, rows: int, size: int) -> None:
        super().__init__()
        self.register_buffer("table", torch.zeros(rows, size))

    def forward(self, rows: Tensor, offsets: Tensor) -> Tensor:
        """The mean of each word's rows, scaled so that its features have about unit variance."""
        vectors = functional.embedding_bag(rows, self.table, offsets, mode="mean")
        return vectors * self.table.shape[1] ** 0.5


class CharacterCNN(nn.Module):
    """`max_t relu(W [c_{t-1}; c_t; c_{t+1}])` over a word's characters, however many.

    `windows` is `[characters, 3]`, all words end to end; the result is `[words, filters]`.
    """

    def __init__(self, character_size: int, filters: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(_CHARACTERS, character_size)
        self.convolution = nn.Linear(_WINDOW * character_size, filters)

    def forward(self, windows: Tensor, offsets: Tensor) -> Tensor:
        features = self.convolution(self.embedding(windows).flatten(1))
        positions = torch.arange(len(windows), device=windows.device)
        return functional.embedding_bag(positions, features, offsets, mode="max").relu()
