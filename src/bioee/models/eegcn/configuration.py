"""The sizes and variants of `eegcn`."""

from typing import Any

from bioee.errors import BioeeError
from bioee.models.base import BioeeConfig


class EegcnConfig(BioeeConfig):
    """Every field is also a flag of `bioee train`. The defaults were chosen on MLEE validation."""

    model_type = "eegcn"

    syntax: str = "builtin"  # or "stanza": where the graph layers' trees come from

    # The paper's ablations
    use_characters: bool = True
    use_lstm: bool = True
    graph_layers: int = 2  # 0 for no graph
    attention_heads: int = 4  # 0 for no attention
    joint: bool = True  # False gives the trigger, role and event stages a network each

    character_size: int = 24
    character_filters: int = 64
    word_size: int = 128
    hidden_size: int = 192
    edge_channels: int = 50
    average_edges: bool = True
    attention_head_size: int = 24
    type_size: int = 32
    span_size: int = 128
    pair_size: int = 160
    syntax_size: int = 80

    dropout: float = 0.4
    word_dropout: float = 0.1
    token_dropout: float = 0.05
    entity_dropout: float = 0.4
    pair_dropout: float = 0.2

    # L = L_trigger + alpha L_role + beta L_event, then the heads that the paper lacks
    role_weight: float = 1.0
    event_weight: float = 1.0
    entity_weight: float = 1.0
    modifier_weight: float = 1.0  # of negation and speculation, within the event loss
    syntax_weight: float = 0.2
    null_class_weight: float = 0.4  # of "no trigger", "no role" and "no event"

    # The least probability with which a candidate goes on to the next head
    span_edge_floor: float = 0.03
    trigger_floor: float = 0.1
    role_floor: float = 0.1

    def __post_init__(self, **kwargs: Any) -> None:
        if self.syntax not in ("builtin", "stanza"):
            raise BioeeError(f"syntax must be 'builtin' or 'stanza', not {self.syntax!r}")
        super().__post_init__(**kwargs)
