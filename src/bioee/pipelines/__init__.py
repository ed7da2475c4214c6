"""The pipelines. Importing this package registers them with `transformers.pipeline`."""

import logging

from transformers import AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from bioee.inference import EVENT_TASK
from bioee.models.base import BUNDLED_MODEL
from bioee.pipelines.extraction import ExtractionPipeline

__all__ = ["ExtractionPipeline"]

PIPELINE_REGISTRY.register_pipeline(
    EVENT_TASK,
    ExtractionPipeline,
    pt_model=AutoModel,
    default={"model": (str(BUNDLED_MODEL), None)},
    type="text",
)

# transformers warns that a default model may change. The bundled one is fixed by the release.
logging.getLogger("transformers.pipelines").addFilter(
    lambda record: f"defaulted to {BUNDLED_MODEL} " not in record.getMessage()
)
