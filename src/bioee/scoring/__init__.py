"""Event, trigger, argument, entity and relation scores, on characters and without torch."""

from pathlib import Path

from bioee.scoring.bootstrap import Comparison, compare_documents
from bioee.scoring.folders import read_gold_folder, read_predicted_folder
from bioee.scoring.report import Counts, Match, Measure, Protocol, Report
from bioee.scoring.scorer import pair_documents, score_documents

EVALUATE_MODULE = str(Path(__file__).with_name("bioee_score"))  # for `evaluate.load`

__all__ = [
    "EVALUATE_MODULE",
    "Comparison",
    "Counts",
    "Match",
    "Measure",
    "Protocol",
    "Report",
    "compare_documents",
    "pair_documents",
    "read_gold_folder",
    "read_predicted_folder",
    "score_documents",
]
