"""Batched prediction of `Document`s, for the trainer, the pipelines and the command line alike."""

from bioee.inference.extractor import EVENT_TASK, Extractor, load_model

__all__ = ["EVENT_TASK", "Extractor", "load_model"]
