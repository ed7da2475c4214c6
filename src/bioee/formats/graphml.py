"""GraphML: one network over all documents, in which mentions of one entity share a node."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO, Any

from lxml import etree

from bioee.document import Document, Mention
from bioee.formats.evidence import Evidence
from bioee.formats.markup import Element, xml_safe

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_COMMON_KEYS = dict.fromkeys(("kind", "label", "type", "document", "sentence"), "string")
_KEYS = {
    "node": _COMMON_KEYS
    | {"identifiers": "string", "negated": "boolean", "speculated": "boolean", "score": "double"},
    "edge": _COMMON_KEYS | {"score": "double"},
}


def write_graphml(documents: Iterable[Document], stream: IO[bytes]) -> None:
    network = _Network()
    with etree.xmlfile(stream, encoding="UTF-8") as file:
        file.write_declaration()
        with file.element("graphml", xmlns=_NAMESPACE):
            for domain, keys in _KEYS.items():
                for name, kind in keys.items():
                    key = {"for": domain, "attr.name": name, "attr.type": kind}
                    file.write("\n", etree.Element("key", key, id=f"{domain}_{name}"))
            with file.element("graph", edgedefault="directed"):
                for document in documents:
                    for element in network.add(document):
                        file.write("\n", element)


class _Network:
    """Only the entities seen so far are kept; everything else is written as it comes."""

    def __init__(self) -> None:
        self.entity_nodes: dict[tuple[str, str | frozenset[str]], str] = {}
        self.node_ids = (f"n{number}" for number in count())

    def add(self, document: Document) -> Iterator[Element]:
        evidence = Evidence(document)
        nodes: dict[str, str] = {}
        for entity in document.entities:
            words = evidence.words(entity.id)
            key = entity.type, frozenset(entity.identifiers) or words.casefold()
            if key not in self.entity_nodes:
                self.entity_nodes[key] = next(self.node_ids)
                yield _entity_node(self.entity_nodes[key], entity, words)
            nodes[entity.id] = self.entity_nodes[key]
        for event in document.events:
            nodes[event.id] = next(self.node_ids)
            yield _element(
                "node",
                {"id": nodes[event.id]},
                kind="event",
                label=evidence.words(event.id),
                type=event.type,
                document=document.id,
                sentence=evidence.sentence(event.id),
                negated=event.negated,
                speculated=event.speculated,
                score=event.score,
            )
        for event in document.events:
            for argument in event.arguments:
                ends = {"source": nodes[event.id], "target": nodes[argument.ref]}
                role = {"label": argument.role, "type": argument.base_role}
                yield _element("edge", ends, kind="argument", document=document.id, **role)
        for relation in document.relations:
            yield _element(
                "edge",
                {"source": nodes[relation.head], "target": nodes[relation.tail]},
                kind="relation",
                label=relation.type,
                type=relation.type,
                document=document.id,
                sentence=evidence.sentence(relation.head, relation.tail),
                score=relation.score,
            )


def _entity_node(name: str, entity: Mention, words: str) -> Element:
    data = {
        "label": words,
        "type": entity.type,
        "identifiers": ";".join(entity.identifiers) or None,
    }
    return _element("node", {"id": name}, kind="entity", **data)


def _element(tag: str, attributes: dict[str, str], **data: Any) -> Element:
    element = etree.Element(tag, attributes)
    for name, value in data.items():
        if value is not None:
            text = xml_safe(value) if isinstance(value, str) else str(value).lower()
            etree.SubElement(element, "data", key=f"{tag}_{name}").text = text
    return element
