"""A model's outputs, turned back into documents with character offsets."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from bioee.decoding.graph import Graph
from bioee.decoding.nesting import Frame, Nested, nest
from bioee.decoding.output import EventOutput
from bioee.decoding.thresholds import Thresholds
from bioee.document import Argument, Document, Event, Mention, Relation, Trigger
from bioee.features.labels import Labels
from bioee.features.processor import Prepared
from bioee.features.ragged import Ints
from bioee.formats.records import unused_ids
from bioee.schema import FORWARD


def decode_documents(
    prepared: Prepared,
    outputs: Sequence[tuple[Ints, EventOutput]],
    labels: Labels,
    thresholds: Thresholds,
    triggers_alone: bool = False,
) -> list[Document]:
    """`outputs` pairs each batch's sentence numbers with what the model gave for them."""
    if not outputs:
        return prepared.documents
    assert prepared.table.given is not None
    graph = Graph.of(prepared.table.given, outputs)
    if triggers_alone:
        graph = graph.triggers_alone(len(labels.entity_ids))
        thresholds = thresholds.with_min_score(thresholds.trigger)
    return list(_Decoder(prepared, graph, labels, thresholds))


class _Decoder:
    def __init__(
        self, prepared: Prepared, graph: Graph, labels: Labels, thresholds: Thresholds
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
        self.relations, self.relation_classes = graph.relations_from(floors), [*labels.relation_ids]

    def __iter__(self) -> Iterator[Document]:
        inputs = self.prepared.documents, self.prepared.segmentations, pairwise(self.first_mentions)
        for document, cut, (first, stop) in zip(*inputs, strict=True):
            entities, events, relations = self._annotate(document, range(first, stop))
            yield Document(
                document.id,
                document.text,
                (*document.entities, *entities),
                tuple(events),
                tuple(relations),
                equivalences=document.equivalences,
                sentences=cut.sentence_spans(),
                sections=document.sections,
                entity_mode=document.entity_mode,
            )

    def _annotate(
        self, document: Document, mentions: range
    ) -> tuple[list[Mention], list[Event], list[Relation]]:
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
        return entities, events, self._relations(entity_id, taken) if self.relations else []

    def _relations(self, entity_id: dict[int, str], taken: set[str]) -> list[Relation]:
        ids, relations = unused_ids("R", taken), []
        for first, name in entity_id.items():
            for second, number, score in self.relations.get(first, ()):
                kind, direction = self.relation_classes[number - 1]
                ends = (name, entity_id[second])
                head, tail = ends if direction == FORWARD else ends[::-1]
                relations.append(Relation(next(ids), kind, head, tail, score))
        return relations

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
