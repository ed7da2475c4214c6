"""The XML of the Chinese Emergency Corpus, whose tags enclose the text that they annotate."""

import re
from collections import defaultdict
from itertools import pairwise, product
from pathlib import Path

from bioee.document import Attribute, Document, Event, Mention, Relation, Span, Trigger
from bioee.formats.corpus_xml import Element, XmlFile, numbered_arguments, other_attributes
from bioee.formats.validation import validate

ELEMENT_TYPES = ("Time", "Location", "Participant", "Object", "Means")
# The corpus mistypes a few tags (<Title tid="t1"> in an event); their id attribute says what for.
_TYPE_BY_ID_ATTRIBUTE = {"tid": "Time", "lid": "Location", "sid": "Participant"}
_HEAD_AND_TAIL_ATTRIBUTES = {
    "Causal": ("cause_eid", "effect_eid"),
    "Follow": ("bevent_eid", "aevent_eid"),
    "Accompany": ("accompanya_eid", "accompanyb_eid"),
    "Concurrency": ("concurrencya_eid", "concurrencyb_eid"),
    "Composite": ("fevent_eid", "sevent_eids"),
    "Thoughtcontent": ("thoughtevent_eid", "thoughtcontent_eids"),
}
_EVENT_RANGE = re.compile(r"e?([0-9]{1,6})e?(?:-e?([0-9]{1,6}))?")
_INDENTATION = re.compile(r"\A\s+|\s+\Z|[ \t]*\n\s*")


def read_cec(path: str | Path) -> Document:
    """The report's <Content>, a paragraph a line, with its events and their elements.

    The title, date and source line are not annotated, and are not part of the text.
    """
    file = XmlFile(Path(path), "Body")
    content = file.child(file.root, "Content")
    layout = _Layout(content)
    entities: list[Mention] = []
    events: list[Event] = []
    ids_by_number: dict[int, list[str]] = defaultdict(list)
    for element in file.root.iter():
        if _tag(element) == "Event":
            if element not in layout.spans:
                raise file.fault(element, "<Event> is outside <Content>")
            events.append(_event(file, element, layout, f"E{len(events) + 1}", entities))
            if number := _EVENT_RANGE.fullmatch(element.get("eid", "").strip()):
                ids_by_number[int(number[1])].append(events[-1].id)
        elif _tag(element) == "Denoter" and _tag(element.getparent()) != "Event":
            raise file.fault(element, "<Denoter> is not directly inside an <Event>")
    document = Document(
        file.path.stem,
        layout.text,
        entities=tuple(entities),
        events=tuple(events),
        relations=_relations(file, ids_by_number),
        sentences=layout.sentences(),
    )
    return validate(document, path)


def _tag(element: Element) -> str:
    return element.tag.capitalize()


class _Layout:
    """The text without the XML's indentation, and the span that each tag encloses in it."""

    def __init__(self, content: Element) -> None:
        self.text = ""
        self.spans: dict[Element, Span] = {}
        self._add(content, in_sentence=False)

    def _add(self, element: Element, in_sentence: bool) -> None:
        is_paragraph = _tag(element) == "Paragraph" and not in_sentence
        if is_paragraph:
            self._end_line()
        start = len(self.text)
        self.text += _words(element.text)
        for child in element:
            self._add(child, in_sentence or _tag(element) in ("Sentence", "Event"))
            self.text += _words(child.tail)
        self.spans[element] = start, len(self.text)
        if is_paragraph:
            self._end_line()

    def _end_line(self) -> None:
        if self.text and not self.text.endswith("\n"):
            self.text += "\n"

    def sentences(self) -> tuple[Span, ...]:
        """The <Sentence> spans, and the stretches between them, so that all text is in one."""
        cuts = {0, len(self.text)}
        cuts.update(at for line_end in re.finditer("\n", self.text) for at in line_end.span())
        for element, span in self.spans.items():
            if _tag(element) == "Sentence":
                cuts.update(span)
        sentences: list[Span] = []
        for start, end in pairwise(sorted(cuts)):
            piece = self.text[start:end]
            if piece == "\n":
                continue
            if sentences and sentences[-1][1] == start and not any(map(str.isalnum, piece)):
                start = sentences.pop()[0]  # a full stop typed after </Sentence>
            sentences.append((start, end))
        return tuple(sentences)


