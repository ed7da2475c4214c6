"""A model's outputs, turned back into documents with character offsets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bioee.decoding.nesting import SCORE_DIGITS, Frame, Nested, nest
from bioee.decoding.output import EventOutput
from bioee.decoding.thresholds import Thresholds
from bioee.document import Argument, Document, Event, Mention, Trigger
from bioee.features.labels import Labels
from bioee.features.processor import Prepared
from bioee.features.ragged import Ints, ranges
from bioee.formats.records import unused_ids


@dataclass(frozen=True)
class _Graph:
    """The outputs of all batches together, with mentions in the order of the text."""

    mentions: Ints  # rows of (sentence, first, last, type)
    mention_scores: NDArray[np.float64]
    given_rows: Ints  # each mention's row among the given entities, or -1
    triggers: Ints
    arguments: Ints
    roles: Ints
    scores: NDArray[np.float64]

    @classmethod
    def of(cls, prepared: Prepared, outputs: Sequence[tuple[Ints, EventOutput]]) -> "_Graph":
        given = prepared.table.given
        assert given is not None
        parts, origin = [], 0
        for sentences, output in outputs:
            arrays = {name: tensor.numpy(force=True) for name, tensor in output.items()}
            mentions = arrays["mentions"].copy()
            mentions[:, 0] = sentences[mentions[:, 0]]
            rows = ranges(given.starts[sentences], given.counts[sentences])
            parts.append(
                (
                    mentions,
                    arrays["mention_scores"],
                    np.append(rows, np.full(len(mentions) - len(rows), -1)),
                    arrays["frame_triggers"] + origin,
                    arrays["frame_arguments"] + origin,
                    arrays["frame_roles"],
                    arrays["frame_scores"],
                )
            )
            origin += len(mentions)
        mentions, mention_scores, rows, triggers, arguments, roles, scores = (
            np.concatenate(column) for column in zip(*parts, strict=True)
        )
        order = np.lexsort(mentions.T[::-1])
        moved_to = np.argsort(order)
        return cls(
            mentions[order],
            mention_scores[order].astype(np.float64).round(SCORE_DIGITS),
            rows[order],
            moved_to[triggers],
            moved_to[arguments],
            roles,
            scores.astype(np.float64).round(SCORE_DIGITS),
        )

    def frames(self, floors: NDArray[np.float64]) -> dict[int, list[Frame]]:
        """The frames that reach their trigger's floor, by trigger, the likeliest first."""
        kept = np.flatnonzero(self.scores[:, 0] >= floors[self.triggers])
        kept = kept[np.lexsort((self.triggers[kept], -self.scores[kept, 0]))]
        columns = (self.triggers, self.arguments, self.roles, self.scores)
        frames = defaultdict(list)
        for trigger, arguments, roles, scores in zip(
            *(c[kept].tolist() for c in columns), strict=True
        ):
            links = sorted(link for link in zip(arguments, roles, strict=True) if link[1])
            frames[trigger].append(Frame(scores[0], scores[1], scores[2], links))
        return frames


def decode_documents(
    prepared: Prepared,
    outputs: Sequence[tuple[Ints, EventOutput]],
    labels: Labels,
    thresholds: Thresholds,
) -> list[Document]:
    """`outputs` pairs each batch's sentence numbers with what the model gave for them."""
    if not outputs:
        return prepared.documents
    return list(_Decoder(prepared, _Graph.of(prepared, outputs), labels, thresholds))


