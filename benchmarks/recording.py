"""Takes a benchmark's figures and writes them to results/."""

import json
import os
import platform
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).parent / "results"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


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
