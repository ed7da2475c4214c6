"""PubMed, JATS and BioC XML, told apart by the tags of their records."""

from collections.abc import Iterator

from bioee.document import Document
from bioee.formats import pubmed
from bioee.formats.bioc_reading import bioc_xml_document
from bioee.formats.jats import jats_document
from bioee.formats.markup import tag_name, xml_records
from bioee.formats.source import STANDARD_STREAM, Source

_TAGS = {
    "PubMed": (*pubmed.RECORD_TAGS, *pubmed.DELETION_TAGS),
    "JATS": ("article",),
    "BioC": ("document",),
}


def read_xml(source: Source, dialect: str | None = None) -> Iterator[Document]:
    """Read the records of one dialect, or of whichever the file is in."""
    dialects = [dialect] if dialect else list(_TAGS)
    tags = [tag for name in dialects for tag in _TAGS[name]]
    for record in xml_records(source, tags, " or ".join(dialects)):
        tag, line, is_root = tag_name(record), record.sourceline, record.getparent() is None
        if tag in pubmed.RECORD_TAGS:
            yield from source.attempt(line, pubmed.read_record, record, source)
        elif tag in pubmed.DELETION_TAGS:
            pubmed.read_deletions(record, source)
        elif tag == "article":
            own_id = source.stem if is_root and source.path != STANDARD_STREAM else None
            yield from source.attempt(line, jats_document, record, own_id)
        elif record.find("{*}passage") is None and record.find("{*}id") is None:
            raise source.error("this <document> is not BioC: it has no <id> and no <passage>", line)
        else:
            yield from source.attempt(line, bioc_xml_document, record, source.left_out)
