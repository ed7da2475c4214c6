"""Writes a benchmark's figures to results/, with what it takes to repeat them."""

import json
import os
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).parent / "results"


def machine() -> dict[str, Any]:
    import torch

    return {
        "processor": torch.cpu.get_capabilities().get("cpu_name", platform.machine()),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        **{name: version(name) for name in ("torch", "transformers")},
    }


def record(name: str, key: str, figures: dict[str, Any]) -> None:
    """Replace one entry of `results/<name>.json`."""
    path = RESULTS / f"{name}.json"
    entries = json.loads(path.read_text()) if path.exists() else {}
    path.write_text(json.dumps(entries | {key: figures}, indent=1) + "\n")
    print(json.dumps({key: figures}, indent=1))
