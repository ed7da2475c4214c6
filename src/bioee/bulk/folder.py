"""The output folder: shards in plain view, and a hidden record of how they came about.

NAME.jsonl                  a shard
.bioee/job.json             the settings, and the names of the shards that belong to the job
.bioee/NAME.inputs.json     the files that go into the shard
.bioee/NAME.citations.npy   its PubMed records and deletions
.bioee/NAME.receipt.json    written last, so it vouches for the rest
"""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bioee.formats.files import write_text

DIGEST_LENGTH = 12
_OWN_FILE = re.compile(
    rf"(?P<shard>.+-[0-9a-f]{{{DIGEST_LENGTH}}}\.(jsonl|parquet))(\.\w+\.(json|npy))?|\.\w+\.partial"
)

Stamps = dict[str, str]  # each input's path, and something that changes when the file does


@dataclass(frozen=True)
class Job:
    identity: dict[str, Any]
    shards: list[str]


@dataclass(frozen=True)
class Receipt:
    documents: int
    size: int
    errors: list[str]


@dataclass(frozen=True)
class ShardFolder:
    path: Path

    @property
    def records(self) -> Path:
        return self.path / ".bioee"

    def job(self) -> Job | None:
        file = self.records / "job.json"
        return Job(**json.loads(file.read_bytes())) if file.exists() else None

    def save_job(self, job: Job) -> None:
        _save(self.records / "job.json", asdict(job))

    def inputs(self, shard: str) -> Stamps:
        return json.loads(self._record(shard, "inputs.json").read_bytes())

    def save_inputs(self, shard: str, inputs: Stamps) -> None:
        _save(self._record(shard, "inputs.json"), inputs)

    def citations_file(self, shard: str) -> Path:
        return self._record(shard, "citations.npy")

    def receipt(self, shard: str) -> Receipt | None:
        """None unless the shard is there as it was written."""
        try:
            receipt = Receipt(**json.loads(self._record(shard, "receipt.json").read_bytes()))
            return receipt if (self.path / shard).stat().st_size == receipt.size else None
        except (FileNotFoundError, json.JSONDecodeError):  # a power cut can leave an empty file
            return None

    def save_receipt(self, shard: str, receipt: Receipt) -> None:
        _save(self._record(shard, "receipt.json"), asdict(receipt))

    def drop_receipt(self, shard: str) -> None:
        self._record(shard, "receipt.json").unlink(missing_ok=True)

    def is_done(self, shard: str) -> bool:
        receipt = self.receipt(shard)
        return receipt is not None and not receipt.errors

    def remove_all_but(self, shards: set[str]) -> None:
        """Delete other shards, and what a killed run half wrote. A user's own files stay."""
        for file in [*self.path.iterdir(), *self.records.iterdir()]:
            if (own := _OWN_FILE.fullmatch(file.name)) and own["shard"] not in shards:
                file.unlink()

    def _record(self, shard: str, kind: str) -> Path:
        return self.records / f"{shard}.{kind}"


def _save(file: Path, value: Any) -> None:
    write_text(file, json.dumps(value, indent=1) + "\n")
