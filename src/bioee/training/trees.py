"""Where the dependency trees of training sentences come from."""

from collections.abc import Sequence

import torch

from bioee.features.collator import TokenGraphCollator, batches_by_length
from bioee.features.table import SentenceTable, Words
from bioee.models import BioeeModel
from bioee.text.parsing import Parse

_BATCH_TOKENS = 4096


@torch.inference_mode()
def parse_with(model: BioeeModel, sentences: Sequence[Sequence[str]]) -> list[Parse]:
    """The trees that a model with builtin syntax gives these sentences."""
    model.eval()
    table = SentenceTable(Words.of_sentences(sentences, model.processor.vocabulary))
    names = ["dep", *model.labels.dependency_labels]
    parses = {}
    for numbers in batches_by_length(table.lengths, _BATCH_TOKENS):
        batch = TokenGraphCollator(table)(numbers)
        output = model(**{name: tensor.to(model.device) for name, tensor in batch.items()})
        rows = zip(numbers, output.heads.tolist(), output.dependency_labels.tolist(), strict=True)
        for number, heads, labels in rows:
            length = len(sentences[number])
            parses[number] = Parse(heads[:length], [names[label] for label in labels[:length]])
    return [parses[number] for number in range(len(sentences))]
