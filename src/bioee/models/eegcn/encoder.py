"""The paper's layers between the words and the heads: BiLSTM, graph convolution and attention."""

from torch import Tensor, nn

from bioee.features.labels import Labels
from bioee.layers.attention import SelfAttention
from bioee.layers.graph import EdgeEnhancedGCN
from bioee.layers.linear import Linear
from bioee.layers.precision import rounding
from bioee.layers.recurrent import BiRNN
from bioee.models.batch import Batch
from bioee.models.eegcn.configuration import EegcnConfig
from bioee.models.reader import EntityMarker, Reading


class Encoder(EntityMarker):
    """A second reading, which knows the sentence's entities and tree."""

    def __init__(self, config: EegcnConfig, labels: Labels) -> None:
        super().__init__(config, labels, with_context=config.use_lstm)
        size = config.hidden_size
        self.lstm = BiRNN(config.word_size, size) if config.use_lstm else None
        self.widen = Linear(config.word_size, size)
        self.graph = self.attention = None
        if config.graph_layers:
            self.graph = EdgeEnhancedGCN(
                size,
                1 + len(labels.dependency_labels),
                config.edge_channels,
                config.graph_layers,
                config.average_edges,
            )
        self.norm = nn.LayerNorm(size)
        if config.attention_heads:
            self.attention = SelfAttention(size, config.attention_heads, config.attention_head_size)

    def forward(self, batch: Batch, reading: Reading, entities: Tensor) -> Reading:
        tokens = batch.tokens
        with rounding(self.reader.config.bf16_lstm, tokens.vectors):
            words, in_context = self.mark(batch, reading, entities)
            states = self.widen(words)
            if self.lstm:
                states = self.lstm(in_context, tokens.lengths).add_(states, alpha=0.5)
        states = states.to(words.dtype)
        if self.graph:
            states = sum(self.graph(self.dropout(states), batch.tree, tokens.mask), start=states)
        states = self.norm(states)
        if self.attention:
            states = states + self.attention(self.dropout(states), tokens.mask)
        return Reading(words, self.dropout(states))
