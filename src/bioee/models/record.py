"""What a checkpoint was trained on and how it scored: the source of its card and leak guard."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

RECORD_FILE = "training_record.json"


@dataclass(frozen=True)
class Source:
    """Data that the weights learned from."""

    name: str
    used: str  # such as "131 documents"
    credit: str = "not stated"
    terms: str = "not stated"
    source: str = "not stated"


@dataclass(frozen=True)
class Score:
    corpus: str
    split: str
    measure: str  # such as "Events, given entities"
    precision: float
    recall: float
    f1: float


@dataclass
class TrainingRecord:
    """Sources, commands and digests include those of the checkpoints that this one started from."""

    sources: list[Source] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    scores: list[Score] = field(default_factory=list)
    notes: str = ""  # Markdown for the card
    document_digests: list[str] = field(default_factory=list)  # see `bioee.corpora.digests`

    @classmethod
    def inherited(cls, records: Sequence["TrainingRecord"]) -> "TrainingRecord":
        """What a model takes over from those that it starts from or is taught by."""
        return cls(
            list(dict.fromkeys(source for record in records for source in record.sources)),
            [command for record in records for command in record.commands],
            document_digests=sorted({d for record in records for d in record.document_digests}),
        )

    def save(self, folder: Path) -> None:
        (folder / RECORD_FILE).write_text(json.dumps(asdict(self), indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> "TrainingRecord":
        saved = json.loads(path.read_bytes())
        saved["sources"] = [Source(**source) for source in saved["sources"]]
        saved["scores"] = [Score(**score) for score in saved["scores"]]
        return cls(**saved)
