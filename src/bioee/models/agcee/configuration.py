"""The sizes and variants of `agcee`."""

from typing import Any, ClassVar

from bioee.errors import BioeeError
from bioee.models.configuration import BioeeConfig


class AgceeConfig(BioeeConfig):
    """Every field is also a flag of `bioee train`. The defaults were chosen on CEC validation."""

    model_type = "agcee"
    training_defaults: ClassVar[dict[str, Any]] = {
        "ignore_types": ["Means"],
        "num_train_epochs": 16,
    }

    # The paper's variants. The BiLSTM-CRF baseline has no fusion and an "lstm" cell.
    fusion: str = "attention"  # or "none", "concatenation", "self-attention"
    cell: str = "grouped"  # or "lstm", "indrnn", "indylstm"

    groups: int = 2
    word_size: int = 300
    sentence_size: int = 64
    attention_heads: int = 3
    hidden_size: int = 256
    layers: int = 2

    dropout: float = 0.3
    token_dropout: float = 0.1
    extent_weight: float = 0.5  # of the Event tags, which only group the elements

    def __post_init__(self, **kwargs: Any) -> None:
        self.check_choice("fusion", ("attention", "none", "concatenation", "self-attention"))
        self.check_choice("cell", ("grouped", "lstm", "indrnn", "indylstm"))
        groups = self.groups if self.cell == "grouped" else 1
        if groups < 1 or self.word_size % groups or self.hidden_size % (2 * groups):
            raise BioeeError("groups must divide word_size and half of hidden_size")
        if self.attention_heads < 1 or self.word_size % self.attention_heads:
            raise BioeeError("attention_heads must divide word_size")
        super().__post_init__(**kwargs)
