"""Keeping the processes of a run in step."""

from collections.abc import Iterator
from contextlib import contextmanager

from accelerate.utils import gather_object
from transformers import TrainingArguments

from bioee.errors import BioeeError


@contextmanager
def main_first(args: TrainingArguments) -> Iterator[None]:
    """The main process fills the caches for the others. If any process refuses, all do."""
    try:
        with args.main_process_first(local=False):
            yield
    except (BioeeError, OSError) as error:
        gather_object([str(error)])
        raise
    if refusals := gather_object([]):
        raise BioeeError(refusals[0])
