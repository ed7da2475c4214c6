"""The sizes and variants of `eegcn`."""

from typing import Any, ClassVar

from bioee.models.reader import ReaderConfig


class EegcnConfig(ReaderConfig):
    """Every field is also a flag of `bioee train`. The defaults were chosen on MLEE validation."""

    model_type = "eegcn"
    relation_defaults: ClassVar[dict[str, Any]] = {  # chosen on DDI validation
        "blind_entities": True,
        "attention_heads": 0,
        "dropout": 0.2,
        "token_dropout": 0.02,
        "pair_dropout": 0.1,
        "entity_weight": 0.5,
        "syntax_weight": 0.05,
    }

    syntax: str = "builtin"  # or "stanza": where the graph layers' trees come from

    # The paper's ablations, beside `use_characters`
    use_lstm: bool = True
    graph_layers: int = 2  # 0 for no graph
    attention_heads: int = 4  # 0 for no attention
    joint: bool = True  # False gives the trigger, role and event stages a network each

    edge_channels: int = 50
    average_edges: bool = True
    attention_head_size: int = 24
    type_size: int = 32
    pair_size: int = 160
    syntax_size: int = 80
    pair_dropout: float = 0.2

    # L = L_trigger + alpha L_role + beta L_event, then the heads that the paper lacks
    role_weight: float = 1.0
    event_weight: float = 1.0
    modifier_weight: float = 1.0  # of negation and speculation, within the event loss
    syntax_weight: float = 0.2
    relation_weight: float = 1.0
    null_class_weight: float = 0.4  # of "no trigger", "no role", "no event" and "no relation"

    # The least probability with which a candidate goes on to the next head
    trigger_floor: float = 0.1
    role_floor: float = 0.1

    def __post_init__(self, **kwargs: Any) -> None:
        self.check_choice("syntax", ("builtin", "stanza"))
        super().__post_init__(**kwargs)

    @property
    def trees(self) -> str | None:
        return self.syntax if self.graph_layers else None
