"""A `Document` as BioC XML. An event is a relation with a trigger among its nodes."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from typing import IO, Any, TypeVar

import bioc
from bioc.biocxml import BioCXMLDocumentWriter

from bioee.document import Document, Event, Mention, Relation, Trigger
from bioee.formats.bioc_reading import ATTRIBUTES_KEY, EQUIVALENCE_TYPE, SCORE_KEYS, TRIGGER_ROLE
from bioee.formats.markup import xml_safe
from bioee.formats.records import unused_ids
from bioee.formats.standoff.quotes import quoted_text

Part = TypeVar("Part", bioc.BioCPassage, bioc.BioCAnnotation, bioc.BioCRelation)


def write_bioc(documents: Iterable[Document], stream: IO[bytes]) -> None:
    collection = bioc.BioCCollection()
    collection.source, collection.date = (
        "bioee",
        "",
    )  # no date, so that equal results are equal files
    with closing(BioCXMLDocumentWriter(stream, encoding="UTF-8")) as writer:
        writer.write_collection_info(collection)
        for document in documents:
            writer.write_document(_bioc_document(document))


def _bioc_document(document: Document) -> bioc.BioCDocument:
    result, text = bioc.BioCDocument(), xml_safe(document.text)
    result.id = xml_safe(document.id)
    result.passages = list(_passages(document, text))
    offsets = [passage.offset for passage in result.passages]
    taken = {part.id for part in document.entities}
    taken |= {part.id for part in document.events} | {part.id for part in document.relations}
    trigger_ids, group_ids = unused_ids("T", taken), unused_ids("Q", taken)

    def annotate(name: str, mention: Mention | Trigger, infons: dict[str, Any]) -> None:
        annotation = _with_infons(bioc.BioCAnnotation(), infons)
        annotation.id, annotation.text = xml_safe(name), quoted_text(text, mention.spans)
        annotation.locations = [bioc.BioCLocation(a, b - a) for a, b in mention.spans]
        passage = result.passages[bisect_right(offsets, mention.start) - 1]
        is_inside = (
            0 <= mention.start - passage.offset < mention.end - passage.offset <= len(passage.text)
        )
        (passage if is_inside else result).add_annotation(annotation)

    def relate(name: str, nodes: Iterable[tuple[str, str]], infons: dict[str, Any]) -> None:
        relation = _with_infons(bioc.BioCRelation(), infons)
        relation.id = xml_safe(name)
        relation.nodes = [bioc.BioCNode(xml_safe(ref), xml_safe(role)) for role, ref in nodes]
        result.add_relation(relation)

    for entity in document.entities:
        infons = {
            "identifier": ";".join(entity.identifiers),
            "given": None if entity.given else "false",
        }
        annotate(entity.id, entity, _infons(entity) | infons)
    triggers: dict[tuple[str, Trigger], str] = {}
    for event in document.events:
        if (key := (event.type, event.trigger)) not in triggers:
            triggers[key] = next(trigger_ids)
            annotate(triggers[key], event.trigger, {"type": event.type})
        nodes = [(TRIGGER_ROLE, triggers[key]), *((a.role, a.ref) for a in event.arguments)]
        flags = {"negated": json.dumps(event.negated), "speculated": json.dumps(event.speculated)}
        relate(event.id, nodes, _infons(event) | flags)
    for relation in document.relations:
        relate(relation.id, [("Arg1", relation.head), ("Arg2", relation.tail)], _infons(relation))
    for group in document.equivalences:
        relate(next(group_ids), (("Member", ref) for ref in group), {"type": EQUIVALENCE_TYPE})
    return result


def _passages(document: Document, text: str) -> Iterator[bioc.BioCPassage]:
    """One for each section, and one for any other text but the line breaks between sections."""

    def passage(start: int, end: int, name: str | None = None) -> bioc.BioCPassage:
        result = _with_infons(bioc.BioCPassage(), {"type": name})
        result.offset, result.text = start, text[start:end]
        return result

    done = 0
    for section in sorted(document.sections, key=lambda section: section.start):
        if done <= section.start < section.end:
            if text[done : section.start].strip("\n"):
                yield passage(done, section.start)
            yield passage(section.start, section.end, section.name)
            done = section.end
    if done < len(text) or not text:
        yield passage(done, len(text))


def _infons(annotation: Mention | Event | Relation) -> dict[str, Any]:
    attributes = [asdict(attribute) for attribute in annotation.attributes]
    return {
        "type": annotation.type,
        **{key: getattr(annotation, key, None) for key in SCORE_KEYS},
        ATTRIBUTES_KEY: json.dumps(attributes) if attributes else None,
    }


def _with_infons(part: Part, infons: dict[str, Any]) -> Part:
    part.infons = {
        k: xml_safe(str(value)) for k, value in infons.items() if value not in (None, "")
    }
    return part
