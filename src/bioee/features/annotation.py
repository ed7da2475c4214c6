"""A document's annotation, moved from characters to the tokens of each sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bioee.document import Document, Event, Mention, Trigger
from bioee.schema import BACKWARD, FORWARD
from bioee.text.segmentation import Segmentation

CROSS_SENTENCE_EVENTS = "events with an argument in another sentence"
CROSS_SENTENCE_RELATIONS = "relations between two sentences"
BLANK_MENTIONS = "mentions that cover no token"
MISALIGNED_MENTIONS = "mentions to predict that are discontinuous or end inside a token"


class Place(NamedTuple):
    """Tokens `first` to `last` of a sentence, both included."""

    sentence: int
    first: int
    last: int


class Node(NamedTuple):
    first: int
    last: int
    type: str
    is_trigger: bool


class AlignedEvent(NamedTuple):
    trigger: int  # triggers and arguments are positions in the sentence's nodes
    arguments: list[tuple[int, str]]
    negated: bool
    speculated: bool
    complete: bool  # False if an argument lies outside the sentence


class AlignedRelation(NamedTuple):
    first: int  # the earlier of its two nodes
    second: int
    type: str
    direction: str


@dataclass
class AlignedSentence:
    nodes: dict[Node, int] = field(default_factory=dict)
    events: list[AlignedEvent] = field(default_factory=list)
    relations: list[AlignedRelation] = field(default_factory=list)

    def add(self, node: Node) -> int:
        return self.nodes.setdefault(node, len(self.nodes))

    def relate(self, head: int, tail: int, kind: str) -> None:
        nodes = list(self.nodes)
        direction = BACKWARD if nodes[head] > nodes[tail] else FORWARD
        first, second = sorted((head, tail), key=nodes.__getitem__)
        self.relations.append(AlignedRelation(first, second, kind, direction))

    def trigger_tags(self) -> dict[int, frozenset[str]]:
        """The tag of each token that is part of a trigger."""
        tags = defaultdict(set)
        for node in self.nodes:
            if node.is_trigger:
                for token in range(node.first, node.last + 1):
                    tags[token].add(("B-" if token == node.first else "I-") + node.type)
        return {token: frozenset(tag) for token, tag in tags.items()}


def locate(mentions: Sequence[Mention | Trigger], cut: Segmentation) -> list[Place | None]:
    """The tokens that each mention touches within its first sentence; None if it touches none."""
    if not mentions or not cut.words:
        return [None] * len(mentions)
    firsts, stops = cut.covering([m.start for m in mentions], [m.end for m in mentions])
    sentences = np.searchsorted(cut.bounds[:-1], firsts, "right") - 1
    origins = cut.bounds[sentences]
    lasts = np.minimum(stops, cut.bounds[sentences + 1]) - 1
    columns = sentences.tolist(), (firsts - origins).tolist(), (lasts - origins).tolist()
    return [Place(*row) if row[1] <= row[2] else None for row in zip(*columns, strict=True)]


def align(document: Document, cut: Segmentation) -> tuple[list[AlignedSentence], Counter[str]]:
    """Each sentence's annotation, and a count of what sentences cannot express."""
    sentences = [AlignedSentence() for _ in cut.bounds[1:]]
    triggers = [event.trigger for event in document.events]
    annotations: list[Mention | Event] = [*document.entities, *document.events]
    places = locate([*document.entities, *triggers], cut)

    node_of: dict[str, tuple[int, int]] = {}
    for annotation, place in zip(annotations, places, strict=True):
        if place:
            node = Node(
                place.first, place.last, annotation.type, not isinstance(annotation, Mention)
            )
            node_of[annotation.id] = place.sentence, sentences[place.sentence].add(node)

    predicted: set[Mention | Trigger] = {
        *triggers,
        *(entity for entity in document.entities if not entity.given),
    }
    losses = Counter(
        {BLANK_MENTIONS: places.count(None), MISALIGNED_MENTIONS: _misaligned(predicted, cut)}
    )
    for event in document.events:
        if event.id in node_of:
            sentence, trigger = node_of[event.id]
            arguments = [
                (node_of[argument.ref][1], argument.base_role)
                for argument in event.arguments
                if argument.ref in node_of and node_of[argument.ref][0] == sentence
            ]
            complete = len(arguments) == len(event.arguments)
            losses[CROSS_SENTENCE_EVENTS] += not complete
            aligned = AlignedEvent(trigger, arguments, event.negated, event.speculated, complete)
            sentences[sentence].events.append(aligned)
    for relation in document.relations:
        if relation.head in node_of and relation.tail in node_of:
            (sentence, head), (other, tail) = node_of[relation.head], node_of[relation.tail]
            if sentence == other:
                sentences[sentence].relate(head, tail, relation.type)
            elif not document.events:
                losses[CROSS_SENTENCE_RELATIONS] += 1
    return sentences, losses


def _misaligned(mentions: Iterable[Mention | Trigger], cut: Segmentation) -> int:
    starts, ends = set(cut.starts.tolist()), set(cut.ends.tolist())
    return sum(bool(m.fragments) or m.start not in starts or m.end not in ends for m in mentions)
