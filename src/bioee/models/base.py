"""What all architectures share: a checkpoint that loads, saves and publishes as one piece."""

import os
import tempfile
from dataclasses import field
from pathlib import Path
from typing import Any, ClassVar

import torch
from huggingface_hub import HfApi
from safetensors import SafetensorError
from torch import nn
from transformers import PreTrainedConfig, PreTrainedModel
from transformers.utils import CONFIG_NAME, SAFE_WEIGHTS_NAME

from bioee.decoding.grammar import Grammar
from bioee.decoding.thresholds import Thresholds
from bioee.errors import CheckpointError
from bioee.features.checkpoint_files import REMOTE_MODULE, fetch
from bioee.features.labels import Labels
from bioee.features.processor import TokenGraphProcessor
from bioee.layers.words import WordVectorTable
from bioee.models.card import model_card
from bioee.models.loading import check_weights, quietly, read_config, reading
from bioee.models.record import RECORD_FILE, TrainingRecord

FORMAT_VERSION = 1
BUNDLED_MODEL = Path(__file__).parents[1] / "pretrained" / "eegcn-mlee"


class BioeeConfig(PreTrainedConfig):
    """The fields that training fills in from the data."""

    format_version: int = FORMAT_VERSION
    labels: dict = field(default_factory=dict)  # `Labels.to_dict()`
    thresholds: dict = field(default_factory=dict)  # schema -> the fields of `Thresholds`
    vector_rows: int = 1
    vector_size: int = 128

    def __post_init__(self, **kwargs: Any) -> None:
        if self.format_version > FORMAT_VERSION:
            raise CheckpointError(
                f"the checkpoint has format {self.format_version}, and this release of bioee "
                f"reads up to format {FORMAT_VERSION}: upgrade bioee"
            )
        if "transformers_weights" in kwargs:  # transformers would follow it, even to a pickle
            raise CheckpointError(f"the checkpoint keeps its weights outside {SAFE_WEIGHTS_NAME}")
        super().__post_init__(**kwargs)

    @classmethod
    def register_for_auto_class(cls, auto_class: str = "AutoConfig") -> None:
        """Does nothing: a checkpoint imports the installed package and holds no copy of it."""


class BioeeModel(PreTrainedModel):
    """A model that carries its `processor` and its training `record` wherever it is saved."""

    config: BioeeConfig
    config_class: type[BioeeConfig]
    processor: TokenGraphProcessor
    word_vectors: WordVectorTable
    tasks: ClassVar[tuple[str, ...]]
    accepts_loss_kwargs = False

    def __init__(self, config: BioeeConfig) -> None:
        super().__init__(config)
        self.labels = Labels.from_dict(config.labels)
        self.record = TrainingRecord()
        self._grammars: dict[torch.device, Grammar] = {}

    def grammar(self, device: torch.device) -> Grammar:
        # Not a buffer: transformers leaves those that a checkpoint lacks uninitialised.
        if device not in self._grammars:
            with torch.inference_mode(False):
                self._grammars[device] = Grammar.of(self.labels).to(device)
        return self._grammars[device]

    def thresholds(self, schema: str | None = None) -> Thresholds:
        return Thresholds(**self.config.thresholds.get(self.labels.schema_name(schema), {}))

    def labelled_rows(self) -> dict[str, list]:
        """For the weights that have a row for each label: part of their name, and those labels."""
        raise NotImplementedError

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            nn.init.normal_(module.weight, std=0.3)
        elif hasattr(module, "reset_parameters"):
            module.reset_parameters()  # type: ignore[operator]

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **options: Any) -> Any:
        """Load weights, processor and record. Pickled weights are never read."""
        name = pretrained_model_name_or_path
        processor, record = cls._read_parts(name, options)
        options.pop("accept_parser", None)
        wants_report = options.pop("output_loading_info", False)
        options.update(use_safetensors=True, ignore_mismatched_sizes=True, output_loading_info=True)
        try:
            with quietly():
                loaded: Any = super().from_pretrained(name, *args, **options)
        except SafetensorError as error:
            raise CheckpointError(f"{name} has damaged weights: {error}") from error
        model, report = loaded
        check_weights(name, report)
        model.processor, model.record = processor, record
        return loaded if wants_report else model

    @classmethod
    def _read_parts(
        cls, name: str | os.PathLike, options: dict[str, Any]
    ) -> tuple[TokenGraphProcessor, TrainingRecord]:
        """The configuration is read first, because a newer format may have other files."""
        saved = read_config(name, options)
        if (kind := saved.get("model_type")) != cls.config_class.model_type:
            raise CheckpointError(f"{name} holds a {kind!r} model, not {cls.__name__}'s")
        with reading(name, CONFIG_NAME):
            config = cls.config_class(**saved)
            labels = Labels.from_dict(config.labels)
            for thresholds in config.thresholds.values():
                Thresholds(**thresholds)
        with reading(name, "processor"):
            processor = TokenGraphProcessor.from_pretrained(name, **options)
            if len(processor.vocabulary) != config.vector_rows or processor.labels != labels:
                raise CheckpointError(f"{name} has a vocabulary or labels of another model")
        with reading(name, RECORD_FILE):
            record = TrainingRecord.load(fetch(name, RECORD_FILE, options))
        # Without this file, transformers would ask the Hub to convert a pickle.
        fetch(name, SAFE_WEIGHTS_NAME, options)
        return processor, record

    def save_pretrained(  # type: ignore[override]
        self,
        save_directory: str | os.PathLike,
        is_main_process: bool = True,
        state_dict: dict | None = None,
        push_to_hub: bool = False,
        repo_id: str | None = None,
        **hub: Any,
    ) -> None:
        """Write weights, configuration, processor, training record and model card.

        `hub` takes the options of `push_to_hub`.
        """
        if not is_main_process:
            return
        folder = Path(save_directory)
        name = repo_id or folder.resolve().name
        self.config.auto_map = {
            "AutoConfig": f"{REMOTE_MODULE}.{type(self.config).__name__}",
            "AutoModel": f"{REMOTE_MODULE}.{type(self).__name__}",
        }
        self.processor.save_pretrained(folder)
        self.record.save(folder)
        (folder / "README.md").write_text(model_card(self, name), encoding="utf-8")
        with quietly():
            super().save_pretrained(folder, state_dict=state_dict)
        if push_to_hub:
            self.push_to_hub(name, state_dict=state_dict, **hub)

    def push_to_hub(
        self,
        repo_id: str,
        *,
        private: bool | None = None,
        token: bool | str | None = None,
        revision: str | None = None,
        state_dict: dict | None = None,
        **commit: Any,
    ) -> Any:
        """Publish what `save_pretrained` writes. `commit` goes to `HfApi.upload_folder`."""
        hub = HfApi(token=token)
        repo_id = hub.create_repo(repo_id, private=private, exist_ok=True).repo_id
        if revision and not revision.startswith("refs/"):
            hub.create_branch(repo_id, branch=revision, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            self.save_pretrained(folder, state_dict=state_dict, repo_id=repo_id)
            return hub.upload_folder(
                repo_id=repo_id, folder_path=folder, revision=revision, **commit
            )

    @classmethod
    def register_for_auto_class(cls, auto_class: str = "AutoModel") -> None:
        """Does nothing, for the configuration's reason."""
