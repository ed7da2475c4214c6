"""Transformers with random weights and a few dozen pieces, saved as published ones are."""

import string

import torch
from tokenizers.pre_tokenizers import ByteLevel
from transformers import (
    BertConfig,
    BertModel,
    BertTokenizer,
    RobertaConfig,
    RobertaModel,
    RobertaTokenizer,
)

_SIZES = {
    "hidden_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 16,
    "initializer_range": 0.3,  # large enough for context to show in the states
}


def write_bert(folder, positions=32):
    """Its pieces are a few words, and single letters for the rest."""
    letters = string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "boil", "rice", "the", "##ing", "."]
    pieces += [*letters, *(f"##{letter}" for letter in letters)]
    tokenizer = BertTokenizer(_numbered(pieces), model_max_length=positions)
    config = BertConfig(vocab_size=len(pieces), max_position_embeddings=positions, **_SIZES)
    return _save(folder, BertModel, config, tokenizer)


def write_roberta(folder, positions=34, longest=32):
    """Byte-level pieces, where a word's first piece holds the space before it."""
    merges = [("Ġ", "r"), ("i", "c"), ("Ġr", "ic"), ("Ġric", "e")]
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet())]
    pieces += map("".join, merges)
    tokenizer = RobertaTokenizer(_numbered(pieces), merges, model_max_length=longest)
    config = RobertaConfig(vocab_size=len(pieces), max_position_embeddings=positions, **_SIZES)
    return _save(folder, RobertaModel, config, tokenizer)


def _numbered(pieces):
    return {piece: number for number, piece in enumerate(pieces)}


def _save(folder, model_class, config, tokenizer):
    torch.manual_seed(0)
    model_class(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
