"""Scoring predicted documents against gold ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import get_args

from bioee.document import Document
from bioee.errors import BioeeError, InputError
from bioee.scoring.events import EventGraph, EventMatcher, Node, entity_keys
from bioee.scoring.report import Counts, Match, Protocol, Report
from bioee.scoring.tally import Tally
from bioee.scoring.triggers import TypedSpans, approximate_matches, exact_matches, trigger_keys

_ELEMENTS = ("Time", "Location", "Participant", "Object")


def score_documents(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    *,
    match: Match = "approximate",
    protocol: Protocol = "bionlp",
) -> Report:
    """Score predictions against the gold documents with the same ids.

    `report.events.f1` is what the shared tasks' own programs give, from 0 to 100.
    """
    check_choice("match", match, Match)
    check_choice("protocol", protocol, Protocol)
    if protocol in ("ace", "cec"):
        match = "strict"
    pairs = pair_documents(gold, predicted)
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    for pair in pairs:
        _count_document(*pair, match, protocol, tallies)
    modifications = tallies["modifications"].by_type()
    return Report(
        match,
        protocol,
        len(pairs),
        **{name: tally.total() for name, tally in tallies.items()},
        negations=modifications.get("Negation", Counts()),
        speculations=modifications.get("Speculation", Counts()),
        by_type=tallies["events"].by_type(),
        triggers_by_type=tallies["triggers"].by_type(),
        arguments_by_role=tallies["arguments"].by_type(),
        entities_by_type=tallies["entities"].by_type(),
        relations_by_type=tallies["relations"].by_type(),
        elements_by_type=tallies["elements"].by_type(),
    )


def pair_documents(
    gold: Iterable[Document], predicted: Iterable[Document]
) -> list[tuple[Document, Document]]:
    """Each gold document with its prediction. Anything left over or doubled is an error."""
    answers, predictions = _by_id(gold, "gold"), _by_id(predicted, "predicted")
    if not answers:
        raise InputError("there are no gold documents to score against")
    if missing := [name for name in answers if name not in predictions]:
        raise InputError(f"no prediction for {list_names(missing)}")
    if extra := [name for name in predictions if name not in answers]:
        raise InputError(f"no gold for {list_names(extra)}")
    for name, answer in answers.items():
        if (text := predictions[name].text) != answer.text:
            at = next(i for i, (a, b) in enumerate(zip_longest(answer.text, text)) if a != b)
            shown = slice(at, at + 20)
            raise InputError(
                f"document {name!r} has different texts from offset {at}: "
                f"{answer.text[shown]!r} in the gold, {text[shown]!r} in the prediction"
            )
    return [(answer, predictions[name]) for name, answer in answers.items()]


def check_choice(name: str, value: str, kind: object) -> None:
    """Refuse a value that the `Literal` type `kind` does not list."""
    if value not in get_args(kind):
        raise BioeeError(f"{name} must be one of {', '.join(get_args(kind))}, not {value!r}")


def list_names(names: list[str]) -> str:
    """Some document ids, for a message."""
    shown = ", ".join(map(repr, names[:5])) + (" and more" if len(names) > 5 else "")
    return f"document {shown}" if len(names) == 1 else f"{len(names)} documents: {shown}"


def _by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    by_id: dict[str, Document] = {}
    for document in documents:
        if document.id in by_id:
            raise InputError(f"duplicate {side} document {document.id!r}")
        by_id[document.id] = document
    return by_id


def _count_document(
    gold: Document,
    predicted: Document,
    match: Match,
    protocol: Protocol,
    tallies: Mapping[str, Tally],
) -> None:
    exact = exact_matches(gold, predicted)
    triggers = exact if match == "strict" else approximate_matches(gold, predicted, protocol)
    gold_triggers = trigger_keys(gold)
    tallies["triggers"].add(gold_triggers, triggers, triggers.__getitem__)
    tallies["strict_triggers"].add_exact(gold_triggers, exact)

    gold_entities, predicted_entities = entity_keys(gold, gold), entity_keys(gold, predicted)
    answers = EventGraph(gold, gold_entities, protocol)
    guesses = EventGraph(predicted, predicted_entities, protocol)
    matcher = EventMatcher(answers, guesses, triggers, match)
    gold_events, gold_modifications = answers.nodes, list(_modifications(gold, answers))
    if protocol == "ge11":  # events that differed only in roles that it ignores are now one
        gold_events, gold_modifications = [*{*gold_events}], [*{*gold_modifications}]
    tallies["events"].add(gold_events, guesses.nodes, matcher.matches)
    modified = set(gold_modifications)
    tallies["modifications"].add(
        gold_modifications,
        _modifications(predicted, guesses),
        lambda item: modified & {(item[0], node) for node in matcher.nested_matches(item[1])},
    )

    tallies["arguments"].add_exact(_arguments(gold), _arguments(predicted))
    tallies["entities"].add_exact(typed_entities(gold), typed_entities(predicted))
    tallies["relations"].add_exact(
        typed_relations(gold, gold_entities), typed_relations(predicted, predicted_entities)
    )
    if protocol == "cec":
        tallies["elements"].add_exact(_elements(gold), _elements(predicted))


def _modifications(document: Document, graph: EventGraph) -> Iterator[tuple[str, Node]]:
    for event, node in zip(document.events, graph.nodes, strict=True):
        if event.negated:
            yield "Negation", node
        if event.speculated:
            yield "Speculation", node


def _arguments(document: Document) -> list[tuple]:
    """The distinct (role, event type, span) triples. An event's span is its trigger's."""
    spans = {entity.id: entity.spans for entity in document.entities}
    spans |= {event.id: event.trigger.spans for event in document.events}
    return list({(a.base_role, e.type, spans[a.ref]) for e in document.events for a in e.arguments})


def _elements(document: Document) -> list[tuple]:
    """CEC's five elements. A trigger is a Denoter, whatever its event's type."""
    denoters = {("Denoter", event.trigger.spans) for event in document.events}
    return [*denoters, *(key for key in typed_entities(document) if key[0] in _ELEMENTS)]


def typed_entities(document: Document) -> list[tuple]:
    return [(entity.type, entity.spans) for entity in document.entities]


def typed_relations(document: Document, entities: Mapping[str, TypedSpans]) -> list[tuple]:
    ends = {**entities, **{e.id: (e.type, e.trigger.spans) for e in document.events}}
    return [(r.type, ends[r.head], ends[r.tail]) for r in document.relations]
