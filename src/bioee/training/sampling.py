"""The order in which training reads sentences."""

from collections.abc import Iterator

import numpy as np
from torch.utils.data import Sampler

from bioee.features.ragged import Ints

_LENGTH_JITTER = 0.2  # lets a sentence meet other company in each epoch


class LengthSampler(Sampler[int]):
    """Batches of like length in random order, fixed by seed and epoch so that resuming is exact."""

    def __init__(self, lengths: Ints, batch_size: int, seed: int) -> None:
        self.lengths, self.batch_size, self.seed, self.epoch = lengths, batch_size, seed, 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return len(self.lengths)

    def __iter__(self) -> Iterator[int]:
        random = np.random.default_rng([self.seed, self.epoch])
        order = np.argsort(-self.lengths * random.lognormal(0, _LENGTH_JITTER, len(self)))
        whole = len(self) - len(self) % self.batch_size
        batches = random.permutation(order[:whole].reshape(-1, self.batch_size))
        return iter([*batches.ravel().tolist(), *order[whole:].tolist()])
