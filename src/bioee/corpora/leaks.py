"""Recognises a document across corpora, so that what is trained on is not scored as held out.

Checkpoints store these digests. Any change to their definition blinds the guard to every
checkpoint saved before it.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

from bioee.document import Document

# A shorter text, such as a lone heading, recurs in unrelated articles.
MIN_TEXT_BYTES = 32

_PREFIXED_ID = re.compile(r"(pmid|pmc)[-_: ]?0*([0-9]+)")
# Other bare numbers are more likely a folder's own numbering than a PubMed id.
_BARE_PMID = re.compile(r"[1-9][0-9]{6,7}")


def digests(document: Document) -> set[str]:
    """Digests of the document's article and of its text, each only if it is distinctive.

    Two documents that share a digest are the same text or pieces of the same article.
    """
    keys = (_article_key(document.id), _text_key(document.text))
    return {hashlib.sha256(key.encode()).hexdigest()[:16] for key in keys if key}


def drop_overlap(
    training: Iterable[Document], held_out: Iterable[Document]
) -> tuple[list[Document], list[Document]]:
    """Divide `training` into the documents to keep and those that `held_out` also holds."""
    reserved = {digest for document in held_out for digest in digests(document)}
    kept: list[Document] = []
    dropped: list[Document] = []
    for document in training:
        (kept if reserved.isdisjoint(digests(document)) else dropped).append(document)
    return kept, dropped


def _article_key(identifier: str) -> str | None:
    if prefixed := _PREFIXED_ID.match(identifier.lower()):
        return f"{prefixed[1]}:{prefixed[2]}"
    return f"pmid:{identifier}" if _BARE_PMID.fullmatch(identifier) else None


def _text_key(text: str) -> str | None:
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
    return f"text:{letters}" if len(letters.encode()) >= MIN_TEXT_BYTES else None
