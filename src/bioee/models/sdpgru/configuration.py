"""The sizes and variants of `sdpgru`."""

from typing import Any, ClassVar

from bioee.errors import BioeeError
from bioee.models.reader import ReaderConfig


class SdpgruConfig(ReaderConfig):
    """Every field is also a flag of `bioee train`. The defaults were chosen on DDI validation."""

    model_type = "sdpgru"
    training_defaults: ClassVar[dict[str, Any]] = {
        "per_device_train_batch_size": 32,
        "num_train_epochs": 14,
        "weight_decay": 0.05,
    }

    # The paper's variants
    use_sentence: bool = True
    use_path: bool = True
    attention_heads: int = 4  # over the sentence; 0 for none
    filter_pairs: bool = True  # the two rules that drop pairs beforehand

    hidden_size: int = 128
    attention_head_size: int = 16
    distance_size: int = 15
    dropout: float = 0.2
    null_class_weight: float = 0.7  # of "no interaction"

    def __post_init__(self, **kwargs: Any) -> None:
        if not (self.use_sentence or self.use_path):
            raise BioeeError("sdpgru needs use_sentence or use_path")
        super().__post_init__(**kwargs)

    @property
    def trees(self) -> str | None:
        return "stanza" if self.use_path else None
