"""Sentences of words as the tensors that a model's parts take."""

import torch

from bioee.features.collator import TokenGraphCollator
from bioee.features.table import SentenceTable, Words
from bioee.models.batch import Tokens
from bioee.text.vocabulary import Vocabulary


def tokens_of(sentences, vocabulary=None):
    words = Words.of_sentences(sentences, vocabulary or Vocabulary([], 1))
    batch = TokenGraphCollator(SentenceTable(words))(range(len(sentences)))
    mask = torch.arange(batch["input_ids"].shape[1]) < batch["lengths"][:, None]
    return Tokens(**batch, mask=mask, vectors=None, encoded=None)


def with_drugs(*texts):
    """Words and rows of (sentence, first, last, 0). A drug starts with @, and _ joins its words."""
    sentences, drugs = [], []
    for number, text in enumerate(texts):
        words = []
        for part in text.split():
            first = len(words)
            words += part.removeprefix("@").split("_")
            if part.startswith("@"):
                drugs.append([number, first, len(words) - 1, 0])
        sentences.append(words)
    return sentences, torch.tensor(drugs, dtype=torch.long).view(-1, 4)
