"""The page as the output of a notebook cell."""

import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.records import from_record
from bioee.view.page import render_page

Result = Document | Mapping[str, Any]


@dataclass(frozen=True)
class Picture:
    """A page that a notebook displays. `html` is the whole page, fit to be saved."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and ids apart from the notebook's, and from other cells'.
        return (
            '<iframe title="bioee" style="width: 100%; height: 480px; border: 0" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


def show(
    results: Result | Iterable[Result], against: Result | Iterable[Result] | None = None
) -> Picture:
    """Draw pipeline results, corpus rows or Documents, one or many, in a notebook.

    >>> show({"text": "VEGF", "entities": [{"type": "Gene", "start": 0, "end": 4}]})
    Picture()

    With `against`, the gold annotation of the same documents, it marks hits, misses and false
    events.
    """
    gold = None if against is None else _documents(against)
    return Picture(render_page(_documents(results), gold))


def _documents(results: Result | Iterable[Result]) -> list[Document]:
    if isinstance(results, str):
        raise InputError("show() draws results, not bare text: pass it what the pipeline returns")
    many = [results] if isinstance(results, Document | Mapping) else results
    return [
        result if isinstance(result, Document) else from_record(result, default_id=str(number))
        for number, result in enumerate(many, 1)
    ]
