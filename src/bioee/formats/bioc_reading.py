"""BioC, in XML or JSON, as a `Document`.

The `bioc` package's readers keep the whole file in memory and leave entity handling to lxml's
defaults, so XML is streamed here into the shape of BioC JSON, and both are read alike.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.markup import Element, inner_text, tag_name
from bioee.formats.pubtator import split_identifiers
from bioee.formats.records import Record, from_record
from bioee.formats.validation import MAX_CHARACTERS

TRIGGER_ROLE = "trigger"
EQUIVALENCE_TYPE = "Equiv"
ATTRIBUTES_KEY = "bioee:attributes"
SCORE_KEYS = ("score", "negation_score", "speculation_score")

_IDENTIFIER_KEYS = ("identifier", "mesh", "omim", "ncbi gene", "ncbi taxonomy", "concept_id")
_REPEATED_TAGS = ("passage", "sentence", "annotation", "relation", "location", "node")


def bioc_xml_document(element: Element, left_out: Counter[str]) -> Document:
    return bioc_document(_as_json(element), left_out)


def bioc_document(data: Record, left_out: Counter[str]) -> Document:
    """Read one BioC document, counting in `left_out` what a `Document` cannot hold."""
    try:
        record = _Builder(data, left_out).record()
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"document {data.get('id')!r} is not valid BioC: {cause}") from None
    return replace(from_record(record), entity_mode="merge")


def _as_json(element: Element) -> Record:
    data: Record = {**element.attrib, "infons": {}}
    for child in element:
        tag = tag_name(child)
        if tag in _REPEATED_TAGS:
            data.setdefault(f"{tag}s", []).append(_as_json(child))
        elif tag == "infon":
            data["infons"][child.get("key")] = inner_text(child)
        else:
            data[tag] = inner_text(child)
    return data


def _infons(part: Record) -> dict[str, str]:
    items = (part.get("infons") or {}).items()
    return {key.lower(): str(value) for key, value in items if value is not None}


def _remarks(infons: dict[str, str]) -> Record:
    """The scores and attributes of an annotation or a relation."""
    scores = {key: float(infons[key]) for key in SCORE_KEYS if infons.get(key)}
    attributes = json.loads(infons[ATTRIBUTES_KEY]) if ATTRIBUTES_KEY in infons else None
    return {**scores, "attributes": attributes}


class _Builder:
    def __init__(self, data: Record, left_out: Counter[str]) -> None:
        self.data, self.left_out = data, left_out
        self.pieces: list[str] = []
        self.length = 0
        self.sentences: list[tuple[int, int]] = []
        self.sections: list[Record] = []
        # Ids may repeat from passage to passage, so each is looked up in its own one first.
        self.ids: dict[tuple[int | None, str], str] = {}
        self.taken: Counter[str] = Counter()
        self.mentions: dict[str, Record] = {}
        self.links: list[tuple[int | None, str, Record]] = []

    def record(self) -> Record:
        for scope, passage in enumerate(self.data.get("passages") or ()):
            self._add_passage(passage, scope)
        self._add_annotations(self.data, None, 0)
        return {
            "id": self.data["id"],
            "text": "".join(self.pieces),
            "sentences": self.sentences,
            "sections": self.sections,
            **self._graph(),
        }

    def _add_passage(self, passage: Record, scope: int) -> None:
        # Some tools start every passage at 0. Its annotations then move with it.
        stated = int(passage["offset"])
        start = stated if stated >= self.length else self.length + 1
        shift = start - stated
        self._place(passage.get("text") or "", start, "\n")
        self._add_annotations(passage, scope, shift)
        for sentence in passage.get("sentences") or ():
            offset, text = int(sentence["offset"]) + shift, sentence.get("text") or ""
            if not passage.get("text"):
                self._place(text, offset, " ")
            if text:
                self.sentences.append((offset, offset + len(text)))
            self._add_annotations(sentence, scope, shift)
        infons = _infons(passage)
        if (name := infons.get("section_type") or infons.get("type")) and self.length > start:
            self.sections.append({"name": name, "start": start, "end": self.length})

    def _place(self, text: str, offset: int, filler: str) -> None:
        if not self.length <= offset <= MAX_CHARACTERS:
            raise ValueError(f"offset {offset} is not between {self.length} and {MAX_CHARACTERS}")
        self.pieces += [filler * (offset - self.length), text]
        self.length = offset + len(text)

    def _register(self, part: Record, scope: int | None, prefix: str) -> str:
        stated = str(part.get("id") or "")
        name = stem = stated or f"{prefix}{len(self.taken) + 1}"
        while name in self.taken:
            self.taken[stem] += 1
            name = f"{stem}-{self.taken[stem]}"
        self.taken[name] = 1
        self.ids.setdefault((scope, stated), name)
        self.ids.setdefault((None, stated), name)
        return name

    def _add_annotations(self, holder: Record, scope: int | None, shift: int) -> None:
        for annotation in holder.get("annotations") or ():
            spans = [
                (start := int(location["offset"]) + shift, start + int(location["length"]))
                for location in annotation.get("locations") or ()
                if int(location["length"])
            ]
            if not spans:
                self.left_out["annotation(s) without a place in the text"] += 1
                continue
            infons = _infons(annotation)
            name, kind = self._register(annotation, scope, "T"), infons.get("type", "Entity")
            identifiers = ";".join(infons[key] for key in _IDENTIFIER_KEYS if key in infons)
            self.mentions[name] = {
                "id": name,
                "type": kind,
                "fragments": spans,
                "text": annotation.get("text") or None,
                "given": infons.get("given") != "false",
                "identifiers": split_identifiers(identifiers, kind),
                **_remarks(infons),
            }
        for relation in holder.get("relations") or ():
            self.links.append((scope, self._register(relation, scope, "R"), relation))

    def _nodes(self, relation: Record, scope: int | None) -> Iterator[Record]:
        for node in relation.get("nodes") or ():
            stated = str(node["refid"])
            ref = self.ids.get((scope, stated)) or self.ids.get((None, stated), stated)
            yield {"role": node.get("role") or "", "ref": ref}

    def _graph(self) -> Record:
        events, relations, equivalences = [], [], []
        triggers: set[str] = set()
        linked: set[str] = set()
        for scope, name, relation in self.links:
            infons, nodes = _infons(relation), list(self._nodes(relation, scope))
            kind = infons.get("event type") or infons.get("type") or infons.get("relation")
            common = {"id": name, "type": kind or "Relation", **_remarks(infons)}
            trigger = next((node for node in nodes if node["role"].lower() == TRIGGER_ROLE), None)
            if trigger is not None:
                nodes.remove(trigger)
                triggers.add(trigger["ref"])
                flags = {key: infons.get(key) == "true" for key in ("negated", "speculated")}
                mention = self.mentions[trigger["ref"]]
                events.append({**common, **flags, "trigger": mention, "arguments": nodes})
            elif kind == EQUIVALENCE_TYPE:
                equivalences.append([node["ref"] for node in nodes])
            elif len(nodes) == 2:
                relations.append({**common, "head": nodes[0]["ref"], "tail": nodes[1]["ref"]})
            else:
                self.left_out["relation(s) that do not join two mentions"] += 1
                continue
            linked.update(node["ref"] for node in nodes)
        only_triggers = triggers - linked
        return {
            "entities": [m for name, m in self.mentions.items() if name not in only_triggers],
            "events": events,
            "relations": relations,
            "equivalences": equivalences,
        }
