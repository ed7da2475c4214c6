"""Which gold events a predicted event matches, by the rules of the BioNLP shared tasks."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bioee.document import Document, Event
from bioee.scoring.report import Match, Protocol
from bioee.scoring.triggers import TypedSpans

Node = tuple[str, int]  # an event's type, and a number that identical events share
Filler = TypedSpans | Node


class Slot(NamedTuple):
    """An argument without its role's number. A Theme carries the Site of the same number."""

    role: str
    filler: Filler
    site: Filler | None


def entity_keys(gold: Document, document: Document) -> dict[str, TypedSpans]:
    """What each entity of `document` is compared by. A gold `Equiv` group shares one key."""
    gold_keys = {entity.id: (entity.type, entity.spans) for entity in gold.entities}
    groups: dict[TypedSpans, set[TypedSpans]] = {}
    for ids in gold.equivalences:
        keys = {gold_keys[name] for name in ids}
        group = keys.union(*(groups.get(key, ()) for key in keys))  # groups may share a member
        groups |= dict.fromkeys(group, group)
    own_keys = {entity.id: (entity.type, entity.spans) for entity in document.entities}
    return {name: min(groups[key]) if key in groups else key for name, key in own_keys.items()}


class EventGraph:
    """A document's events, stripped of everything that scoring ignores."""

    def __init__(
        self, document: Document, entities: Mapping[str, TypedSpans], protocol: Protocol
    ) -> None:
        self.triggers: dict[Node, TypedSpans] = {}
        self.slots: dict[Node, tuple[Slot, ...]] = {}
        self._entities, self._protocol = entities, protocol
        self._events = {event.id: event for event in document.events}
        self._by_id: dict[str, Node] = {}
        self._by_content: dict[object, Node] = {}
        self.nodes = [self._node(event) for event in document.events]  # one for each event

    def _node(self, event: Event) -> Node:
        if event.id not in self._by_id:
            trigger, slots = (event.type, event.trigger.spans), self._slots(event)
            fresh = (event.type, len(self._by_content))
            node = self._by_content.setdefault((trigger, slots), fresh)
            self._by_id[event.id], self.triggers[node], self.slots[node] = node, trigger, slots
        return self._by_id[event.id]

    def _slots(self, event: Event) -> tuple[Slot, ...]:
        arguments = [
            (a.base_role, a.role.removeprefix(a.base_role) or "1", self._filler(a.ref))
            for a in event.arguments
            if self._protocol != "ge11" or a.base_role in ("Theme", "Cause")
        ]
        themes = {number for role, number, _ in arguments if role == "Theme"}
        sites: dict[str, Filler] = {}
        others = []
        for role, number, filler in arguments:
            if role == "Site" and number in themes and number not in sites:
                sites[number] = filler
            else:
                others.append((role, number, filler))
        slots = [
            Slot(role, filler, sites.get(number) if role == "Theme" else None)
            for role, number, filler in others
        ]
        return tuple(sorted(slots, key=repr)) if len(slots) > 1 else tuple(slots)

    def _filler(self, ref: str) -> Filler:
        return self._entities[ref] if ref in self._entities else self._node(self._events[ref])


class EventMatcher:
    """Compares the events of one document's prediction with those of its gold."""

    def __init__(
        self,
        gold: EventGraph,
        predicted: EventGraph,
        trigger_matches: Mapping[TypedSpans, Sequence[TypedSpans]],
        match: Match,
    ) -> None:
        self.gold, self.predicted, self._match = gold, predicted, match
        by_trigger = defaultdict(list)
        for node, trigger in gold.triggers.items():
            by_trigger[trigger].append(node)
        self._candidates = {
            node: {found for match in trigger_matches[trigger] for found in by_trigger[match]}
            for node, trigger in predicted.triggers.items()
        }
        self._nested: dict[Node, set[Node]] = {}

    def matches(self, node: Node) -> set[Node]:
        """The gold events that a predicted event matches in full."""
        return self._matching(node, lambda slots: slots)

    def nested_matches(self, node: Node) -> set[Node]:
        """The gold events that it can stand for, as an argument or under a modification."""
        if node not in self._nested:
            is_strict = self._match == "strict"
            self._nested[node] = self.matches(node) if is_strict else self._matching(node, _themes)
        return self._nested[node]

    def _matching(self, node: Node, view: Callable[[Sequence[Slot]], Sequence[Slot]]) -> set[Node]:
        slots = view(self.predicted.slots[node])
        return {
            candidate
            for candidate in self._candidates[node]
            if self._same_slots(slots, view(self.gold.slots[candidate]))
        }

    def _same_slots(self, predicted: Sequence[Slot], gold: Sequence[Slot]) -> bool:
        if len(predicted) != len(gold):
            return False
        options = [
            [index for index, other in enumerate(gold) if self._same_slot(slot, other)]
            for slot in predicted
        ]
        return all(options) and _can_pair_off(options)

    def _same_slot(self, predicted: Slot, gold: Slot) -> bool:
        return (
            predicted.role == gold.role
            and self._same_filler(predicted.filler, gold.filler)
            and self._same_filler(predicted.site, gold.site)
        )

    def _same_filler(self, predicted: Filler | None, gold: Filler | None) -> bool:
        if predicted is not None and isinstance(predicted[1], int):
            return gold in self.nested_matches((predicted[0], predicted[1]))
        return predicted == gold


def _themes(slots: Sequence[Slot]) -> list[Slot]:
    return [Slot(slot.role, slot.filler, None) for slot in slots if slot.role == "Theme"]


def _can_pair_off(options: Sequence[Sequence[int]]) -> bool:
    """Whether each chooser can have one of its options to itself (Kuhn's algorithm)."""
    holders: dict[int, int] = {}

    def claim(chooser: int, tried: set[int]) -> bool:
        for option in sorted(options[chooser], key=holders.__contains__):  # free ones first
            if option not in tried:
                tried.add(option)
                if option not in holders or claim(holders[option], tried):
                    holders[option] = chooser
                    return True
        return False

    return all(claim(chooser, set()) for chooser in range(len(options)))
