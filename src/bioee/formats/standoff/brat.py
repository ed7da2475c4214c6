"""Writing documents for the brat annotation tool, with the configuration that it needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from bioee.document import Document, Event, Mention, Relation
from bioee.formats.files import PathLike, with_distinct_stems, write_text
from bioee.formats.standoff.parsing import NEGATION, SPECULATION
from bioee.formats.standoff.writing import format_annotations, is_note, label, write_part


def write_brat(document: Document, folder: PathLike) -> Path:
    """Write a document's .txt and .ann files, and return the path of the .txt."""
    annotations = "".join(format_annotations(document, modification_prefix="A"))
    write_part(document, folder, "ann", annotations)
    return write_part(document, folder, "txt", document.text)


def write_brat_folder(documents: Iterable[Document], folder: PathLike) -> None:
    """Write each document as it arrives, then the annotation.conf for them all."""

    def written() -> Iterable[Document]:
        for document in with_distinct_stems(documents):
            write_brat(document, folder)
            yield document

    write_annotation_conf(written(), folder)


def write_annotation_conf(documents: Iterable[Document], folder: PathLike) -> Path:
    """Write the annotation.conf that allows what these documents use, and return its path."""
    usage = _Usage()
    for document in documents:
        usage.add(document)
    path = Path(folder) / "annotation.conf"
    write_text(path, usage.configuration())
    return path


class _Usage:
    """The types, roles and attributes seen so far."""

    def __init__(self) -> None:
        self.entities: set[str] = set()
        self.relations: set[tuple[str, str, str]] = set()
        self.has_equivalences = False
        self.fillers: dict[str, defaultdict[str, set[str]]] = {}  # by event type, then role
        self.repeated: set[tuple[str, str]] = set()
        self.carriers = defaultdict(set, {NEGATION: {"<EVENT>"}, SPECULATION: {"<EVENT>"}})
        self.values: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, document: Document) -> None:
        annotations: tuple[Mention | Event | Relation, ...]
        annotations = (*document.entities, *document.events, *document.relations)
        types = {annotation.id: label(annotation.type) for annotation in annotations}
        self.entities |= {types[entity.id] for entity in document.entities}
        self.relations |= {(types[r.id], types[r.head], types[r.tail]) for r in document.relations}
        self.has_equivalences |= bool(document.equivalences)
        for event in document.events:
            fillers = self.fillers.setdefault(types[event.id], defaultdict(set))
            for argument in event.arguments:
                fillers[label(argument.base_role)].add(types[argument.ref])
            roles = Counter(label(argument.base_role) for argument in event.arguments)
            self.repeated |= {(types[event.id], role) for role in roles if roles[role] > 1}
        for annotation in annotations:
            for attribute in annotation.attributes:
                if not is_note(attribute):
                    self.carriers[label(attribute.name)].add(types[annotation.id])
                    self.values[label(attribute.name)].update(attribute.value.split())

    def configuration(self) -> str:
        relations = [f"{name}\tArg1:{head}, Arg2:{tail}" for name, head, tail in self.relations]
        relations.append("<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>")
        if self.has_equivalences:
            relations.append("Equiv\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive")
        sections: dict[str, Iterable[str]] = {
            "entities": self.entities,
            "relations": relations,
            "events": map(self._event_line, self.fillers),
            "attributes": map(self._attribute_line, self.carriers),
        }
        return "\n".join(
            "\n".join([f"[{name}]", *sorted(lines), ""]) for name, lines in sections.items()
        )

    def _event_line(self, event_type: str) -> str:
        roles = [
            f"{role}{'*' if (event_type, role) in self.repeated else '?'}:{_either(types)}"
            for role, types in sorted(self.fillers[event_type].items())
        ]
        return f"{event_type}\t{', '.join(roles)}".rstrip()

    def _attribute_line(self, name: str) -> str:
        line = f"{name}\tArg:{_either(self.carriers[name])}"
        return f"{line}, Value:{_either(self.values[name])}" if self.values[name] else line


def _either(names: set[str]) -> str:
    return "|".join(sorted(names))
