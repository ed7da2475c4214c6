"""A document's entities, events and relations, laid out for a person at a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from typer import style

from bioee.document import Document, Event, Mention
from bioee.formats.evidence import Evidence

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")  # a terminal would obey these
_STYLE = re.compile("\x1b\\[[0-9;]*m")


def listing(document: Document, *, color: bool = True) -> str:
    """The entities, then each sentence with its events, inner events under outer ones."""
    evidence = Evidence(document)
    lines = [_styled(document.id, bold=True)]
    if document.entities:
        lines.append("  Entities")
        lines += [f"    {_summary(entity, evidence)}" for entity in document.entities]

    by_sentence: defaultdict[str, list[str]] = defaultdict(list)
    inner = {argument.ref for event in document.events for argument in event.arguments}
    shown: set[str] = set()
    for event in sorted(document.events, key=lambda event: event.trigger.start):
        if event.id not in inner:
            by_sentence[evidence.sentence(event.id)] += _tree(event, evidence, shown)
    for relation in document.relations:
        head, tail = (_styled(evidence.words(ref)) for ref in (relation.head, relation.tail))
        kind = _styled(relation.type, fg="magenta")
        line = f'{_styled(relation.id)} {kind} "{head}" -> "{tail}"{_score(relation.score)}'
        by_sentence[evidence.sentence(relation.head, relation.tail)].append(line)

    for sentence, found in by_sentence.items():
        lines += [f"  {_styled(sentence, italic=True)}", *(f"    {line}" for line in found)]
    if not by_sentence:
        lines.append("  No events or relations")
    text = "\n".join(lines) + "\n"
    return text if color else _STYLE.sub("", text)


def _tree(node: Mention | Event, evidence: Evidence, shown: set[str]) -> Iterator[str]:
    # Events share inner events, so spelling one out at every use can take exponential space.
    if isinstance(node, Event) and node.arguments and node.id in shown:
        yield f"{_summary(node, evidence)} (as above)"
        return
    shown.add(node.id)
    yield _summary(node, evidence)
    for argument in node.arguments if isinstance(node, Event) else ():
        first, *rest = _tree(evidence.nodes[argument.ref], evidence, shown)
        yield f"  {_styled(argument.role)}: {first}"
        yield from (f"  {line}" for line in rest)


def _summary(node: Mention | Event, evidence: Evidence) -> str:
    if isinstance(node, Event):
        flags = {"negated": node.negated, "speculated": node.speculated}
        kind, notes = _styled(node.type, fg="green"), [flag for flag in flags if flags[flag]]
    else:
        kind, notes = _styled(node.type, fg="cyan"), list(node.identifiers)
    remark = _styled(f" [{', '.join(notes)}]", fg="yellow") if notes else ""
    words = _styled(evidence.words(node.id))
    return f'{_styled(node.id)} {kind} "{words}"{remark}{_score(node.score)}'


def _score(score: float | None) -> str:
    return "" if score is None else style(f" {score:.2f}", dim=True)


def _styled(text: str, **options: Any) -> str:
    text = _CONTROL.sub("\ufffd", text)
    return style(text, **options) if options else text
