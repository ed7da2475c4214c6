"""The output folder: a finished run is kept, and an interrupted one goes on."""

import shutil
from pathlib import Path

from bioee.errors import BioeeError
from bioee.training.arguments import Run

TREEBANK_STAGE, FINAL_STAGE = "treebank-stage", "final-stage"

_UNFINISHED = "unfinished_run.txt"  # holds the command
_LAST = ("true", "last", "latest")


def claim(run: Run) -> None:
    """Refuse a folder that holds other work, unless told to overwrite or resume it."""
    folder = Path(run.training.output_dir or ".")
    marker = folder / _UNFINISHED
    earlier = [
        *folder.glob("checkpoint-*"),
        *folder.glob(TREEBANK_STAGE),
        *folder.glob(FINAL_STAGE),
    ]
    is_same_run = marker.exists() and marker.read_text(encoding="utf-8") == run.command
    if run.training.overwrite_output_dir and not run.training.resume_from_checkpoint:
        for path in earlier:
            shutil.rmtree(path)
    elif not is_same_run and not run.training.overwrite_output_dir:
        if any((folder / name).exists() for name in ("config.json", "README.md")):
            raise BioeeError(
                f"{folder} already holds a model or a README: choose another --output_dir, "
                "or pass --overwrite_output_dir"
            )
        if earlier and not run.training.resume_from_checkpoint:
            raise BioeeError(
                f"{folder} holds an interrupted run with other flags: repeat its command to resume "
                "it, or pass --resume_from_checkpoint last or --overwrite_output_dir"
            )
    folder.mkdir(parents=True, exist_ok=True)
    marker.write_text(run.command, encoding="utf-8")


def release(folder: Path) -> None:
    (folder / _UNFINISHED).unlink()


def checkpoint_to_resume(folder: Path, requested: str | None = None) -> str | None:
    """The requested checkpoint, or else the last one that was written to the end."""
    if requested and requested.lower() not in _LAST:
        if not Path(requested, "trainer_state.json").is_file():
            raise BioeeError(f"{requested} is not a checkpoint to resume from")
        return requested
    states = [
        path for path in folder.glob("checkpoint-*/trainer_state.json") if path.stat().st_size
    ]
    last = max(states, key=lambda path: int(path.parent.name.rpartition("-")[2]), default=None)
    return str(last.parent) if last else None
