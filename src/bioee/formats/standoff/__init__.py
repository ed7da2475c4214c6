"""BioNLP shared-task standoff (.txt, .a1, .a2) and brat (.txt, .ann)."""

from bioee.formats.standoff.brat import write_annotation_conf, write_brat, write_brat_folder
from bioee.formats.standoff.folders import (
    annotation_files,
    read_standoff,
    read_standoff_folder,
    standoff_texts,
)
from bioee.formats.standoff.parsing import parse_standoff
from bioee.formats.standoff.writing import write_a2, write_standoff

__all__ = [
    "annotation_files",
    "parse_standoff",
    "read_standoff",
    "read_standoff_folder",
    "standoff_texts",
    "write_a2",
    "write_annotation_conf",
    "write_brat",
    "write_brat_folder",
    "write_standoff",
]
