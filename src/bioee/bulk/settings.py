"""Everything but the inputs that decides what a shard holds."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bioee import __version__
from bioee.document import Document, EntityMode
from bioee.errors import BioeeError, CheckpointError
from bioee.formats import read_documents
from bioee.formats.source import CitationHandler, ErrorHandler

if TYPE_CHECKING:
    from bioee.inference import Extractor
    from bioee.models import BioeeModel

SHARD_FORMATS = ("jsonl", "parquet")


@dataclass(frozen=True)
class Settings:
    """The options of `bioee extract`, which has `--from` and `--to` for the two formats."""

    model: str | None = None
    task: str | None = None
    schema: str | None = None
    entities: EntityMode | None = None
    min_score: float | None = None
    device: str | None = None
    accept_parser: str | None = None
    input_format: str | None = None
    encoding: str = "utf-8"
    text_column: str | None = None
    id_column: str | None = None
    output_format: str = "jsonl"

    def __post_init__(self) -> None:
        if self.output_format not in SHARD_FORMATS:
            raise BioeeError(f"shards are {' or '.join(SHARD_FORMATS)}, not {self.output_format}")

    def identity(self) -> dict[str, Any]:
        """Equal for runs whose shards may lie side by side. A model counts by its contents."""
        from bioee.inference import load_model

        model = load_model(self.model, self.task)
        options = {name: value for name, value in asdict(self).items() if name != "device"}
        return options | {
            "model": _checkpoint_digest(model),
            "task": self.task or model.tasks[0],
            "bioee_version": __version__,
        }

    def read(
        self, files: Iterable[Path], on_error: ErrorHandler, on_citation: CitationHandler
    ) -> Iterator[Document]:
        return read_documents(
            files,
            format=self.input_format,
            encoding=self.encoding,
            text_column=self.text_column,
            id_column=self.id_column,
            on_error=on_error,
            on_citation=on_citation,
        )

    def extract(
        self, documents: Iterable[Document], model_digest: str, on_error: ErrorHandler | None = None
    ) -> Iterator[Document]:
        return _extractor(self, model_digest).extract(
            documents,
            entities=self.entities,
            schema=self.schema,
            min_score=self.min_score,
            on_error=on_error,
        )


@lru_cache(maxsize=1)  # a worker loads the model once, for all its shards
def _extractor(settings: Settings, model_digest: str) -> "Extractor":
    from bioee.inference import Extractor

    extractor = Extractor.from_pretrained(
        settings.model,
        task=settings.task,
        device=settings.device,
        accept_parser=settings.accept_parser,
    )
    if _checkpoint_digest(extractor.model) != model_digest:
        raise CheckpointError(f"{settings.model} has changed since the run began")
    return extractor


def _checkpoint_digest(model: "BioeeModel") -> str:
    from transformers.utils import CONFIG_NAME, SAFE_WEIGHTS_NAME

    from bioee.features.checkpoint_files import fetch
    from bioee.features.processor import PROCESSOR_FILE, VOCABULARY_FILE

    digest = hashlib.sha256()
    for name in (CONFIG_NAME, SAFE_WEIGHTS_NAME, PROCESSOR_FILE, VOCABULARY_FILE):
        digest.update(fetch(str(model.name_or_path), name, {}).read_bytes())
    return digest.hexdigest()[:16]
