"""Batched prediction of `Document`s, for the trainer, the pipelines and the command line alike."""

from bioee.inference.extractor import Extractor, load_model

__all__ = ["Extractor", "load_model"]
