"""The best that any model could do: gold labels put through features and decoding."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch.nn import functional

from bioee.decoding.documents import decode_documents
from bioee.decoding.frames import (
    candidate_frames,
    candidate_pairs,
    choose_links,
    gold_frames,
    gold_roles,
)
from bioee.decoding.grammar import Grammar
from bioee.decoding.mentions import Mentions, decode_triggers
from bioee.decoding.output import EventOutput
from bioee.decoding.thresholds import Thresholds
from bioee.document import Document
from bioee.features.annotation import align
from bioee.features.collator import TokenGraphCollator, batches_by_length
from bioee.features.labels import IGNORED, UNKNOWN, Labels
from bioee.features.processor import TokenGraphProcessor
from bioee.features.table import Targets
from bioee.layers.indexing import pair_up, span_keys
from bioee.text.vocabulary import Vocabulary

NO_VOCABULARY = Vocabulary([], buckets=1)

_BATCH_TOKENS = 4096


def decode_gold(documents: Sequence[Document], labels: Labels) -> list[Document]:
    """What a model with these labels would return if each of its decisions were right."""
    prepared = TokenGraphProcessor(NO_VOCABULARY, labels).prepare(documents, entities="given")
    table, grammar = prepared.table, Grammar.of(labels)
    cuts = zip(documents, prepared.segmentations, strict=True)
    aligned = [sentence for document, cut in cuts for sentence in align(document, cut)[0]]
    annotated = replace(table, targets=Targets.of(aligned, table.lengths, labels))
    outputs = []
    for numbers in batches_by_length(table.lengths, _BATCH_TOKENS):
        given = TokenGraphCollator(table)(numbers)["mentions"]
        outputs.append((numbers, _perfect(TokenGraphCollator(annotated)(numbers), given, grammar)))
    return decode_documents(prepared, outputs, labels, Thresholds())


def _perfect(batch: dict[str, torch.Tensor], given: torch.Tensor, grammar: Grammar) -> EventOutput:
    gold, tags, schema_ids = batch["mentions"], batch["trigger_tags"], batch["schema_ids"]
    is_entity = (gold[:, 3] != UNKNOWN) & (gold[:, 3] < grammar.first_event_type)
    found = gold[is_entity & ~torch.isin(_keys(gold), _keys(given))]
    tag_probabilities = functional.one_hot(tags.clamp(min=0), len(grammar.tag_begins)).float()
    triggers = decode_triggers(tag_probabilities, tags != IGNORED, grammar, 0.5)
    mentions = Mentions.certain(torch.cat([given.clamp(min=0), found])).followed_by(triggers)

    # Gold mentions that were not decoded get a number that no mention has.
    position = torch.full_like(gold[:, 0], len(mentions.rows))
    annotated, decoded = pair_up(_keys(gold), _keys(mentions.rows))
    position[annotated] = decoded
    events, arguments = batch["events"], batch["arguments"]
    events[:, 0], arguments[:, 1] = position[events[:, 0]], position[arguments[:, 1]]

    pairs = candidate_pairs(mentions.rows, schema_ids, grammar)
    roles = functional.one_hot(gold_roles(pairs, events, arguments), grammar.roles.shape[-1])
    links = choose_links(pairs, roles.float(), 0.5)
    frames = candidate_frames(mentions.rows, links, schema_ids, grammar)
    return EventOutput.of(mentions, links, frames, gold_frames(frames, links, events, arguments))


def _keys(mentions: torch.Tensor) -> torch.Tensor:
    return span_keys(mentions) * 4096 + mentions[:, 3]