class _Decoder:
    def __init__(
        self, prepared: Prepared, graph: _Graph, labels: Labels, thresholds: Thresholds
    ) -> None:
        self.prepared, self.thresholds = prepared, thresholds
        self.type_names, self.role_names = labels.mention_types, ["", *labels.role_ids]
        cuts, table = prepared.segmentations, prepared.table
        sentences, firsts, lasts, types = graph.mentions.T
        origins = table.words.tokens.starts[sentences]
        self.starts = np.concatenate([cut.starts for cut in cuts])[origins + firsts].tolist()
        self.ends = np.concatenate([cut.ends for cut in cuts])[origins + lasts].tolist()
        self.types, self.scores = types.tolist(), graph.mention_scores.tolist()
        self.given_rows = graph.given_rows.tolist()
        self.is_trigger = (types >= len(labels.entity_ids)).tolist()
        first_sentences = np.cumsum([0, *(len(cut.bounds) - 1 for cut in cuts)])
        self.first_mentions = np.searchsorted(sentences, first_sentences).tolist()

        assert table.finds_all_types is not None
        floors = np.where(
            table.finds_all_types[sentences], thresholds.event_from_text, thresholds.event
        )
        self.events = nest(graph.frames(floors), self.is_trigger, floors.tolist())

    def __iter__(self) -> Iterator[Document]:
        inputs = self.prepared.documents, self.prepared.segmentations, pairwise(self.first_mentions)
        for document, cut, (first, stop) in zip(*inputs, strict=True):
            entities, events = self._annotate(document, range(first, stop))
            yield Document(
                document.id,
                document.text,
                (*document.entities, *entities),
                tuple(events),
                equivalences=document.equivalences,
                sentences=cut.sentence_spans(),
                sections=document.sections,
                entity_mode=document.entity_mode,
            )

    def _annotate(self, document: Document, mentions: range) -> tuple[list[Mention], list[Event]]:
        taken = {entity.id for entity in document.entities}
        entity_ids, event_ids = unused_ids("T", taken), unused_ids("E", taken)
        entities, entity_id = [], {}
        nested: list[Nested] = []
        for mention in mentions:
            if self.is_trigger[mention]:
                nested += self.events.get(mention, ())
            elif self.given_rows[mention] >= 0:
                entity_id[mention] = self.prepared.given_entities[self.given_rows[mention]].id
            else:
                start, end = self.starts[mention], self.ends[mention]
                entity_id[mention] = name = next(entity_ids)
                kind, text = self.type_names[self.types[mention]], document.text[start:end]
                entities.append(
                    Mention(name, kind, start, end, text, (), False, self.scores[mention])
                )

        event_id = {id(event): next(event_ids) for event in nested}
        events = []
        for event in nested:
            start, end, frame = self.starts[event.trigger], self.ends[event.trigger], event.frame
            refs = [entity_id[f] if isinstance(f, int) else event_id[id(f)] for f in event.fillers]
            events.append(
                Event(
                    event_id[id(event)],
                    self.type_names[self.types[event.trigger]],
                    Trigger(start, end, document.text[start:end]),
                    tuple(map(Argument, self._numbered_roles(frame), refs)),
                    negated=frame.negation >= self.thresholds.negation,
                    speculated=frame.speculation >= self.thresholds.speculation,
                    score=event.score,
                    negation_score=frame.negation,
                    speculation_score=frame.speculation,
                )
            )
        return entities, events

    def _numbered_roles(self, frame: Frame) -> list[str]:
        """Repeats count up in the order of the text; a Site takes its nearest Theme's number."""
        names = [self.role_names[role] for _, role in frame.arguments]
        if len(set(names)) == len(names):
            return names
        starts = [self.starts[mention] for mention, _ in frame.arguments]
        themes = dict(enumerate((s for s, n in zip(starts, names, strict=True) if n == "Theme"), 1))
        sites_follow_themes = names.count("Site") <= len(themes)
        seen: Counter[str] = Counter()
        numbered = []
        for name, start in zip(names, starts, strict=True):
            seen[name] += 1
            number = seen[name]
            if name == "Site" and sites_follow_themes:
                _, number = min((abs(theme - start), n) for n, theme in themes.items())
                del themes[number]
            numbered.append(f"{name}{number}" if number > 1 else name)
        return numbered
