"""The relation head, which classifies all of a sentence's pairs from one reading of it."""

import torch
from torch import Tensor, nn

from bioee.decoding.relations import EntityPairs
from bioee.features.labels import Labels
from bioee.layers.activation import gelu
from bioee.layers.linear import Linear, RareClassifier
from bioee.layers.pooling import PairAttention
from bioee.models.batch import Batch
from bioee.models.drug_pairs import PairRules, Spelling
from bioee.models.eegcn.configuration import EegcnConfig
from bioee.models.eegcn.heads import PairEncoder
from bioee.models.reader import Reading

_ATTENTION_SIZE, _ATTENTION_HEADS = 48, 2


class RelationHead(nn.Module):
    """`W gelu(W [r; z] + rules)`, to `[pairs, 1 + classes]`.

    `r` is the pair's vector, as for roles; `z` is the sentence as the pair's attention pools it;
    `rules` embeds whether the two are one drug, or members of one list.
    """

    def __init__(self, config: EegcnConfig, labels: Labels) -> None:
        super().__init__()
        size = config.pair_size
        self.pairs = PairEncoder(config, labels)
        self.attention = PairAttention(config.hidden_size, size, _ATTENTION_SIZE, _ATTENTION_HEADS)
        self.hidden = Linear(size + config.hidden_size, size)
        self.rules = nn.Embedding(4, size)
        self.dropout = nn.Dropout(config.pair_dropout)
        self.relation_types = RareClassifier(size, 1 + len(labels.relation_ids))

    def forward(
        self, batch: Batch, reading: Reading, mentions: Tensor, pairs: EntityPairs
    ) -> Tensor:
        firsts, seconds = mentions[pairs.firsts], mentions[pairs.seconds]
        vectors = self.pairs(batch, reading, mentions, *pairs).pairs
        pooled = self.attention(reading.states, batch.tokens.mask, firsts, seconds, vectors)
        rules = PairRules.of(Spelling.of(batch.tokens), mentions, pairs)
        hidden = self.hidden(torch.cat([vectors, pooled], 1))
        hidden = hidden + self.rules(rules.same_drug + 2 * rules.same_list)
        logits = self.relation_types(self.dropout(gelu(hidden))).float()
        is_class = batch.grammar.relation_classes[batch.schema_ids[firsts[:, 0]]]
        return logits.masked_fill(~is_class, -torch.inf)
