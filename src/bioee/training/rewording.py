"""More training sentences about negation, made by rewording the English ones at hand.

Corpora negate one event in twenty, mostly with "not". Each copy made here negates one trigger in
another way, or puts similar words beside it that leave it affirmed.
"""

import random
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bioee.features.annotation import AlignedSentence, Node

# {stem} is the verb's bare form and {word} the trigger as it stood.
_ACTIVE = {
    True: "failed to {stem}|fails to {stem}|fail to {stem}|did not {stem}|does not {stem}|"
    "was unable to {stem}|were not able to {stem}|cannot {stem}|could not {stem}|"
    "never {word}|no longer {word}|neither {word}|was not sufficient to {stem}",
    False: "not only {word}|not only {word}|{word} not only|{word} not only|was able to {stem}|"
    "can {stem}|does {stem}|was found to {stem}|was sufficient to {stem}",
}
_PASSIVE = {
    True: "not {word}|not significantly {word}|never {word}|no longer {word}",
    False: "not only {word}|{word} not only|significantly {word}",
}
# These replace the word before the trigger too.
_NOUN = {
    True: "no {word}|no significant {word}|no detectable {word}|little or no {word}",
    False: "a significant {word}|not only {word}|some {word}",
}
_GERUND = {True: "without {word}", False: "not only by {word}"}

_BE = {"is", "are", "was", "were"}
_NOT_AN_OBJECT = {"of", "in", "by", "on", "to", "and", "or", ",", ".", "-", *_BE}
_NEGATIVES = {"not", "no", "neither", "nor", "never", "without"}


class _Site(NamedTuple):
    trigger: int  # among the sentence's nodes
    first: int  # the tokens from here to the trigger are replaced
    wordings: dict[bool, str]
    stem: str


def reworded(
    words: list[list[str]], annotation: list[AlignedSentence], count: int, seed: int
) -> Iterator[tuple[int, list[str], AlignedSentence]]:
    """Up to `count` new sentences, each with the position of the one that it was made from."""
    stems = {
        sentence_words[node.first]
        for sentence_words, sentence in zip(words, annotation, strict=True)
        for node in sentence.nodes
        if node.is_trigger
    }
    sites = [
        (number, site)
        for number, sentence in enumerate(annotation)
        for site in _sites(words[number], sentence, stems)
    ]
    draw = random.Random(seed)
    for number, site in draw.sample(sites, min(count, len(sites))):
        is_negated = draw.random() < 0.6
        wording = draw.choice(site.wordings[is_negated].split("|"))
        yield number, *_rewrite(words[number], annotation[number], site, wording, is_negated)


def _sites(words: list[str], sentence: AlignedSentence, stems: Collection[str]) -> Iterator[_Site]:
    if _NEGATIVES.intersection(map(str.lower, words)):
        return
    nodes = list(sentence.nodes)
    mention_ends = {node.last for node in nodes}
    for trigger in sorted({event.trigger for event in sentence.events}):
        at = nodes[trigger].first
        is_modified = any(
            e.negated or e.speculated for e in sentence.events if e.trigger == trigger
        )
        is_shared = sum(node.first <= at <= node.last for node in nodes) > 1
        if is_modified or is_shared or nodes[trigger].last != at or not 0 < at < len(words) - 1:
            continue
        before, word, after = words[at - 1 : at + 2]
        stem = next((form for form in _bare_forms(word) if form in stems), None)
        if before in _BE and word.endswith("ed"):
            yield _Site(trigger, at, _PASSIVE, "")
        elif at - 1 in mention_ends:
            if stem and after not in _NOT_AN_OBJECT:
                yield _Site(trigger, at, _ACTIVE, stem)
        elif before in ("a", "an", "The") and after in ("of", "in", "on"):
            yield _Site(trigger, at - 1, _NOUN, "")
        elif before == "by" and word.endswith("ing"):
            yield _Site(trigger, at - 1, _GERUND, "")


def _bare_forms(word: str) -> list[str]:
    if word.endswith(("ed", "es")):
        return [word[:-1], word[:-2]]
    return [word[:-1]] if word.endswith("s") else []


def _rewrite(
    words: list[str], sentence: AlignedSentence, site: _Site, wording: str, is_negated: bool
) -> tuple[list[str], AlignedSentence]:
    at = list(sentence.nodes)[site.trigger].first
    pieces = wording.split()
    moved_to = site.first + next(n for n, piece in enumerate(pieces) if piece.startswith("{"))
    new = [piece.format(stem=site.stem, word=words[at]) for piece in pieces]
    if site.first == 0:
        new[0] = new[0].capitalize()

    def moved(token: int) -> int:
        if token == at:
            return moved_to
        return token + len(new) - (at + 1 - site.first) if token > at else token

    nodes = {
        Node(moved(node.first), moved(node.last), node.type, node.is_trigger): number
        for node, number in sentence.nodes.items()
    }
    events = [
        event._replace(negated=is_negated) if event.trigger == site.trigger else event
        for event in sentence.events
    ]
    return [*words[: site.first], *new, *words[at + 1 :]], AlignedSentence(nodes, events)
