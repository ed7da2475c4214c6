"""What the tabular and network outputs say about an event: its words and its sentence."""

import re
from bisect import bisect_right

from bioee.document import Document, Event, Mention
from bioee.formats.standoff.quotes import quoted_text

_LINE = re.compile(r"[^\r\n]+")


class Evidence:
    """Looks up a document's entities and events, and the sentences that state them."""

    def __init__(self, document: Document) -> None:
        self.text = document.text
        self.nodes: dict[str, Mention | Event] = {entity.id: entity for entity in document.entities}
        self.nodes |= {event.id: event for event in document.events}
        lines = (match.span() for match in _LINE.finditer(document.text))
        self._sentences = sorted(document.sentences or lines)
        self._starts = [start for start, _ in self._sentences]

    def words(self, ref: str) -> str:
        """An entity's words or an event's trigger, on one line."""
        return " ".join(quoted_text(self.text, self._spans(ref)).split())

    def sentence(self, *refs: str) -> str:
        """The sentences that hold these entities or triggers; lines if none are marked."""
        start = min(self._spans(ref)[0][0] for ref in refs)
        end = max(self._spans(ref)[-1][1] for ref in refs)
        first, last = bisect_right(self._starts, start), bisect_right(self._starts, end - 1)
        if first and self._sentences[first - 1][1] > start:
            start = self._starts[first - 1]
        if last:
            end = max(end, self._sentences[last - 1][1])
        return " ".join(self.text[start:end].split())

    def _spans(self, ref: str) -> tuple[tuple[int, int], ...]:
        node = self.nodes[ref]
        return node.trigger.spans if isinstance(node, Event) else node.spans
