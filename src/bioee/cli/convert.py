"""`bioee data convert`: the same documents in another format."""

from collections.abc import Iterator
from dataclasses import replace

from bioee.cli.inputs import (
    Encoding,
    IdColumn,
    InputFormat,
    InputPaths,
    Inputs,
    KeepGoing,
    TextColumn,
)
from bioee.cli.outputs import Output, OutputFormat, OutputPath, Overwrite
from bioee.document import Document

_QUOTE_SENTENCES = ("csv", "graphml", "listing")


def convert(
    paths: InputPaths = None,
    input_format: InputFormat = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    keep_going: KeepGoing = False,
    output_path: OutputPath = None,
    output_format: OutputFormat = None,
    overwrite: Overwrite = False,
) -> None:
    """Convert documents and their annotation to another format. No model runs.

    bioee data convert annotated/ -o corpus.jsonl

    bioee data convert results.parquet --to brat -o review/
    """
    inputs = Inputs(paths, None, input_format, encoding, text_column, id_column, keep_going)
    output = Output(output_path, output_format, inputs.files, overwrite)
    documents = inputs.documents()
    output.write(_with_sentences(documents) if output.format in _QUOTE_SENTENCES else documents)
    inputs.finish()


def _with_sentences(documents: Iterator[Document]) -> Iterator[Document]:
    from bioee.text.segmentation import segment  # imports numpy

    for document in documents:
        if not document.sentences and (document.events or document.relations):
            document = replace(document, sentences=segment(document).sentence_spans())
        yield document
