"""Where downloads, prepared corpora and parses are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    folder = Path(os.environ.get("BIOEE_CACHE") or user_cache_path("bioee")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
