"""The XML of the DDI corpus: sentences, their drugs, and a verdict on every pair of them."""

import re
from dataclasses import replace
from pathlib import Path

from bioee.document import Attribute, Document, Mention, Relation, Span
from bioee.formats.corpus_xml import Element, XmlFile, same_but_for_spacing
from bioee.formats.validation import validate

UNTYPED_INTERACTION = "untyped_interaction"  # an attribute of one drug; its value is the other's id
_OFFSETS = re.compile(r"\s*([0-9]{1,9})-([0-9]{1,9})\s*")


def read_ddi(path: str | Path) -> Document:
    """One document, with a paragraph for each sentence and a relation for each interacting pair.

    Two drugs of one sentence that no relation joins are a negative pair.
    """
    file = XmlFile(Path(path), "document")
    text = ""
    sentences: list[Span] = []
    drugs: dict[str, Mention] = {}
    for sentence in file.root.iter("sentence"):
        words = sentence.get("text")
        if words is None:
            raise file.fault(sentence, "<sentence> has no text")
        if words.strip():
            start = len(text) + len(words) - len(words.lstrip())
            sentences.append((start, len(text) + len(words.rstrip())))
        for entity in sentence.iterchildren("entity"):
            name = file.value(entity, "id")
            if name in drugs:
                raise file.fault(entity, f"the id {name} is used twice")
            drugs[name] = _drug(file, entity, f"T{len(drugs) + 1}", words, len(text))
        # Many are headings and table rows without a full stop, which only a blank line ends.
        text += words + ("\n" if words.endswith("\n") else "\n\n")
    for entity in file.root.iter("entity"):
        if entity.getparent().tag != "sentence":
            raise file.fault(entity, "<entity> is outside a <sentence>")
    relations = _interactions(file, drugs)
    document = Document(
        file.path.stem,
        text,
        entities=tuple(drugs.values()),
        relations=relations,
        sentences=tuple(sentences),
        entity_mode="given",
    )
    return validate(document, path)


def _drug(file: XmlFile, entity: Element, new_id: str, sentence: str, offset: int) -> Mention:
    written = file.value(entity, "charOffset")
    pieces = []
    for piece in written.split(";"):
        bounds = _OFFSETS.fullmatch(piece)
        if not bounds or not int(bounds[1]) <= int(bounds[2]) < len(sentence):
            raise file.fault(entity, f"charOffset '{written}' is not a span of the sentence")
        pieces.append((int(bounds[1]), int(bounds[2]) + 1))
    pieces.sort()
    quoted = file.value(entity, "text")
    found = " ".join(sentence[a:b] for a, b in pieces)
    if not same_but_for_spacing(found, quoted):
        pieces = [(a + 1, b + 1) for a, b in pieces]  # the corpus has one such slip
        moved = "".join(sentence[a:b] for a, b in pieces)
        if moved != quoted or len(moved) != sum(b - a for a, b in pieces):
            raise file.fault(
                entity,
                f"the entity is {quoted!r}, but the sentence has {found!r} at {written}; "
                "offsets count characters from 0, and include the end",
            )
        file.warn(entity, f"{quoted!r} is one character after its offsets, and is read from there")
    start, end = pieces[0][0], max(end for _, end in pieces)
    fragments = tuple((a + offset, b + offset) for a, b in pieces) if len(pieces) > 1 else ()
    kind = file.value(entity, "type")
    return Mention(new_id, kind, start + offset, end + offset, sentence[start:end], fragments)


def _interactions(file: XmlFile, drugs: dict[str, Mention]) -> tuple[Relation, ...]:
    """The positive pairs. One that has no type is noted on its first drug, in `drugs`."""
    relations: list[Relation] = []
    for pair in file.root.iter("pair"):
        first, second = file.value(pair, "e1"), file.value(pair, "e2")
        for name in (first, second):
            if name not in drugs:
                raise file.fault(pair, f"the pair names {name}, which is not an entity")
        verdict = file.value(pair, "ddi").lower()
        if verdict not in ("true", "false"):
            raise file.fault(pair, f"ddi must be true or false, not '{verdict}'")
        if verdict == "false":
            continue
        head, tail = drugs[first], drugs[second]
        if kind := pair.get("type", "").strip():
            relations.append(Relation(f"R{len(relations) + 1}", kind, head.id, tail.id))
        else:
            note = Attribute(UNTYPED_INTERACTION, tail.id)
            drugs[first] = replace(head, attributes=(*head.attributes, note))
            file.warn(pair, "a true pair has no type, so it is an attribute, not a relation")
    return tuple(relations)
