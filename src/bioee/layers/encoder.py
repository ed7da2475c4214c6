"""A pretrained transformer, read word by word."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.layers.indexing import expand

_LENGTH_STEP = 8  # a CPU compiles kernels for every shape


class PretrainedEncoder(nn.Module):
    """The mean state of each token's word pieces, `[B, T, size]`, from any `AutoModel` encoder.

    A sentence with more than `longest` pieces is read in windows that overlap by half, and each
    piece takes its state from the window where it is most central. Nothing is cut off.
    """

    def __init__(
        self,
        config: dict[str, Any],
        before: list[int],
        after: list[int],
        padding: int,
        longest: int,
    ) -> None:
        # Importing transformers registers the models, which need this module whole.
        from transformers import AutoConfig, AutoModel

        super().__init__()
        self.model = AutoModel.from_config(AutoConfig.for_model(**config), dtype=torch.float32)
        self.model.pooler = None  # unused weights would stall distributed training
        self.size = self.model.config.hidden_size
        self.before, self.after, self.padding, self.longest = before, after, padding, longest

    def forward(self, pieces: Tensor, piece_counts: Tensor, words: Tensor, mask: Tensor) -> Tensor:
        """`pieces` holds the distinct words' pieces, end to end; `words` is `[B, T]`."""
        counts = (piece_counts[words] * mask).flatten()
        tokens, steps = expand(counts)
        pieces = pieces[(piece_counts.cumsum(0) - piece_counts)[words.flatten()[tokens]] + steps]
        totals = counts.view_as(words).sum(1)

        width = self.longest - len(self.before) - len(self.after)
        stride = width // 2
        windows = 1 + ((totals - width).clamp(min=0) + stride - 1) // stride
        sentences, turns = expand(windows)
        firsts = (totals.cumsum(0) - totals)[sentences] + turns * stride
        states = self._read(pieces, firsts, (totals[sentences] - turns * stride).clamp(max=width))

        sentences, positions = expand(totals)
        turns = ((positions - stride // 2) // stride).clamp(min=0).minimum(windows[sentences] - 1)
        rows = (windows.cumsum(0) - windows)[sentences] + turns
        places = rows * states.shape[1] + len(self.before) + positions - turns * stride
        means = functional.embedding_bag(
            places, states.flatten(0, 1).float(), counts.cumsum(0) - counts, mode="mean"
        )
        return means.view(*words.shape, self.size)

    def _read(self, pieces: Tensor, firsts: Tensor, counts: Tensor) -> Tensor:
        lengths = counts + len(self.before) + len(self.after)
        length = int(lengths.max())
        length = min(length + -length % _LENGTH_STEP, self.longest)
        inputs = pieces.new_full((len(counts), length), self.padding)
        rows, steps = expand(counts)
        inputs[rows, len(self.before) + steps] = pieces[firsts[rows] + steps]
        inputs[:, : len(self.before)] = inputs.new_tensor(self.before)
        for place, piece in enumerate(self.after, -len(self.after)):
            inputs.scatter_(1, lengths[:, None] + place, piece)
        attended = torch.arange(length, device=pieces.device) < lengths[:, None]
        return self.model(input_ids=inputs, attention_mask=attended.long()).last_hidden_state
