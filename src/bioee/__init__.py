"""Nested biomedical event extraction, in HuggingFace style.

>>> import bioee
>>> from transformers import pipeline
>>> pipeline("biomedical-event-extraction")("VEGF induces angiogenesis.")["events"][0]["type"]
'Positive_regulation'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wrapt import register_post_import_hook

from bioee.document import Argument, Document, Event, Mention, Relation, Trigger
from bioee.errors import BioeeError

if TYPE_CHECKING:
    from bioee.corpora import load_corpus
    from bioee.view import show

__version__ = "0.2.0"
__all__ = [
    "Argument",
    "BioeeError",
    "Document",
    "Event",
    "Mention",
    "Relation",
    "Trigger",
    "load_corpus",
    "show",
]

_LAZY = {"load_corpus": "bioee.corpora", "show": "bioee.view"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'bioee' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


# transformers takes seconds to import, so registration waits until someone else imports it.
register_post_import_hook(lambda _: import_module("bioee.models"), "transformers")
register_post_import_hook(lambda _: import_module("bioee.pipelines"), "transformers.pipelines")
