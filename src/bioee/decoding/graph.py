"""The outputs of all of a run's batches, as one graph over mentions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from bioee.decoding.nesting import SCORE_DIGITS, Frame
from bioee.decoding.output import EventOutput
from bioee.features.ragged import Ints, Ragged, ranges

Floats = NDArray[np.float64]

# What stands in for the outputs of a head that a model lacks.
_NOTHING: dict[str, NDArray] = {
    "frame_triggers": np.zeros(0, np.int64),
    "frame_arguments": np.zeros((0, 0), np.int64),
    "frame_roles": np.zeros((0, 0), np.int64),
    "frame_scores": np.zeros((0, 3), np.float32),
    "relations": np.zeros((0, 3), np.int64),
    "relation_scores": np.zeros(0, np.float32),
}


@dataclass(frozen=True)
class Graph:
    """`EventOutput`'s fields, with the mentions in the order of the text."""

    mentions: Ints  # rows of (sentence, first, last, type)
    mention_scores: Floats
    given_rows: Ints  # each mention's row among the given entities, or -1
    frame_triggers: Ints
    frame_arguments: Ints
    frame_roles: Ints
    frame_scores: Floats
    relations: Ints
    relation_scores: Floats

    @classmethod
    def of(cls, given: Ragged, outputs: Sequence[tuple[Ints, EventOutput]]) -> Self:
        """`outputs` pairs each batch's sentence numbers with what the model gave for them."""
        parts = [
            _NOTHING | {name: tensor.numpy(force=True) for name, tensor in output.items()}
            for _, output in outputs
        ]
        slots, origin = max(part["frame_roles"].shape[1] for part in parts), 0
        for (sentences, _), part in zip(outputs, parts, strict=True):
            mentions = part["mentions"] = part["mentions"].copy()
            mentions[:, 0] = sentences[mentions[:, 0]]
            rows = ranges(given.starts[sentences], given.counts[sentences])
            part["given_rows"] = np.append(rows, np.full(len(mentions) - len(rows), -1))
            part["frame_triggers"] = part["frame_triggers"] + origin
            part["frame_arguments"] = _widened(part["frame_arguments"], slots) + origin
            part["frame_roles"] = _widened(part["frame_roles"], slots)
            part["relations"] = part["relations"] + np.array([origin, origin, 0])
            origin += len(mentions)
        whole = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        order = np.lexsort(whole["mentions"].T[::-1])
        moved_to = np.argsort(order)
        for name in ("mentions", "mention_scores", "given_rows"):
            whole[name] = whole[name][order]
        for name in ("frame_triggers", "frame_arguments"):
            whole[name] = moved_to[whole[name]]
        whole["relations"][:, :2] = moved_to[whole["relations"][:, :2]]
        for name in ("mention_scores", "frame_scores", "relation_scores"):
            whole[name] = whole[name].astype(np.float64).round(SCORE_DIGITS)
        return cls(**whole)

    def triggers_alone(self, first_event_type: int) -> Self:
        """A frame without arguments for each trigger, negated as its likeliest frame is."""
        scores = np.zeros((len(self.mentions), 3))
        order = np.argsort(-self.frame_scores[:, 0], kind="stable")
        framed, best = np.unique(self.frame_triggers[order], return_index=True)
        scores[framed], scores[:, 0] = self.frame_scores[order[best]], self.mention_scores
        triggers = np.flatnonzero(self.mentions[:, 3] >= first_event_type)
        no_slots = np.zeros((len(triggers), 0), np.int64)
        return replace(
            self,
            frame_triggers=triggers,
            frame_arguments=no_slots,
            frame_roles=no_slots,
            frame_scores=scores[triggers],
        )

    def frames(self, floors: Floats) -> dict[int, list[Frame]]:
        """The frames that reach their trigger's floor, by trigger, the likeliest first."""
        kept = np.flatnonzero(self.frame_scores[:, 0] >= floors[self.frame_triggers])
        kept = kept[np.lexsort((self.frame_triggers[kept], -self.frame_scores[kept, 0]))]
        columns = (self.frame_triggers, self.frame_arguments, self.frame_roles, self.frame_scores)
        frames = defaultdict(list)
        for trigger, arguments, roles, scores in zip(
            *(c[kept].tolist() for c in columns), strict=True
        ):
            links = sorted(link for link in zip(arguments, roles, strict=True) if link[1])
            frames[trigger].append(Frame(scores[0], scores[1], scores[2], links))
        return frames

    def relations_from(self, floors: Floats) -> dict[int, list[tuple[int, int, float]]]:
        """For a mention, the later mention, class and score of each relation over its floor."""
        kept = np.flatnonzero(self.relation_scores >= floors[self.relations[:, 0]])
        kept = kept[np.argsort(self.relations[kept, 1])]
        relations = defaultdict(list)
        rows = zip(self.relations[kept].tolist(), self.relation_scores[kept].tolist(), strict=True)
        for (first, second, kind), score in rows:
            relations[first].append((second, kind, score))
        return relations


def _widened(slots: Ints, width: int) -> Ints:
    return (
        slots if slots.shape[1] == width else np.pad(slots, ((0, 0), (0, width - slots.shape[1])))
    )
