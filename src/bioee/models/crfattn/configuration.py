"""The sizes and variants of `crfattn`."""

from typing import Any, ClassVar

from bioee.models.reader import ReaderConfig


class CrfattnConfig(ReaderConfig):
    """Every field is also a flag of `bioee train`. The defaults were chosen on MLEE validation."""

    model_type = "crfattn"
    training_defaults: ClassVar[dict[str, Any]] = {"merge_corpora": True}

    attention_heads: int = 4  # of the role stage's self-attention; 0 for none
    attention_head_size: int = 24
    entity_attention_size: int = 48
    latent_types: int = 8  # the paper's K
    type_size: int = 32
    pair_size: int = 160
    dropout: float = 0.3
    pair_dropout: float = 0.2

    role_weight: float = 1.0
    null_class_weight: float = 0.6  # of "no role"

    # The least probability with which a candidate goes on to the next stage
    trigger_floor: float = 0.1
    role_floor: float = 0.1
