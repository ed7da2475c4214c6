"""The configuration that every architecture extends."""

from collections.abc import Collection
from dataclasses import field
from typing import Any, ClassVar

from transformers import PreTrainedConfig
from transformers.utils import SAFE_WEIGHTS_NAME

from bioee.errors import BioeeError, CheckpointError

FORMAT_VERSION = 2


class BioeeConfig(PreTrainedConfig):
    """The fields that training fills in from the data."""

    # Flags of `bioee train` whose defaults differ for this architecture.
    training_defaults: ClassVar[dict[str, Any]] = {}
    # Fields whose defaults differ for a corpus of relations.
    relation_defaults: ClassVar[dict[str, Any]] = {}

    format_version: int = FORMAT_VERSION
    labels: dict = field(default_factory=dict)  # `Labels.to_dict()`
    thresholds: dict = field(default_factory=dict)  # schema -> the fields of `Thresholds`
    vector_rows: int = 1
    vector_size: int = 128
    pretrained_encoder: dict = field(default_factory=dict)  # the arguments of `PretrainedEncoder`
    encoder_size: int = 0
    encoder_gain: float = 1.0  # the factor on its states

    def __post_init__(self, **kwargs: Any) -> None:
        if self.format_version > FORMAT_VERSION:
            raise CheckpointError(
                f"the checkpoint has format {self.format_version}, and this release of bioee "
                f"reads up to format {FORMAT_VERSION}: upgrade bioee"
            )
        self.format_version = FORMAT_VERSION  # format 1 only lacks fields, which have defaults
        if "transformers_weights" in kwargs:  # transformers would follow it, even to a pickle
            raise CheckpointError(f"the checkpoint keeps its weights outside {SAFE_WEIGHTS_NAME}")
        super().__post_init__(**kwargs)

    @property
    def trees(self) -> str | None:
        """Where dependency trees come from: "stanza", "builtin", or None if none is read."""
        return None

    def check_choice(self, name: str, choices: Collection[str]) -> None:
        if (value := getattr(self, name)) not in choices:
            raise BioeeError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")

    @classmethod
    def register_for_auto_class(cls, auto_class: str = "AutoConfig") -> None:
        """Does nothing: a checkpoint imports the installed package and holds no copy of it."""
