"""Reading a checkpoint: each fault becomes one line that names its cause."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from huggingface_hub.errors import StrictDataclassError
from transformers.utils import CONFIG_NAME, logging

from bioee.errors import CheckpointError
from bioee.features.checkpoint_files import fetch

_WEIGHT_FAULTS = {
    "missing_keys": "lacks {} weights",
    "unexpected_keys": "has {} weights that its configuration has no place for",
    "mismatched_keys": "has {} weights of another shape than its configuration says",
}


@contextmanager
def reading(name: str | os.PathLike, part: str) -> Iterator[None]:
    """Blame the checkpoint's `part` for what goes wrong in making sense of it."""
    try:
        yield
    except CheckpointError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, StrictDataclassError) as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise CheckpointError(f"{name} has a damaged {part} ({cause})") from error


def read_config(name: str | os.PathLike, hub: Mapping[str, Any]) -> dict[str, Any]:
    path = fetch(name, CONFIG_NAME, hub)
    with reading(name, CONFIG_NAME):
        return {**json.loads(path.read_bytes())}


def check_weights(name: str | os.PathLike, report: Mapping[str, Any]) -> None:
    """Refuse what transformers would only warn of. `report` is its loading information."""
    for kind, fault in _WEIGHT_FAULTS.items():
        if keys := [key if isinstance(key, str) else key[0] for key in report[kind]]:
            raise CheckpointError(f"{name} {fault.format(len(keys))}, such as {min(keys)}")


@contextmanager
def quietly() -> Iterator[None]:
    """No bar for weights that take a moment, and no table of what `check_weights` refuses."""
    verbosity = logging.get_verbosity()
    hook = logging.set_tqdm_hook(lambda _, args, options: logging.EmptyTqdm(*args, **options))
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)