def _words(text: str | None) -> str:
    return _INDENTATION.sub("", text or "")


def _event(
    file: XmlFile, element: Element, layout: _Layout, new_id: str, entities: list[Mention]
) -> Event:
    """The event, whose elements are appended to `entities`."""
    denoters = [child for child in element if _tag(child) == "Denoter"]
    if len(denoters) != 1:
        raise file.fault(element, f"<Event> needs one <Denoter>, not {len(denoters)}")
    denoter = denoters[0]
    start, end = layout.spans[denoter]
    if start == end:
        end += len(_words(denoter.tail))  # the corpus has one <Denoter/> before its word
    if start == end:
        raise file.fault(denoter, "<Denoter> is empty")
    known = len(entities)
    for part in _parts(element):
        first, last = layout.spans[part]
        if first < last:
            kind, words = _element_type(file, part), layout.text[first:last]
            entity_id, attributes = f"T{len(entities) + 1}", other_attributes(part)
            entities.append(
                Mention(entity_id, kind, first, last, words, given=False, attributes=attributes)
            )
    extent = Attribute("extent", "{}-{}".format(*layout.spans[element]))
    return Event(
        new_id,
        file.value(denoter, "type"),
        Trigger(start, end, layout.text[start:end]),
        numbered_arguments((entity.type, entity.id) for entity in entities[known:]),
        negated=any(tag.get("polarity", "").lower() == "negative" for tag in (element, denoter)),
        attributes=(extent, *other_attributes(element, "polarity")),
    )


def _parts(element: Element) -> list[Element]:
    """The tags of an event's elements, nested ones too, but not those of an event inside it."""
    parts = []
    for child in element:
        if _tag(child) != "Event":
            parts += _parts(child) if _tag(child) == "Denoter" else [child, *_parts(child)]
    return parts


def _element_type(file: XmlFile, part: Element) -> str:
    if _tag(part) in ELEMENT_TYPES:
        return _tag(part)
    for attribute, kind in _TYPE_BY_ID_ATTRIBUTE.items():
        if attribute in part.attrib:
            return kind
    raise file.fault(part, f"<{part.tag}> is not one of {', '.join(ELEMENT_TYPES)}")


def _relations(file: XmlFile, ids_by_number: dict[int, list[str]]) -> tuple[Relation, ...]:
    """A relation for each pair of events: one tag can name lists and ranges, as in `e2-e9`."""
    relations: list[Relation] = []
    for tag in file.root.iter("eRelation"):
        kind = file.value(tag, "relType").rstrip("0123456789").capitalize()
        if kind not in _HEAD_AND_TAIL_ATTRIBUTES:
            kinds = ", ".join(_HEAD_AND_TAIL_ATTRIBUTES)
            raise file.fault(tag, f"relType '{kind}' is not one of {kinds}")
        ends = [file.value(tag, name) for name in _HEAD_AND_TAIL_ATTRIBUTES[kind]]
        heads, tails = (_named_events(names, ids_by_number) for names in ends)
        if not heads or not tails:
            unclear = ends[1] if heads else ends[0]
            file.warn(tag, f"a relation is left out: '{unclear}' names no event, or two of one eid")
        for head, tail in product(heads, tails):
            if head != tail:
                relations.append(Relation(f"R{len(relations) + 1}", kind, head, tail))
    return tuple(relations)


def _named_events(names: str, ids_by_number: dict[int, list[str]]) -> list[str]:
    """The events that `names` stands for, or none if any name in it is unclear."""
    events: list[str] = []
    for name in "".join(names.split()).split(","):
        if not (bounds := _EVENT_RANGE.fullmatch(name)):
            return []
        first, last = int(bounds[1]), int(bounds[2] or bounds[1])
        numbers = [number for number in ids_by_number if first <= number <= last]
        named = [event for number in numbers for event in ids_by_number[number]]
        if not named or (first == last and len(named) > 1):
            return []
        events += named
    return events
