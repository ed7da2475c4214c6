"""The files that a checkpoint holds beside its weights, locally or on the Hub."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bioee.errors import CheckpointError

REMOTE_MODULE = "load_bioee"

_HUB_OPTIONS = [
    "cache_dir",
    "force_download",
    "local_files_only",
    "proxies",
    "revision",
    "subfolder",
    "token",
]


def fetch(name_or_path: str | os.PathLike, filename: str, options: Mapping[str, Any]) -> Path:
    from transformers.utils import cached_file

    hub = {key: options[key] for key in _HUB_OPTIONS if options.get(key) is not None}
    path = cached_file(name_or_path, filename, _raise_exceptions_for_missing_entries=False, **hub)
    if path is None:
        raise CheckpointError(f"{name_or_path} is not a whole bioee checkpoint: no {filename}")
    return Path(path)


def write_remote_module(folder: Path) -> None:
    """With `trust_remote_code=True`, transformers runs this file, which imports the package."""
    line = "from bioee.models import *  # noqa: F403\n"
    (folder / f"{REMOTE_MODULE}.py").write_text(line)
