"""Ways to get more out of a CPU, neither of which changes a result."""

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import torch

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_LANES = 4  # more would wait for Python's lock
_LEAST_BATCHES_PER_LANE = 2
_LARGEST_RECYCLED_BLOCK = 31 << 20


def map_in_lanes(work: Callable[[Item], Result], batches: Sequence[Item]) -> list[Result]:
    """Share torch's threads among batches, as most of a small network's steps cannot use two."""
    threads = torch.get_num_threads()
    lanes = min(threads, _MOST_LANES, len(batches) // _LEAST_BATCHES_PER_LANE)
    if lanes < 2:
        return list(map(work, batches))

    def take_share() -> None:
        torch.get_num_threads()  # a thread's first call into torch resets its count
        torch.set_num_threads(threads // lanes)

    try:
        with ThreadPoolExecutor(lanes, initializer=take_share) as pool:
            return list(pool.map(work, batches))
    finally:
        torch.set_num_threads(threads)


def keep_freed_memory() -> None:
    """glibc hands a batch's memory back after each batch, until it has seen a block this large."""
    torch.empty(_LARGEST_RECYCLED_BLOCK, dtype=torch.uint8)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Results are many small objects without cycles, which would set off futile collections."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
