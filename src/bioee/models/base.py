"""What all architectures share: a checkpoint that loads, saves and publishes as one piece."""

import os
import tempfile
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import HfApi
from safetensors import SafetensorError
from torch import Tensor, nn
from transformers import PreTrainedModel
from transformers.utils import CONFIG_NAME, SAFE_WEIGHTS_NAME

from bioee.decoding.grammar import Grammar
from bioee.decoding.output import EventOutput
from bioee.decoding.thresholds import Thresholds
from bioee.errors import CheckpointError
from bioee.features.checkpoint_files import REMOTE_MODULE, fetch
from bioee.features.labels import Labels
from bioee.features.processor import TokenGraphProcessor
from bioee.features.table import SentenceTable
from bioee.layers.encoder import PretrainedEncoder
from bioee.layers.graph import Tree
from bioee.layers.words import WordVectorTable
from bioee.models.batch import Batch, Gold, Request, Tokens
from bioee.models.card import model_card
from bioee.models.configuration import BioeeConfig
from bioee.models.loading import check_weights, quietly, read_config, reading
from bioee.models.record import RECORD_FILE, TrainingRecord


class BioeeModel(PreTrainedModel):
    """A model that carries its `processor` and its training `record` wherever it is saved.

    An architecture adds its layers, `tasks`, `batch_loss` and `predict`.
    """

    config: BioeeConfig
    config_class: type[BioeeConfig]
    processor: TokenGraphProcessor
    accepts_loss_kwargs = False

    def __init__(self, config: BioeeConfig) -> None:
        super().__init__(config)
        self.labels = Labels.from_dict(config.labels)
        self.record = TrainingRecord()
        self._grammars: dict[torch.device, Grammar] = {}
        self.word_vectors = WordVectorTable(config.vector_rows, config.vector_size)
        self.pretrained = None
        if config.pretrained_encoder:
            self.pretrained = PretrainedEncoder(**config.pretrained_encoder)

    @property
    def tasks(self) -> tuple[str, ...]:
        """The pipeline tasks that it can do, its own first."""
        raise NotImplementedError

    def batch_loss(self, batch: Batch, gold: Gold) -> Tensor:
        """Summed over the sentences."""
        raise NotImplementedError

    def predict(self, batch: Batch, request: Request) -> EventOutput:
        raise NotImplementedError

    def parse(self, tokens: Tokens, gold: Tree | None) -> EventOutput:
        """The trees of a model with builtin syntax and, given the right ones, the loss."""
        raise NotImplementedError

    def learn_from_text(self, table: SentenceTable) -> None:
        """Called before training, for what is fitted without labels or gradients."""

    def forward(
        self,
        input_ids: Tensor,
        lengths: Tensor,
        vector_rows: Tensor,
        vector_offsets: Tensor,
        characters: Tensor,
        character_offsets: Tensor,
        pieces: Tensor | None = None,
        piece_counts: Tensor | None = None,
        encoded: Tensor | None = None,
        heads: Tensor | None = None,
        dependency_labels: Tensor | None = None,
        word_classes: Tensor | None = None,
        schema_ids: Tensor | None = None,
        finds_all_types: Tensor | None = None,
        mentions: Tensor | None = None,
        entity_threshold: float | None = None,
        min_score: float = 0.0,
        output_attentions: bool = False,
        **gold: Tensor,
    ) -> EventOutput:
        """Predict or, given the other fields of `Gold`, return the loss per sentence.

        Args:
            input_ids: `[B, T]`, positions among the batch's distinct words.
            vector_rows, characters, pieces: those words' rows, letters and pieces, end to end.
            encoded: `[B, T, d]`, in place of pieces, if the encoder has already read them.
            heads, dependency_labels: `[B, T]`. They feed the graph layers or teach the parser.
            schema_ids: `[B]`. Without it, the batch is only parsed.
            finds_all_types: `[B]`, 0 where only entity types that are never given are sought.
            mentions: rows of (sentence, first, last, type): the given entities, or all gold ones.
            entity_threshold: by default, that of the first sentence's schema.
            min_score: frames and relations that cannot reach it may be left out.
            output_attentions: whether `eiegat` returns its attention weights.
        """
        mask = torch.arange(input_ids.shape[1], device=lengths.device) < lengths[:, None]
        if self.pretrained and encoded is None:
            encoded = self.pretrained(pieces, piece_counts, input_ids, mask)
        if encoded is not None:
            encoded = encoded.to(self.word_vectors.table.dtype) * self.config.encoder_gain
        tokens = Tokens(
            *(input_ids, lengths, mask, self.word_vectors(vector_rows, vector_offsets)),
            *(vector_rows, vector_offsets, characters, character_offsets),
            encoded,
        )
        tree = (
            None if heads is None or dependency_labels is None else Tree(heads, dependency_labels)
        )
        if schema_ids is None or mentions is None:
            return self.parse(tokens, tree)
        batch = Batch(tokens, tree, word_classes, schema_ids, self.grammar(lengths.device))
        if gold:
            return EventOutput(loss=self.batch_loss(batch, Gold(mentions, **gold)) / len(lengths))
        if entity_threshold is None:
            entity_threshold = self.thresholds(list(self.labels.schemas)[schema_ids[0]]).entity
        if finds_all_types is None:
            finds_all_types = torch.ones_like(schema_ids)
        request = Request(mentions, finds_all_types, entity_threshold, min_score, output_attentions)
        return self.predict(batch, request)

    def grammar(self, device: torch.device) -> Grammar:
        # Not a buffer: transformers leaves those that a checkpoint lacks uninitialised.
        if device not in self._grammars:
            with torch.inference_mode(False):
                self._grammars[device] = Grammar.of(self.labels).to(device)
        return self._grammars[device]

    def thresholds(self, schema: str | None = None) -> Thresholds:
        return Thresholds(**self.config.thresholds.get(self.labels.schema_name(schema), {}))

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
