"""The output folder: a finished run is kept, and an interrupted one goes on."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from bioee.errors import BioeeError
from bioee.formats.files import write_text
from bioee.training.arguments import Run
from bioee.training.data import Part

TREEBANK_STAGE, FINAL_STAGE = "treebank-stage", "final-stage"

_UNFINISHED = "unfinished_run.txt"
_STATE = "trainer_state.json"  # the last file of a checkpoint to be written
_LAST = ("true", "last", "latest")


class OutputFolder:
    def __init__(self, run: Run, parts: Sequence[Part]) -> None:
        self.path, self.args = run.folder, run.training
        self.marker = self.path / _UNFINISHED
        documents = [(part.train, part.validation) for part in parts]
        facts = ascii((run.flags, self.args.world_size, documents)).encode()
        self.identity = f"{run.command}\n{hashlib.sha256(facts).hexdigest()}\n"

    def check(self) -> None:
        """Refuse a folder that holds other work, unless told to overwrite or resume it."""
        checkpoint_to_resume(self.path, self.args.resume_from_checkpoint)
        is_same_run = self.marker.exists() and self.marker.read_text("utf-8") == self.identity
        if is_same_run or self.args.overwrite_output_dir:
            return
        if any((self.path / name).exists() for name in ("config.json", "README.md")):
            raise BioeeError(
                f"{self.path} already holds a model or a README: choose another --output_dir, "
                "or pass --overwrite_output_dir"
            )
        if self._checkpoints() and not self.args.resume_from_checkpoint:
            raise BioeeError(
                f"{self.path} holds an interrupted run with other flags, documents or number of "
                "processes: repeat its command to resume it, or pass --resume_from_checkpoint last "
                "or --overwrite_output_dir"
            )

    def claim(self) -> None:
        if self.args.overwrite_output_dir and not self.args.resume_from_checkpoint:
            for path in self._checkpoints():
                shutil.rmtree(path)
        write_text(self.marker, self.identity)

    def release(self) -> None:
        self.marker.unlink()

    def _checkpoints(self) -> list[Path]:
        patterns = ("checkpoint-[0-9]*", TREEBANK_STAGE, FINAL_STAGE)
        return [path for pattern in patterns for path in self.path.glob(pattern) if path.is_dir()]


def checkpoint_to_resume(folder: Path, requested: str | None = None) -> str | None:
    """The requested checkpoint, or else the last one that was written to the end."""
    if requested and requested.lower() not in _LAST:
        if not _step(Path(requested)):
            raise BioeeError(f"{requested} is not a checkpoint to resume from")
        return requested
    last = max(filter(_step, folder.glob("checkpoint-[0-9]*")), key=_step, default=None)
    return str(last) if last else None


def _step(checkpoint: Path) -> int:
    """0 for a checkpoint that was cut short."""
    try:
        return json.loads((checkpoint / _STATE).read_bytes())["global_step"]
    except (FileNotFoundError, NotADirectoryError, json.JSONDecodeError):
        return 0
