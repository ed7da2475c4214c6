"""One self-contained HTML page that draws documents."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files

import jinja2

from bioee.document import Document
from bioee.scoring import pair_documents
from bioee.view.comparison import compared_items
from bioee.view.items import document_items
from bioee.view.passages import passage_records

# Joined into one script in this order; each uses only those before it.
SCRIPTS = ("elements", "selection", "towers", "rows", "lanes", "drawing", "hover", "page")


def render_page(documents: Iterable[Document], gold: Iterable[Document] | None = None) -> str:
    """The HTML of a page that draws the documents, and needs no network.

    >>> render_page([Document("d1", "VEGF induces angiogenesis.")])[:15]
    '<!doctype html>'

    With `gold`, paired by document id, each annotation is marked as a hit, a miss or false.
    """
    if gold is None:
        annotated = ((document, document_items(document)) for document in documents)
    else:
        pairs = pair_documents(gold, documents)
        annotated = ((guess, compared_items(answer, guess)) for answer, guess in pairs)
    records = [
        {"id": document.id, "passages": passage_records(document, items)}
        for document, items in annotated
    ]
    script = "\n".join(_asset(f"{name}.js") for name in SCRIPTS)
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_asset("page.html")).render(
        title=records[0]["id"] if len(records) == 1 else f"{len(records):,} documents",
        content={"documents": records, "compared": gold is not None},
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files("bioee.view") / "assets" / name).read_text(encoding="utf-8")
