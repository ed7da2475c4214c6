"""JATS full text, as PubMed Central and publishers supply it."""

from collections.abc import Iterator

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.markup import (
    FORMULA_SOURCES,
    PARAGRAPH_BREAK,
    Element,
    entity_text,
    sectioned_document,
    tag_name,
    without_layout,
)

_BLOCKS = {"p", "title", "sec", "caption", "list-item", "def-item", "term", "disp-quote", "attrib"}
_FLOATS = {"fig", "fig-group", "table-wrap", "boxed-text", "supplementary-material", "media", "fn"}
_NOT_PROSE = FORMULA_SOURCES | {"table", "array", "label", "object-id", "ref-list", "permissions"}


def jats_document(article: Element, own_id: str | None) -> Document:
    """The title, abstracts, body, captions and appendices. `own_id` overrides the article's."""
    meta = article.find("{*}front/{*}article-meta")
    if meta is None and article.find("{*}body") is None:
        raise InputError("this <article> is not JATS: it has no <article-meta> and no <body>")
    document_id = own_id or _article_id(article)
    return sectioned_document(document_id, _sections(article))


def _article_id(article: Element) -> str:
    ids = {
        element.get("pub-id-type"): (element.text or "").strip()
        for element in article.iterfind("{*}front/{*}article-meta/{*}article-id")
    }
    for kind in ("pmcid", "pmc", "pmid", "doi", *ids):
        if value := ids.get(kind):
            return f"PMC{value}" if kind == "pmc" and value.isdigit() else value
    raise InputError("a JATS article without a file of its own needs an <article-id>")


def _sections(article: Element) -> Iterator[tuple[str, str]]:
    for name, path in (
        ("Title", "front/article-meta/title-group/article-title"),
        ("Title", "front/article-meta/title-group/subtitle"),
        ("Abstract", "front/article-meta/abstract"),
        ("Body", "body/*"),
        ("Appendix", "back/app-group/app"),
        ("Appendix", "back/sec"),
        ("Captions", "floats-group"),
        ("Captions", "floats-wrap"),
    ):
        for element in article.iterfind("{*}" + path.replace("/", "/{*}")):
            heading = element.find("{*}title") if tag_name(element) == "sec" else None
            yield (heading is not None and _prose(heading)) or name, _prose(element)


def _prose(element: Element) -> str:
    floats: list[Element] = []
    paragraphs = "".join(_pieces(element, floats)).split("\0")
    paragraphs = [*map(without_layout, paragraphs), *map(_prose, floats)]
    return PARAGRAPH_BREAK.join(filter(None, paragraphs))


def _pieces(element: Element, floats: list[Element]) -> Iterator[str]:
    """The text inside an element, with NUL, which XML cannot hold, between paragraphs."""
    if tag_name(element) in _NOT_PROSE:
        return
    yield element.text or ""
    for child in element:
        tag = tag_name(child)
        if not tag:
            yield entity_text(child)
        elif tag in _FLOATS:  # may be anchored in the middle of a sentence
            floats.append(child)
        elif tag in _BLOCKS:
            yield "\0"
            yield from _pieces(child, floats)
            yield "\0"
        elif tag == "break":
            yield " "
        elif not _is_raised_citation(child):
            yield from _pieces(child, floats)
        yield child.tail or ""


def _is_raised_citation(element: Element) -> bool:
    """Left in, such a marker would turn "VEGF" into "VEGF12"."""
    if tag_name(element) == "sup":
        return element.find("{*}xref[@ref-type='bibr']") is not None
    return element.get("ref-type") == "bibr" and element.find("{*}sup") is not None
