"""Writing a `Document` as standoff lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from bioee.document import Attribute, Document, Event, Mention, Relation, Span
from bioee.errors import InputError
from bioee.formats.files import PathLike, file_stem, write_text
from bioee.formats.standoff.parsing import NEGATION, SPECULATION
from bioee.formats.standoff.quotes import quoted_text


def write_standoff(document: Document, folder: PathLike) -> Path:
    """Write a document's .txt, .a1 and .a2 files, and return the path of the .txt."""
    a1, a2 = format_annotations(document)
    write_part(document, folder, "a1", a1)
    write_part(document, folder, "a2", a2)
    return write_part(document, folder, "txt", document.text)


def write_a2(document: Document, folder: PathLike) -> Path:
    """Write only the .a2 file, as the shared tasks take it, and return its path.

    Given entities are named as in the .a1 that `write_standoff` makes of the same input.
    """
    for entity in document.given_entities:
        may_be_in_an_a1 = re.fullmatch(r"T\S*", entity.id)
        if may_be_in_an_a1 and not _is_standoff_id(entity.id, "T"):
            raise InputError(
                f"document {document.id!r}: a lone .a2 file would rename the given entity "
                f"{entity.id!r} and so disagree with its .a1; write both, with --to standoff"
            )
    return write_part(document, folder, "a2", format_annotations(document)[1])


def write_part(document: Document, folder: PathLike, extension: str, content: str) -> Path:
    path = Path(folder) / f"{file_stem(document.id)}.{extension}"
    write_text(path, content)
    return path


def format_annotations(document: Document, *, modification_prefix: str = "M") -> tuple[str, str]:
    """The contents of a document's .a1 and .a2 files."""
    writer = _LineWriter(document, modification_prefix)
    given = list(writer.entities(document.given_entities))
    rest = [
        *writer.entities(entity for entity in document.entities if not entity.given),
        *writer.events(),
        *writer.relations(),
    ]
    return "".join(f"{line}\n" for line in given), "".join(f"{line}\n" for line in rest)


def label(name: str) -> str:
    """A type or role as one field: standoff has no way to quote white space."""
    return "_".join(name.split()) or "_"


def is_note(attribute: Attribute) -> bool:
    """Whether an attribute is free text, which brat does not allow on an `A` line."""
    return attribute.name == "AnnotatorNotes" or len(attribute.value.split()) > 1


def _one_field(text: str) -> str:
    return re.sub(r"[\t\r\n]", " ", text)


def _is_standoff_id(name: str, prefix: str) -> bool:
    return re.fullmatch(rf"{prefix}[A-Za-z]*[0-9][\w.-]*", name) is not None


class _LineWriter:
    """Keeps the ids that standoff allows, and hands out new ones where it needs them."""

    def __init__(self, document: Document, modification_prefix: str) -> None:
        self.document, self.modification_prefix = document, modification_prefix
        self.numbers = {prefix: count(1) for prefix in "MAN#"}
        self.ids: dict[str, str] = {}
        # The given entities go first, so that their names do not depend on what a model found.
        self.assign_ids("T", document.given_entities)
        self.assign_ids("T", [entity for entity in document.entities if not entity.given])
        self.assign_ids("E", document.events)
        self.assign_ids("R", document.relations)

    def assign_ids(self, prefix: str, group: Iterable[Mention | Event | Relation]) -> None:
        names, taken = [annotation.id for annotation in group], set(self.ids.values())
        used = [int(n[1:]) for n in (*names, *taken) if re.fullmatch(rf"{prefix}[0-9]+", n)]
        self.numbers[prefix] = count(max(used, default=0) + 1)
        for name in names:
            is_kept = _is_standoff_id(name, prefix) and name not in taken
            self.ids[name] = name if is_kept else self.new_id(prefix)

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers[prefix])}"

    def mention(self, name: str, mention_type: str, spans: tuple[Span, ...]) -> str:
        offsets = ";".join(f"{start} {end}" for start, end in spans)
        quote = _one_field(quoted_text(self.document.text, spans))
        return f"{name}\t{label(mention_type)} {offsets}\t{quote}"

    def attributes(self, annotation: Mention | Event | Relation) -> Iterator[str]:
        for attribute in annotation.attributes:
            subject = f"{label(attribute.name)} {self.ids[annotation.id]}"
            if is_note(attribute):
                yield f"{self.new_id('#')}\t{subject}\t{_one_field(attribute.value)}"
            else:
                yield f"{self.new_id('A')}\t{subject} {attribute.value.strip()}".rstrip()

    def entities(self, entities: Iterable[Mention]) -> Iterator[str]:
        for entity in entities:
            name = self.ids[entity.id]
            yield self.mention(name, entity.type, entity.spans)
            for identifier in entity.identifiers:
                reference = f"Reference {name} {_one_field(identifier)}"
                yield f"{self.new_id('N')}\t{reference}\t{_one_field(entity.text)}"
            yield from self.attributes(entity)

    def events(self) -> Iterator[str]:
        events = self.document.events
        distinct = dict.fromkeys((event.type, event.trigger.spans) for event in events)
        triggers = {trigger: self.new_id("T") for trigger in distinct}
        for trigger, name in triggers.items():
            yield self.mention(name, *trigger)
        for event in events:
            fields = [f"{label(event.type)}:{triggers[event.type, event.trigger.spans]}"]
            fields += [f"{label(a.role)}:{self.ids[a.ref]}" for a in event.arguments]
            yield f"{self.ids[event.id]}\t{' '.join(fields)}"
        for event in events:
            for kind, is_set in ((NEGATION, event.negated), (SPECULATION, event.speculated)):
                if is_set:
                    yield f"{self.new_id(self.modification_prefix)}\t{kind} {self.ids[event.id]}"
            yield from self.attributes(event)

    def relations(self) -> Iterator[str]:
        for relation in self.document.relations:
            ends = f"Arg1:{self.ids[relation.head]} Arg2:{self.ids[relation.tail]}"
            yield f"{self.ids[relation.id]}\t{label(relation.type)} {ends}"
            yield from self.attributes(relation)
        for group in self.document.equivalences:
            if len(group) > 1:  # a group of one says nothing, and is not valid standoff
                yield f"*\tEquiv {' '.join(self.ids[ref] for ref in group)}"
