"""What all architectures share: a checkpoint that loads, saves and publishes as one piece."""

import os
import tempfile
from dataclasses import field
from pathlib import Path
from typing import Any, ClassVar, Self

import torch
from huggingface_hub import HfApi
from safetensors import SafetensorError
from torch import nn
from transformers import PreTrainedConfig, PreTrainedModel

from bioee.decoding.grammar import Grammar
from bioee.decoding.thresholds import Thresholds
from bioee.errors import CheckpointError
from bioee.features.checkpoint_files import REMOTE_MODULE, fetch
from bioee.features.labels import Labels
from bioee.features.processor import TokenGraphProcessor
from bioee.models.card import model_card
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
        super().__post_init__(**kwargs)

    @classmethod
    def register_for_auto_class(cls, auto_class: str = "AutoConfig") -> None:
        """Does nothing: a checkpoint imports the installed package and holds no copy of it."""


class BioeeModel(PreTrainedModel):
    """A model that carries its `processor` and its training `record` wherever it is saved."""

    config: BioeeConfig
    processor: TokenGraphProcessor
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
    def from_pretrained(cls, name_or_path: Any, *args: Any, **options: Any) -> Self:
        """Load weights, processor and record. Pickled weights are never read."""
        processor = TokenGraphProcessor.from_pretrained(name_or_path, **options)
        record = TrainingRecord.load(fetch(name_or_path, RECORD_FILE, options))
        options.pop("accept_parser", None)
        wants_report = options.pop("output_loading_info", False)
        options["use_safetensors"] = True
        try:
            model, report = super().from_pretrained(
                name_or_path, *args, output_loading_info=True, **options
            )
        except SafetensorError as error:
            raise CheckpointError(f"{name_or_path} has damaged weights: {error}") from error
        if missing := sorted(report["missing_keys"]):
            raise CheckpointError(
                f"{name_or_path} lacks {len(missing)} weights, such as {missing[0]}"
            )
        if len(processor.vocabulary) != model.config.vector_rows:
            raise CheckpointError(f"{name_or_path} has a vocabulary that does not fit its weights")
        model.processor, model.record = processor, record
        return (model, report) if wants_report else model  # type: ignore[return-value]

    def save_pretrained(
        self, save_directory: str | os.PathLike, is_main_process: bool = True, **options: Any
    ) -> None:
        """Write weights, configuration, processor, training record and model card."""
        folder = Path(save_directory)
        push = options.pop("push_to_hub", False)
        hub = {
            key: options.pop(key)
            for key in ("token", "private", "commit_message")
            if key in options
        }
        name = options.pop("repo_id", folder.resolve().name)
        self.config.auto_map = {
            "AutoConfig": f"{REMOTE_MODULE}.{type(self.config).__name__}",
            "AutoModel": f"{REMOTE_MODULE}.{type(self).__name__}",
        }
        if is_main_process:
            self.processor.save_pretrained(folder)
            self.record.save(folder)
            (folder / "README.md").write_text(model_card(self, name), encoding="utf-8")
        super().save_pretrained(folder, is_main_process=is_main_process, **options)
        if push and is_main_process:
            self.push_to_hub(name, **hub)

    def push_to_hub(
        self,
        repo_id: str,
        *,
        private: bool | None = None,
        token: bool | str | None = None,
        **commit: Any,
    ) -> Any:
        """Publish what `save_pretrained` writes. `commit` goes to `HfApi.upload_folder`."""
        hub = HfApi(token=token)
        repo_id = hub.create_repo(repo_id, private=private, exist_ok=True).repo_id
        with tempfile.TemporaryDirectory() as folder:
            self.save_pretrained(folder, repo_id=repo_id)
            return hub.upload_folder(repo_id=repo_id, folder_path=folder, **commit)

    @classmethod
    def register_for_auto_class(cls, auto_class: str = "AutoModel") -> None:
        """Does nothing, for the configuration's reason."""
