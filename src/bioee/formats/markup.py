"""Streaming XML records, and the text inside their markup."""

import codecs
import re
from collections.abc import Iterable, Iterator
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from bioee.document import Document, Section
from bioee.errors import InputError
from bioee.formats.source import Source
from bioee.formats.validation import validate

Element: TypeAlias = etree._Element

PARAGRAPH_BREAK = "\n\n"
# The source of a formula, which repeats what its MathML says.
FORMULA_SOURCES = frozenset({"annotation", "annotation-xml", "tex-math"})

_LAYOUT = re.compile(r"[ \t\r\n]+")
_NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_COLLECTIONS = ("PubmedArticleSet", "PubmedBookArticleSet", "pmc-articleset", "collection")


def xml_records(source: Source, tags: Iterable[str], expected: str) -> Iterator[Element]:
    """The elements with these tags. Each is freed once the next is asked for."""
    is_default = codecs.lookup(source.encoding).name.startswith("utf-8")
    parser = etree.iterparse(
        source.stream
        if is_default
        else codecs.EncodedFile(source.stream, "utf-8", source.encoding),
        tag=[f"{{*}}{tag}" for tag in tags],
        encoding=None if is_default else "utf-8",  # None: as the file declares
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    found = False
    try:
        for _, element in parser:
            found = True
            yield element
            element.clear()
            while element.getparent() is not None and element.getprevious() is not None:
                del element.getparent()[0]
    except UnicodeError:
        raise source.wrong_encoding() from None
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
            raise source.wrong_encoding(error.lineno) from None
        cause = f"the XML is truncated or malformed: {error.msg}"
        raise source.error(cause, error.lineno or None) from None
    root = parser.root
    if not found and (tag_name(root) not in _COLLECTIONS or root.find("*/*") is not None):
        raise source.error(f"this <{tag_name(root)}> holds no {expected} record")


def tag_name(element: Element) -> str:
    """The tag without its namespace; empty for an entity reference."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def entity_text(reference: Element) -> str:
    """What `&alpha;` stands for. The file's own definitions are never followed."""
    character = html5.get(f"{reference.name};")
    if character is None:
        cause = f"{reference.text} is a custom XML entity, and those are never expanded"
        raise InputError(cause, line=reference.getparent().sourceline)
    return character


def inner_text(element: Element | None) -> str:
    """The text in an element and its inline markup, with white space as it is."""
    if element is None or tag_name(element) in FORMULA_SOURCES:
        return ""
    if element.tag is etree.Entity:
        return entity_text(element)
    return (element.text or "") + "".join(inner_text(c) + (c.tail or "") for c in element)


def without_layout(text: str) -> str:
    """Line breaks and indentation in XML prose are only spaces."""
    if "\n" in text or "  " in text or "\t" in text or "\r" in text:
        text = _LAYOUT.sub(" ", text)
    return text.strip()


def sectioned_document(document_id: str, parts: Iterable[tuple[str, str]]) -> Document:
    """Join named parts as paragraphs, leaving out the empty ones."""
    texts, sections, start = [], [], 0
    for name, text in parts:
        if text:
            texts.append(text)
            sections.append(Section(name, start, start + len(text)))
            start += len(text) + len(PARAGRAPH_BREAK)
    return validate(Document(document_id, PARAGRAPH_BREAK.join(texts), sections=tuple(sections)))


def xml_safe(text: str) -> str:
    """XML cannot hold control characters such as a form feed. A space keeps the offsets."""
    return _NOT_ALLOWED_IN_XML.sub(" ", text)
