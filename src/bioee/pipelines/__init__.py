"""The pipelines. Importing this package registers them with `transformers.pipeline`."""

import logging

from transformers import AutoModel
from transformers.pipelines import PIPELINE_REGISTRY

from bioee.pipelines.extraction import ExtractionPipeline
from bioee.tasks import BUNDLED_MODELS

__all__ = ["ExtractionPipeline"]

for _task, _folder in BUNDLED_MODELS.items():
    PIPELINE_REGISTRY.register_pipeline(
        _task,
        ExtractionPipeline,
        pt_model=AutoModel,
        default={"model": (str(_folder), None)},
        type="text",
    )

# transformers warns that a default model may change. The bundled ones are fixed by the release.
logging.getLogger("transformers.pipelines").addFilter(
    lambda record: (
        not any(
            f"defaulted to {folder} " in record.getMessage() for folder in BUNDLED_MODELS.values()
        )
    )
)
