"""What a word looks like on its own: its vector and its spelling."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.indexing import run_lengths
from bioee.layers.recurrent import BiRNN

_CHARACTERS = 257  # the bytes, and the edge of a word
_WINDOW = 3
_USUAL_WORD = 12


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
        # The convolution is linear, so it is applied to the alphabet and then looked up.
        filters = self.convolution.weight.unflatten(1, (_WINDOW, -1)).permute(1, 2, 0)
        table = (self.embedding.weight @ filters).flatten(0, 1).float()
        rows = windows + _CHARACTERS * torch.arange(_WINDOW, device=windows.device)
        features = functional.embedding_bag(rows, table, mode="sum")
        words = torch.repeat_interleave(run_lengths(offsets, len(windows)))
        strongest = features.new_full((len(offsets), features.shape[1]), -torch.inf)
        strongest.scatter_reduce_(0, words[:, None].expand_as(features), features, "amax")
        return (strongest.to(filters.dtype) + self.convolution.bias).relu()


class CharacterLSTM(nn.Module):
    """The last states of a BiLSTM over a word's characters. It is called as `CharacterCNN` is."""

    def __init__(self, character_size: int, size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(_CHARACTERS, character_size)
        self.lstm = BiRNN(character_size, size)

    def forward(self, windows: Tensor, offsets: Tensor) -> Tensor:
        lengths = run_lengths(offsets, len(windows))
        is_long = lengths > _USUAL_WORD  # apart, so that one DNA sequence pads no other word
        groups = [words for words in (is_long.nonzero(), (~is_long).nonzero()) if len(words)]
        ends = [self._ends(windows, offsets[words], lengths[words[:, 0]]) for words in groups]
        return torch.cat(ends)[torch.cat(groups)[:, 0].argsort()]

    def _ends(self, windows: Tensor, starts: Tensor, lengths: Tensor) -> Tensor:
        places = starts + torch.arange(int(lengths.max()), device=starts.device)
        characters = self.embedding(windows[places.clamp(max=len(windows) - 1), 1])
        forwards, backwards = self.lstm(characters, lengths).chunk(2, -1)
        lasts = forwards[torch.arange(len(lengths), device=starts.device), lengths - 1]
        return torch.cat([lasts, backwards[:, 0]], 1)
