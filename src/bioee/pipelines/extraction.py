"""The transformers face of `Extractor`."""

import os
import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

from transformers import Pipeline

from bioee.document import Document
from bioee.errors import InputError
from bioee.features.given import check_entity_mode
from bioee.features.processor import Input, as_document
from bioee.formats.records import Record, to_record
from bioee.inference import Extractor
from bioee.models import BioeeModel

_OPTIONS = {"entities", "schema", "min_score"}


class ExtractionPipeline(Pipeline):
    """Finds entities and, by task, nested events, triggers, drug interactions or event elements.

    >>> extract = pipeline("biomedical-event-extraction")
    >>> [event["type"] for event in extract("VEGF induces angiogenesis.")["events"]]
    ['Positive_regulation', 'Blood_vessel_development']

    A text or a record gives one result, a list or a dataset gives a list, and a generator gives
    a generator. `entities`, `schema` and `min_score` may be passed when it is built or called.
    """

    _load_processor: Any = False  # the model brings its own
    _load_tokenizer: Any = False
    _load_image_processor: Any = False
    _load_video_processor: Any = False
    _load_feature_extractor: Any = False

    def __init__(
        self,
        model: BioeeModel,
        task: str | None = None,
        accept_parser: str | None = None,
        **options: Any,
    ) -> None:
        self.extractor = Extractor(model, options.pop("processor", None), task)
        self.extractor.processor = self.extractor.processor.accepting(accept_parser)
        options.pop("local_files_only", None)
        options["processor"] = self.extractor.processor
        super().__init__(model, task=self.extractor.task, **options)

    def __call__(self, inputs: Any, **options: Any) -> Any:  # type: ignore[override]
        # Batches are cut by length across documents, so transformers' own batching has no use.
        options = {key: options[key] for key in options.keys() - {"batch_size", "num_workers"}}
        options = self._forward_params | self._sanitize_parameters(**options)[1]
        if isinstance(inputs, Input):
            return next(self._results([inputs], options))
        # A table iterates over its column names, which would be taken for texts.
        is_table = hasattr(inputs, "columns") and hasattr(type(inputs), "iloc")
        is_iterable = isinstance(inputs, Iterable) or hasattr(inputs, "__getitem__")
        if is_table or isinstance(inputs, bytes) or not is_iterable:
            raise InputError(f"pass texts or records, not {type(inputs).__name__}")
        results = self._results(inputs, options)
        return list(results) if isinstance(inputs, Sized) else results

    def _results(self, inputs: Iterable[Input], options: Mapping[str, Any]) -> Iterator[Record]:
        documents = (self.preprocess(item, position) for position, item in enumerate(inputs))
        return self._forward(documents, **options)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict, dict, dict]:
        if unknown := options.keys() - _OPTIONS:
            raise TypeError(
                f"unknown option {min(unknown)!r}; there are {', '.join(sorted(_OPTIONS))}"
            )
        # A bad value fails now, not at the first document.
        check_entity_mode(options.get("entities"))
        list(self._forward([], **options))
        return {}, options, {}

    def preprocess(self, item: Input, position: int = 0) -> Document:  # type: ignore[override]
        if not isinstance(item, Input):
            raise InputError(f"input {position} is {reprlib.repr(item)}, not a text or a record")
        return as_document(item, position)

    def _forward(self, documents: Iterable[Document], **options: Any) -> Iterator[Record]:  # type: ignore[override]
        return self.extractor.extract(documents, convert=self.postprocess, **options)

    def postprocess(self, document: Document) -> Record:  # type: ignore[override]
        return to_record(document)

    def save_pretrained(self, save_directory: str | os.PathLike, **options: Any) -> None:
        self.model.save_pretrained(save_directory, **options)

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        return self.model.push_to_hub(repo_id, **options)
