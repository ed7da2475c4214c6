"""`SdpgruModel`: a network that runs once for each pair of drugs."""

import torch
from torch import Tensor, nn

from bioee.decoding.nesting import SCORE_SLACK
from bioee.decoding.output import EventOutput
from bioee.decoding.relations import EntityPairs, entity_pairs, gold_classes, likeliest_relations
from bioee.layers.attention import SelfAttention
from bioee.layers.indexing import distance_buckets, in_chunks
from bioee.layers.linear import RareClassifier
from bioee.layers.pooling import AttentionPooling
from bioee.layers.recurrent import GRU, BiRNN, SharedDropout
from bioee.models.base import BioeeModel
from bioee.models.batch import Batch, Gold, Request
from bioee.models.drug_pairs import PairRules, Spelling
from bioee.models.entities import EntityRecogniser
from bioee.models.reader import Reader
from bioee.models.sdpgru.configuration import SdpgruConfig
from bioee.models.sdpgru.instances import Instances, Sequences, Stands
from bioee.models.triggers import weighted_cross_entropy
from bioee.tasks import INTERACTION_TASK

_DISTANCE_BUCKETS = 12
_MOST_TOKENS = 16_384  # pairs times tokens at once


class SequenceEncoder(nn.Module):
    """Words and their distances from both drugs, through a BiGRU and attention, to `[P, d]`."""

    def __init__(self, config: SdpgruConfig, attention_heads: int) -> None:
        super().__init__()
        size = config.hidden_size
        self.stand_ins = nn.Embedding(len(Stands), config.word_size)
        self.distances = nn.ModuleList(
            nn.Embedding(2 * _DISTANCE_BUCKETS + 1, config.distance_size) for _ in range(2)
        )
        self.gru = BiRNN(config.word_size + 2 * config.distance_size, size, GRU)
        self.attention = None
        if attention_heads:
            self.attention = SelfAttention(size, attention_heads, config.attention_head_size)
        self.pooling = AttentionPooling(size)
        self.dropout = SharedDropout(config.dropout)

    def forward(self, words: Tensor, sentences: Tensor, sequences: Sequences) -> Tensor:
        tokens, stands, lengths = sequences
        mask = sequences._replace(lengths=lengths.clamp(min=1)).mask  # an empty one is zeroed below
        places = sentences[:, None] * words.shape[1] + tokens
        own = words.flatten(0, 1).index_select(0, places.flatten()).unflatten(0, places.shape)
        parts = [self.dropout(torch.where(stands[..., None] > 0, self.stand_ins(stands), own))]
        steps = torch.arange(tokens.shape[1], device=tokens.device)
        for drug, embedding in zip((Stands.DRUG1, Stands.DRUG2), self.distances, strict=True):
            offsets = steps - (stands == drug).byte().argmax(1, keepdim=True)
            parts.append(embedding(distance_buckets(offsets, _DISTANCE_BUCKETS)))
        states = self.gru(torch.cat(parts, -1), lengths)
        if self.attention:
            states = states + self.attention(self.dropout(states), mask)
        return self.pooling(states, mask) * (lengths > 0)[:, None]


class SdpgruModel(BioeeModel):
    """A BiGRU over the blinded sentence, one over the dependency path, and a third over the two."""

    config: SdpgruConfig
    config_class = SdpgruConfig
    tasks = (INTERACTION_TASK,)

    def __init__(self, config: SdpgruConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.reader = Reader(config)
        self.entities = EntityRecogniser(config, self.labels)
        self.sentence = self.path = None
        if config.use_sentence:
            self.sentence = SequenceEncoder(config, config.attention_heads)
        if config.use_path:
            self.path = SequenceEncoder(config, attention_heads=0)
        self.top = BiRNN(size, size, GRU)
        self.dropout = nn.Dropout(config.dropout)
        views = config.use_sentence + config.use_path
        self.relation_types = RareClassifier(views * size, 1 + len(self.labels.relation_ids))
        self.post_init()

    def predict(self, batch: Batch, request: Request) -> EventOutput:
        reading = self.reader(batch.tokens)
        drugs = self.entities(reading.states, batch, request)
        pairs, logits = self._classify(batch, reading.words, drugs.rows)
        rows, scores = likeliest_relations(drugs, pairs, logits, request.min_score - SCORE_SLACK)
        return EventOutput(
            mentions=drugs.rows, mention_scores=drugs.scores, relations=rows, relation_scores=scores
        )

    def batch_loss(self, batch: Batch, gold: Gold) -> Tensor:
        reading = self.reader(batch.tokens)
        pairs, logits = self._classify(batch, reading.words, gold.mentions)
        classes = gold_classes(pairs, gold.relations)
        loss = weighted_cross_entropy(logits, classes, self.config.null_class_weight)
        return loss + self.entities.loss(reading.states, batch, gold)

    def _classify(self, batch: Batch, words: Tensor, drugs: Tensor) -> tuple[EntityPairs, Tensor]:
        """The pairs that pass the rules, and their logits."""
        spelling, mask = Spelling.of(batch.tokens), batch.tokens.mask
        pairs = entity_pairs(drugs, batch.schema_ids, batch.grammar)
        if self.config.filter_pairs:
            rules = PairRules.of(spelling, drugs, pairs)
            pairs = pairs.where(~(rules.same_drug | rules.same_list))
        instances = Instances(spelling, mask, drugs, batch.tree.heads if batch.tree else None)
        views = [(self.sentence, instances.sentences), (self.path, instances.paths)]

        def classify(firsts: Tensor, seconds: Tensor) -> Tensor:
            rows = firsts[:, 0]
            vectors = [
                encoder(words, rows, cut(firsts, seconds)) for encoder, cut in views if encoder
            ]
            stacked = self.dropout(torch.stack(vectors, 1))
            fused = stacked + self.top(stacked, torch.full_like(rows, len(vectors)))
            logits = self.relation_types(fused.flatten(1)).float()
            is_class = batch.grammar.relation_classes[batch.schema_ids[rows]]
            return logits.masked_fill(~is_class, -torch.inf)

        chunk = _MOST_TOKENS // mask.shape[1]
        return pairs, in_chunks(classify, chunk, drugs[pairs.firsts], drugs[pairs.seconds])
