"""A prediction and its gold as one set of items, each with the scorer's verdict."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence

from bioee.document import Document
from bioee.scoring.events import EventGraph, EventMatcher, entity_keys
from bioee.scoring.scorer import typed_entities, typed_relations
from bioee.scoring.triggers import approximate_matches
from bioee.view.items import Item, document_items


def compared_items(gold: Document, predicted: Document) -> list[Item]:
    """The predicted items, each a hit or false, then the gold ones.

    Every gold item is a miss in waiting: the page draws it unless one of its `found_by` passes
    the score slider.
    """
    # Only the gold's equivalences bear on the verdicts.
    guesses = [item for item in document_items(predicted) if item.kind != "equivalence"]
    answers = document_items(gold, first_key=len(guesses))
    identities, claims = _match(gold, predicted)
    answers_by_identity: defaultdict[tuple[str, Hashable], list[Item]] = defaultdict(list)
    for answer in answers:
        answer.score = answer.floor = None
        if answer.kind != "equivalence":
            answer.verdict = "miss"
            answers_by_identity[answer.kind, identities[answer.id]].append(answer)
    for guess in guesses:
        found = [a for claim in claims[guess.id] for a in answers_by_identity[guess.kind, claim]]
        for answer in found:
            answer.found_by += (guess.key,)
        if not found:
            guess.verdict = "false"
        elif guess.kind != "entity":  # right entities stay grey, so that the events stand out
            guess.verdict = "hit"
            guess.details += _modification_note(guess, found)
    return guesses + answers


def _match(
    gold: Document, predicted: Document
) -> tuple[dict[str, Hashable], dict[str, Collection[Hashable]]]:
    """By id: what the scorer knows each gold annotation as, and what each prediction matches."""
    gold_entities, predicted_entities = entity_keys(gold, gold), entity_keys(gold, predicted)
    answers = EventGraph(gold, gold_entities, "bionlp")
    guesses = EventGraph(predicted, predicted_entities, "bionlp")
    triggers = approximate_matches(gold, predicted, "bionlp")
    matcher = EventMatcher(answers, guesses, triggers, "approximate")
    identities = [*typed_entities(gold), *answers.nodes, *typed_relations(gold, gold_entities)]
    claims: list[Collection[Hashable]] = [
        *([entity] for entity in typed_entities(predicted)),
        *map(matcher.matches, guesses.nodes),
        *([relation] for relation in typed_relations(predicted, predicted_entities)),
    ]
    return (
        dict(zip(_ids(gold), identities, strict=True)),
        dict(zip(_ids(predicted), claims, strict=True)),
    )


def _ids(document: Document) -> list[str]:
    kinds = (document.entities, document.events, document.relations)
    return [annotation.id for annotations in kinds for annotation in annotations]


def _modification_note(guess: Item, found: Sequence[Item]) -> tuple[tuple[str, str], ...]:
    """Modifications are scored apart, so a hit may still differ from its gold in them."""
    return tuple(
        ("in the gold", f"not {name}" if getattr(guess, name) else name)
        for name in ("negated", "speculated")
        if all(getattr(answer, name) != getattr(guess, name) for answer in found)
    )
