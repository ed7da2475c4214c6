"""PubMed XML, as in the baseline files and from efetch."""

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.markup import Element, inner_text, sectioned_document, without_layout

RECORD_TAGS = ("PubmedArticle", "PubmedBookArticle")
DELETION_TAGS = ("DeleteCitation", "DeleteDocument")


def pubmed_document(record: Element) -> Document:
    """The title and abstract of an article or a book, under its PMID."""
    citation = _first(record, "MedlineCitation", "BookDocument")
    pmid = "" if citation is None else citation.findtext("PMID", "").strip()
    if citation is None or not pmid:
        raise InputError("a PubMed record has no PMID")
    title = _first(citation, "Article/ArticleTitle", "ArticleTitle", "Book/BookTitle")
    abstract = _first(citation, "Article/Abstract", "Abstract", "OtherAbstract[@Language='eng']")
    parts = [("Title", title)]
    if abstract is not None:
        parts += [(part.get("Label") or "Abstract", part) for part in abstract.iter("AbstractText")]
    return sectioned_document(pmid, ((name, without_layout(inner_text(e))) for name, e in parts))


def _first(element: Element, *paths: str) -> Element | None:
    return next((found for path in paths if (found := element.find(path)) is not None), None)
