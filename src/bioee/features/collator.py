"""Batches of token graphs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from bioee.features.labels import IGNORED
from bioee.features.ragged import Ints, Ragged
from bioee.features.table import SentenceTable, Targets

WORD_EDGE = 256  # the character before and after every word, beyond the bytes


@dataclass(frozen=True)
class TokenGraphCollator:
    """Turns sentence numbers into a model's inputs, which `BioeeModel.forward` describes."""

    table: SentenceTable
    few_shapes: bool = False  # pad to `standard_length`

    def __call__(self, sentences: Sequence[int] | Ints) -> dict[str, Tensor]:
        table, chosen = self.table, np.asarray(sentences, np.int64)
        tokens = table.words.tokens.take(chosen)
        longest = int(tokens.counts.max(initial=0))
        width = standard_length(longest) if self.few_shapes else longest
        distinct, positions = np.unique(tokens.values, return_inverse=True)
        rows = table.words.vector_rows.take(distinct)
        characters = table.words.characters.take(distinct)
        batch: dict[str, np.ndarray] = {
            "input_ids": Ragged.from_counts(positions, tokens.counts).padded(width),
            "lengths": tokens.counts,
            "vector_rows": rows.values,
            "vector_offsets": rows.starts,
            "characters": _windows(characters),
            "character_offsets": characters.starts,
        }
        if table.encoded is not None:
            places = table.words.tokens.starts[chosen, None] + np.arange(width)
            batch["encoded"] = table.encoded.take(places, 0, mode="clip")
        elif table.words.pieces is not None:
            pieces = table.words.pieces.take(distinct)
            batch |= {"pieces": pieces.values, "piece_counts": pieces.counts}
        if table.schema_ids is not None:
            batch["schema_ids"] = table.schema_ids[chosen]
        if table.finds_all_types is not None:
            batch["finds_all_types"] = table.finds_all_types[chosen]
        if table.given is not None:
            batch["mentions"] = _with_sentence(table.given.take(chosen))
        if table.trees is not None:
            batch["heads"] = table.trees.heads.take(chosen).padded(width)
            batch["dependency_labels"] = table.trees.labels.take(chosen).padded(width)
            batch["word_classes"] = table.trees.word_classes.take(chosen).padded(width)
        if table.targets is not None:
            batch |= _targets(table.targets, chosen, width)
        return {name: torch.from_numpy(array) for name, array in batch.items()}


def standard_length(length: int) -> int:
    """Rounded up to one of few lengths, as the CPU compiles and keeps kernels for every shape."""
    step = 2 if length <= 32 else 1 << length.bit_length() - 3
    return length + -length % step


def batches_by_length(lengths: Ints, max_tokens: int) -> Iterator[Ints]:
    """Sentence numbers in batches of like length, each within `max_tokens` once padded."""
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        longest = standard_length(int(lengths[order[0]]))
        batch = order[: max(1, max_tokens // longest)]
        if len(batch) * longest > max_tokens // 4:  # large enough for padding to cost time
            batch = batch[lengths[batch] * 2 >= lengths[batch[0]]]
        yield batch
        order = order[len(batch) :]


def _windows(characters: Ragged) -> Ints:
    """Each character between its two neighbours, so that a convolution needs no padding."""
    before, after = np.roll(characters.values, 1), np.roll(characters.values, -1)
    before[characters.starts] = WORD_EDGE
    after[characters.starts + characters.counts - 1] = WORD_EDGE
    return np.stack([before, characters.values, after], axis=1)


def _with_sentence(mentions: Ragged) -> Ints:
    return np.column_stack([mentions.owners, mentions.values])


def _targets(targets: Targets, chosen: Ints, width: int) -> dict[str, Ints]:
    mentions, events = targets.mentions.take(chosen), targets.events.take(chosen)
    arguments, relations = targets.arguments.take(chosen), targets.relations.take(chosen)
    events.values[:, 0] += mentions.starts[events.owners]
    arguments.values[:, 0] += events.starts[arguments.owners]
    arguments.values[:, 1] += mentions.starts[arguments.owners]
    relations.values[:, :2] += mentions.starts[relations.owners, None]
    return {
        "mentions": _with_sentence(mentions),
        "trigger_tags": targets.trigger_tags.take(chosen).padded(width, IGNORED),
        "events": events.values,
        "arguments": arguments.values,
        "relations": relations.values,
    }
