"""The sizes and variants of `eiegat`."""

from typing import Any, ClassVar

from bioee.layers.recurrent import GRU, LSTM
from bioee.models.reader import ReaderConfig

CELLS = {"gru": GRU, "lstm": LSTM}


class EiegatConfig(ReaderConfig):
    """Every field is also a flag of `bioee train`. The defaults were chosen on MLEE validation."""

    model_type = "eiegat"
    training_defaults: ClassVar[dict[str, Any]] = {"num_train_epochs": 20}

    # The paper's variants. Its best has neither reverse edges nor self-loops.
    reverse_edges: bool = True
    self_loops: bool = True
    cell: str = "gru"  # or "lstm"
    graph_attention: bool = True  # False for plain convolution
    edge_size: int = 50  # 0 for no edge vectors

    graph_layers: int = 1
    event_class_weight: float = 2.5  # the paper's lambda
    trigger_floor: float = 0.1

    def __post_init__(self, **kwargs: Any) -> None:
        self.check_choice("cell", CELLS)
        super().__post_init__(**kwargs)

    @property
    def trees(self) -> str:
        return "stanza"
