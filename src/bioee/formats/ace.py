"""ACE 2005: a `.sgm` text, and an `.apf.xml` file whose offsets point into it."""

import html
import re
from pathlib import Path

from bioee.document import Attribute, Document, Event, Mention, Relation, Trigger
from bioee.errors import InputError
from bioee.formats.corpus_xml import (
    Element,
    XmlFile,
    numbered_arguments,
    other_attributes,
    same_but_for_spacing,
)
from bioee.formats.files import read_text
from bioee.formats.validation import validate

APF_SUFFIX = ".apf.xml"
_SGML_TAG = re.compile(r"<[^<>]*>")
_OFFSET = re.compile(r"[0-9]{1,9}")


def read_ace(path: str | Path) -> Document:
    """The document of an `.apf.xml` file and the `.sgm` beside it.

    The text is the `.sgm` without its tags and with `&amp;` as written, so a mention starts at
    the file's own START. An entity mention spans its head; its extent is an attribute.
    """
    file = XmlFile(Path(path), "source_file")
    name = file.path.name[: -len(APF_SUFFIX)]
    text = _source_text(file.path, name)
    annotation = file.child(file.root, "document")
    mentions: dict[str, Mention] = {}
    for element in annotation.iter("entity_mention", "value_mention", "timex2_mention"):
        key = file.value(element, "ID")
        if key in mentions:
            raise file.fault(element, f"the id {key} is used twice")
        mentions[key] = _mention(file, element, text, f"T{len(mentions) + 1}")
    events = enumerate(annotation.iter("event_mention"), start=1)
    relations = enumerate(annotation.iter("relation_mention"), start=1)
    document = Document(
        name,
        text,
        entities=tuple(mentions.values()),
        events=tuple(_event(file, tag, text, f"E{number}", mentions) for number, tag in events),
        relations=tuple(_relation(file, tag, f"R{number}", mentions) for number, tag in relations),
        entity_mode="given",
    )
    return validate(document, path)


def _source_text(annotation: Path, name: str) -> str:
    for source in (annotation.with_name(name + suffix) for suffix in (".sgm", ".SGM")):
        if source.is_file():
            # ACE counts a line end as one character, however the file has been saved since.
            return _SGML_TAG.sub("", re.sub(r"\r\n?", "\n", read_text(source)))
    raise InputError(f"its text, {name}.sgm, is not beside it", annotation)


def _span(file: XmlFile, element: Element, part: str, text: str) -> tuple[int, int, str]:
    """Start, end and text of a mention's head, extent or anchor."""
    charseq = file.child(element, f"{part}/charseq")
    first, last = file.value(charseq, "START"), file.value(charseq, "END")
    are_numbers = _OFFSET.fullmatch(first) and _OFFSET.fullmatch(last)
    if not are_numbers or not int(first) <= int(last) < len(text):
        cause = f"{first}-{last} is not a span of the text's {len(text)} characters"
        raise file.fault(charseq, cause)
    start, end = int(first), int(last) + 1
    found, quoted = text[start:end], charseq.text or ""
    if not any(same_but_for_spacing(form, quoted) for form in (found, html.unescape(found))):
        raise file.fault(
            charseq,
            f"the {part} is {quoted!r}, but the .sgm has {found!r} at {first}-{last}; offsets "
            "skip tags, count &amp; as five characters, and include the end",
        )
    return start, end, found


def _mention(file: XmlFile, element: Element, text: str, new_id: str) -> Mention:
    parent = element.getparent()
    kind = "TIME" if element.tag == "timex2_mention" else file.value(parent, "TYPE")
    attributes = other_attributes(parent, "TYPE")  # its ID is shared by coreferent mentions
    start, end, words = _span(file, element, "extent", text)
    if element.tag == "entity_mention":
        attributes += (
            Attribute("mention_type", element.get("TYPE", "")),
            Attribute("extent", f"{start}-{end}"),
        )
        start, end, words = _span(file, element, "head", text)
    return Mention(new_id, kind, start, end, words, attributes=attributes)


def _roles(file: XmlFile, element: Element, mentions: dict[str, Mention]) -> list[tuple[str, str]]:
    roles = []
    for argument in element.iterchildren(f"{element.tag}_argument"):
        key = file.value(argument, "REFID")
        if key not in mentions:
            raise file.fault(argument, f"{key} is not a mention of an entity, a value or a time")
        roles.append((file.value(argument, "ROLE"), mentions[key].id))
    return roles


def _event(
    file: XmlFile, element: Element, text: str, new_id: str, mentions: dict[str, Mention]
) -> Event:
    parent = element.getparent()
    return Event(
        new_id,
        file.value(parent, "SUBTYPE"),
        Trigger(*_span(file, element, "anchor", text)),
        numbered_arguments(_roles(file, element, mentions)),
        negated=parent.get("POLARITY") == "Negative",
        speculated=parent.get("MODALITY") == "Other",
        attributes=other_attributes(parent, "SUBTYPE", "POLARITY", "MODALITY"),
    )


def _relation(
    file: XmlFile, element: Element, new_id: str, mentions: dict[str, Mention]
) -> Relation:
    parent = element.getparent()
    roles = _roles(file, element, mentions)
    heads, tails = ([ref for role, ref in roles if role == end] for end in ("Arg-1", "Arg-2"))
    if len(heads) != 1 or len(tails) != 1:
        raise file.fault(element, "a relation needs one Arg-1 and one Arg-2")
    times = (Attribute(role, ref) for role, ref in roles if role not in ("Arg-1", "Arg-2"))
    attributes = (*other_attributes(parent, "TYPE"), *times)
    return Relation(new_id, file.value(parent, "TYPE"), heads[0], tails[0], attributes=attributes)
