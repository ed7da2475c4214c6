"""In-domain sentence vectors, and the ways to fuse them with general word vectors."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from bioee.features.table import Words
from bioee.layers.attention import SelfAttention
from bioee.layers.linear import Linear
from bioee.models.agcee.configuration import AgceeConfig
from bioee.models.batch import Tokens


class SentenceVectors(nn.Module):
    """Latent semantic analysis: a sentence is the sum of its tokens' rows, at a fixed length.

    Unlike doc2vec, it gives new text the same vector every time. The rows are frozen.
    """

    table: Tensor

    def __init__(self, rows: int, size: int) -> None:
        super().__init__()
        self.register_buffer("table", torch.zeros(rows, size))

    def fit(self, words: Words) -> None:
        """The leading singular vectors of the sentences' tf-idf matrix. Unseen rows stay zero."""
        rows = words.vector_rows.take(words.tokens.values)
        places = torch.from_numpy(np.stack([words.tokens.owners[rows.owners], rows.values]))
        shares = torch.tensor(1 / rows.counts[rows.owners], dtype=torch.float32)
        shape = len(words.tokens.counts), len(self.table)
        matrix = torch.sparse_coo_tensor(places, shares, shape, check_invariants=True).coalesce()
        cells, counts = matrix.indices(), matrix.values()
        rarity = (shape[0] / cells[1].bincount(minlength=shape[1]).clamp(min=1)).log1p()
        weights = counts * rarity[cells[1]]
        weights /= torch.zeros(shape[0]).index_add_(0, cells[0], weights**2).sqrt()[cells[0]]
        matrix = torch.sparse_coo_tensor(cells, weights, shape, check_invariants=True)
        size = min(self.table.shape[1], *shape)
        *_, directions = torch.svd_lowrank(matrix, size, niter=8)
        self.table[:, :size] = directions * rarity[:, None]

    def forward(self, tokens: Tokens) -> Tensor:
        words = functional.embedding_bag(
            tokens.vector_rows, self.table, tokens.vector_offsets, mode="mean"
        )
        sums = (words[tokens.input_ids] * tokens.mask[..., None]).sum(1)
        return functional.normalize(sums, dim=1) * self.table.shape[1] ** 0.5


class GatedAttention(nn.Module):
    """`x_i + [g_1 V_1 s; ...; g_h V_h s]`, where `g = sigmoid(Q x_i . K s / sqrt(k))` in each head.

    A softmax over copies of the one sentence vector `s` would be uniform, so each head gates it.
    """

    def __init__(self, config: AgceeConfig) -> None:
        super().__init__()
        self.heads = config.attention_heads
        self.queries = Linear(config.word_size, config.word_size)
        self.keys_and_values = Linear(config.sentence_size, 2 * config.word_size)

    def forward(self, words: Tensor, sentences: Tensor, mask: Tensor) -> Tensor:
        queries = self.queries(words).unflatten(-1, (self.heads, -1))
        keys, values = (
            self.keys_and_values(sentences).view(len(words), 2, 1, self.heads, -1).unbind(1)
        )
        gates = ((queries * keys).sum(-1, keepdim=True) / keys.shape[-1] ** 0.5).sigmoid()
        return words + (gates * values).flatten(2)


class Concatenation(nn.Module):
    """`W [x_i; s]`, then self-attention if the variant has it."""

    def __init__(self, config: AgceeConfig) -> None:
        super().__init__()
        size, heads = config.word_size, config.attention_heads
        self.from_sentence = Linear(config.sentence_size, size, bias=False)
        self.attention = None
        if config.fusion == "self-attention":
            self.attention = SelfAttention(size, heads, size // heads)

    def forward(self, words: Tensor, sentences: Tensor, mask: Tensor) -> Tensor:
        words = words + self.from_sentence(sentences)[:, None]
        return words + self.attention(words, mask) if self.attention else words
