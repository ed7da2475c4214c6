"""PubMed XML, as in the baseline and update files and from efetch."""

import re

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.markup import Element, inner_text, sectioned_document, without_layout
from bioee.formats.source import Citation, Source, report

RECORD_TAGS = ("PubmedArticle", "PubmedBookArticle")
DELETION_TAGS = ("DeleteCitation", "DeleteDocument")

_NUMBER = re.compile("[0-9]{1,9}")


def read_record(record: Element, source: Source) -> Document:
    """The title and abstract of an article or a book, under its PMID."""
    body = _first(record, "MedlineCitation", "BookDocument")
    pmid = None if body is None else body.find("PMID")
    if body is None or pmid is None:
        raise InputError("a PubMed record has no PMID")
    citation = _citation(pmid, is_deleted=False)
    title = _first(body, "Article/ArticleTitle", "ArticleTitle", "Book/BookTitle")
    abstract = _first(body, "Article/Abstract", "Abstract", "OtherAbstract[@Language='eng']")
    parts = [("Title", title)]
    if abstract is not None:
        parts += [(part.get("Label") or "Abstract", part) for part in abstract.iter("AbstractText")]
    texts = ((name, without_layout(inner_text(element))) for name, element in parts)
    document = sectioned_document(str(citation.pmid), texts)
    if source.on_citation:
        source.on_citation(citation)
    return document


def read_deletions(record: Element, source: Source) -> None:
    if source.on_citation is None:
        source.left_out["deleted citation(s), which have no text"] += len(record)
        return
    for pmid in record.iter("PMID"):
        try:
            source.on_citation(_citation(pmid, is_deleted=True))
        except InputError as error:
            report(source.error(error.cause, pmid.sourceline), source.on_error)


def _citation(pmid: Element, is_deleted: bool) -> Citation:
    number, version = (pmid.text or "").strip(), pmid.get("Version", "1")
    if not (_NUMBER.fullmatch(number) and _NUMBER.fullmatch(version)):
        raise InputError(f"a PMID and its version must be numbers, not {number!r} and {version!r}")
    return Citation(int(number), int(version), is_deleted)


def _first(element: Element, *paths: str) -> Element | None:
    return next((found for path in paths if (found := element.find(path)) is not None), None)
