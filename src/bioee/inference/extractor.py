"""Documents in, annotated documents out."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from numbers import Real
from pathlib import Path
from typing import Any, Self

import torch

from bioee.decoding.documents import decode_documents
from bioee.decoding.output import EventOutput
from bioee.decoding.thresholds import Thresholds
from bioee.document import Document, EntityMode
from bioee.errors import BioeeError, CheckpointError, InputError
from bioee.features.collator import TokenGraphCollator, batches_by_length
from bioee.features.processor import Prepared, TokenGraphProcessor
from bioee.features.ragged import Ints
from bioee.inference.throughput import collector_paused, keep_freed_memory, map_in_lanes
from bioee.models import ARCHITECTURES, BioeeModel
from bioee.models.loading import read_config
from bioee.tasks import BUNDLED_MODELS, DETECTION_TASK, EVENT_TASK, INTERACTION_TASK

_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")

# Sentences are sorted by length within this much text, which bounds memory.
_CHUNK_CHARACTERS = 1_000_000
_CHUNK_DOCUMENTS = 4096
_CPU_BATCH_TOKENS = 6144  # larger batches fall out of the cache
_ACCELERATOR_BATCH_TOKENS = 32_768


def load_model(
    name_or_path: str | os.PathLike | None = None, task: str | None = None
) -> BioeeModel:
    """A checkpoint from a folder or the Hub; by default, the task's bundled one."""
    if task and task not in BUNDLED_MODELS:
        raise BioeeError(f"no task {task!r}: there are {', '.join(BUNDLED_MODELS)}")
    name = name_or_path or BUNDLED_MODELS[task or EVENT_TASK]
    if not Path(name).is_dir() and not _HUB_NAME.fullmatch(str(name)):
        raise CheckpointError(f"{name}: no such checkpoint folder")
    model_type = str(read_config(name, {}).get("model_type"))
    if model_type not in ARCHITECTURES:
        raise CheckpointError(f"{name} holds a {model_type!r} model, which is not one of bioee's")
    return ARCHITECTURES[model_type].from_pretrained(name)


class Extractor:
    """Runs a model over any number of documents.

    >>> document = Document("d1", "VEGF induces angiogenesis.")
    >>> [result] = Extractor.from_pretrained().extract([document])
    >>> [event.trigger.text for event in result.events]
    ['induces', 'angiogenesis']
    """

    def __init__(
        self,
        model: BioeeModel,
        processor: TokenGraphProcessor | None = None,
        task: str | None = None,
    ) -> None:
        tasks = model.tasks if isinstance(model, BioeeModel) else ()
        task = task or next(iter(tasks), EVENT_TASK)
        if task not in tasks:
            offer = f", only {', '.join(tasks)}" if tasks else ""
            raise CheckpointError(f"this {model.config.model_type} model cannot do {task}{offer}")
        self.model, self.processor, self.task = model, processor or model.processor, task
        keep_freed_memory()

    @classmethod
    def from_pretrained(
        cls,
        model: str | os.PathLike | None = None,
        *,
        task: str | None = None,
        device: str | None = None,
        accept_parser: str | None = None,
    ) -> Self:
        """By default the task's bundled model, or the model's task, on a GPU if there is one."""
        loaded = load_model(model, task)
        try:
            loaded.to(torch.device(device or ("cuda" if torch.cuda.is_available() else "cpu")))
        except (RuntimeError, AssertionError) as error:
            raise BioeeError(f"cannot use device {device!r}: {error}") from error
        return cls(loaded, loaded.processor.accepting(accept_parser), task)

    def extract(
        self,
        documents: Iterable[Document],
        *,
        entities: EntityMode | None = None,
        schema: str | None = None,
        min_score: float | None = None,
        thresholds: Thresholds | None = None,
        on_error: Callable[[InputError], None] | None = None,
        convert: Callable[[Document], Any] = lambda result: result,
    ) -> Iterator[Any]:
        """One result for each document, lazily and in order.

        `min_score` replaces the checkpoint's threshold for events and relations,
        `thresholds` all of them.
        With `on_error`, a document that cannot be used goes to it as an error and has no result.
        `convert` turns each resulting `Document` into what is yielded.
        """
        schema = schema or self._default_schema()
        thresholds = thresholds or self.model.thresholds(schema)
        if min_score is not None:
            if not (isinstance(min_score, Real) and 0 <= min_score <= 1):
                raise BioeeError(f"min_score must be from 0 to 1, not {min_score!r}")
            thresholds = thresholds.with_min_score(min_score)
        for chunk in _chunks(documents):
            for prepared in self._prepare(chunk, on_error, entities=entities, schema=schema):
                with collector_paused():
                    outputs = self._run(prepared, thresholds)
                    decoded = decode_documents(
                        prepared,
                        outputs,
                        self.model.labels,
                        thresholds,
                        self.task == DETECTION_TASK,
                    )
                    results = list(map(convert, decoded))
                yield from results

    def _default_schema(self) -> str:
        """The first that suits the task."""
        schemas = self.model.labels.schemas
        wants_relations = self.task == INTERACTION_TASK
        return max(schemas, key=lambda name: bool(schemas[name].relation_types) == wants_relations)

    def _prepare(
        self, chunk: list[Document], on_error: Callable[[InputError], None] | None, **options: Any
    ) -> list[Prepared]:
        """The chunk in one piece, or else halved until each bad document stands alone."""
        try:
            return [self.processor.prepare(chunk, **options)]
        except InputError as error:
            if on_error is None:
                raise
            if len(chunk) == 1:
                on_error(error)
                return []
        halves = chunk[: len(chunk) // 2], chunk[len(chunk) // 2 :]
        return [piece for half in halves for piece in self._prepare(half, on_error, **options)]

    def _run(self, prepared: Prepared, thresholds: Thresholds) -> list[tuple[Ints, EventOutput]]:
        model, device = self.model, self.model.device
        collate = TokenGraphCollator(prepared.table, few_shapes=True)
        if model.training:
            model.eval()
        min_score = min(thresholds.event, thresholds.event_from_text)
        if self.task == DETECTION_TASK:  # even an unlikely frame says whether a trigger is negated
            min_score = 0

        @torch.inference_mode()
        def predict(sentences: Ints) -> tuple[Ints, EventOutput]:
            batch = {name: tensor.to(device) for name, tensor in collate(sentences).items()}
            return sentences, model(
                **batch, entity_threshold=thresholds.entity, min_score=min_score
            )

        lengths = prepared.table.lengths
        if device.type != "cpu":
            return list(map(predict, batches_by_length(lengths, _ACCELERATOR_BATCH_TOKENS)))
        return map_in_lanes(predict, list(batches_by_length(lengths, _CPU_BATCH_TOKENS)))


def _chunks(documents: Iterable[Document]) -> Iterator[list[Document]]:
    chunk, characters = [], 0
    for document in documents:
        chunk.append(document)
        characters += len(document.text)
        if characters >= _CHUNK_CHARACTERS or len(chunk) == _CHUNK_DOCUMENTS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk
