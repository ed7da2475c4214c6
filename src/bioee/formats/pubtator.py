"""PubTator: lines of text, then a line for each mention."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats.records import Record, from_record
from bioee.formats.source import Source

TITLE_LINE = re.compile(r"[^\s|]+\|t\|")

_TEXT_LINE = re.compile(r"(?P<id>[^\s|]+)\|(?P<kind>[a-z]\w*)\|(?P<text>.*)")
_MENTION_LINE = re.compile(r"[^\t]+\t(\d{1,12})\t(\d{1,12})\t([^\t]*)\t([^\t]+)(?:\t([^\t]*).*)?")
_RELATION_LINE = re.compile(r"[^\t]+\t[^\d\t][^\t]*\t[^\t]+\t.*")
_SECTION_NAMES = {"t": "Title", "a": "Abstract"}
_NO_IDENTIFIER = ("", "-", "-1", "None")
_VARIANT_TYPE = re.compile("mutation|variant|snp|allele|change", re.IGNORECASE)

_Block = list[tuple[int, str]]  # the numbered lines of one document


def read_pubtator(source: Source) -> Iterator[Document]:
    block: _Block = []
    for number, line in enumerate(source.lines(), 1):
        line = line.rstrip("\r\n")
        if block and TITLE_LINE.match(line):
            yield from source.attempt(block[0][0], _document, block)
            block = []
        if not _TEXT_LINE.match(line) and _RELATION_LINE.fullmatch(line):
            source.left_out["relation(s) between concepts rather than mentions"] += 1
        elif line.strip():
            block.append((number, line))
    if block:
        yield from source.attempt(block[0][0], _document, block)


def split_identifiers(field: str, entity_type: str) -> list[str]:
    """The database identifiers in one field. In a variant's name, "|" separates nothing."""
    separators = "[;,]" if _VARIANT_TYPE.search(entity_type) else "[;,|]"
    names = map(str.strip, re.split(separators, field))
    return [name for name in names if name not in _NO_IDENTIFIER]


def _document(block: _Block) -> Document:
    document_id = re.split(r"[|\t]", block[0][1])[0]
    texts: list[str] = []
    sections: list[Record] = []
    entities: list[Record] = []
    start = 0
    for number, line in block:
        if not line.startswith((f"{document_id}|", f"{document_id}\t")):
            raise InputError(
                f"expected a PubTator line of {document_id}: {line[:60]!r}", line=number
            )
        if part := _TEXT_LINE.match(line):
            texts.append(part["text"])
            name = _SECTION_NAMES.get(part["kind"], part["kind"])
            if part["text"]:
                sections.append({"name": name, "start": start, "end": start + len(part["text"])})
            start += len(part["text"]) + 1  # offsets count one character between the parts
        elif mention := _MENTION_LINE.fullmatch(line):
            entities.append(_entity(*mention.groups("")))
        else:
            cause = f"expected ID|t|TITLE, ID|a|ABSTRACT or a tab-separated mention: {line[:60]!r}"
            raise InputError(cause, line=number)
    text = " ".join(texts)[: sections[-1]["end"] if sections else 0]
    record = {"id": document_id, "text": text, "sections": sections, "entities": entities}
    return replace(from_record(record), entity_mode="merge")


def _entity(start: str, end: str, text: str, entity_type: str, identifiers: str) -> Record:
    return {
        "type": entity_type.strip(),
        "start": int(start),
        "end": int(end),
        "text": text,
        "identifiers": split_identifiers(identifiers, entity_type),
    }
