"""Documents from files and back. docs/formats.md says what each format keeps."""

from bioee.formats.reading import INPUT_FORMATS, list_inputs, read_documents
from bioee.formats.records import from_record, to_record
from bioee.formats.writing import OUTPUT_FORMATS, write_documents

__all__ = [
    "INPUT_FORMATS",
    "OUTPUT_FORMATS",
    "from_record",
    "list_inputs",
    "read_documents",
    "to_record",
    "write_documents",
]
