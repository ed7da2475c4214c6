"""CSV with a row for each event or relation, for reading in a spreadsheet."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from typing import IO, Any

from bioee.document import Argument, Document, Event
from bioee.formats.evidence import Evidence

COLUMNS = (
    *("document", "id", "type", "trigger", "start", "end", "theme", "cause", "arguments"),
    *("negated", "speculated", "score", "sentence"),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_event_table(documents: Iterable[Document], stream: IO[bytes]) -> None:
    # Without the byte-order mark, Excel garbles Greek letters.
    writer = csv.DictWriter(codecs.getwriter("utf-8-sig")(stream), COLUMNS)
    writer.writeheader()
    for document in documents:
        for row in _rows(document):
            writer.writerow({column: _as_text(value) for column, value in row.items()})


def _rows(document: Document) -> Iterator[dict[str, Any]]:
    evidence = Evidence(document)

    def filler(argument: Argument) -> str:
        node, words = evidence.nodes[argument.ref], evidence.words(argument.ref)
        return f"{words} [{node.id}]" if isinstance(node, Event) else words

    def described(argument: Argument) -> str:
        node = evidence.nodes[argument.ref]
        labels = ", ".join([node.type, *getattr(node, "identifiers", ())])
        return f"{argument.role}: {filler(argument)} ({labels})"

    for event in document.events:
        yield {
            "document": document.id,
            "id": event.id,
            "type": event.type,
            "trigger": evidence.words(event.id),
            "start": event.trigger.start,
            "end": event.trigger.end,
            "theme": "; ".join(filler(a) for a in event.arguments if a.base_role == "Theme"),
            "cause": "; ".join(filler(a) for a in event.arguments if a.base_role == "Cause"),
            "arguments": "; ".join(map(described, event.arguments)),
            "negated": event.negated,
            "speculated": event.speculated,
            "score": event.score,
            "sentence": evidence.sentence(event.id),
        }
    for relation in document.relations:
        ends = Argument("head", relation.head), Argument("tail", relation.tail)
        yield {
            "document": document.id,
            "id": relation.id,
            "type": relation.type,
            "arguments": "; ".join(map(described, ends)),
            "score": relation.score,
            "sentence": evidence.sentence(relation.head, relation.tail),
        }


def _as_text(value: Any) -> Any:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if is_formula else value
