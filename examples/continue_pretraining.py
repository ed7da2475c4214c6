"""Go on training an encoder as a masked language model, on text of your own field.

    python examples/continue_pretraining.py google-bert/bert-base-cased abstracts.txt.xz \\
      --output_dir runs/bert-abstracts --max_steps 10000
    bioee train --corpus mlee --encoder runs/bert-abstracts --output_dir runs/mlee

The text has a paragraph a line. Keep evaluation documents out of it: no leak guard sees it.
Other flags are those of transformers' `TrainingArguments`.
"""

import sys
from pathlib import Path

from transformers import (
    AutoModelForMaskedLM,
    AutoTokenizer,
    DataCollatorForLanguageModeling,
    HfArgumentParser,
    Trainer,
    TrainingArguments,
)

from bioee.formats.paragraphs import read_paragraphs

BLOCK = 62  # pieces; with the two that frame them, one shape for every batch

if __name__ == "__main__":
    name, text, *flags = sys.argv[1:]
    [arguments] = HfArgumentParser(TrainingArguments).parse_args_into_dataclasses(flags)
    tokenizer = AutoTokenizer.from_pretrained(name)
    paragraphs = tokenizer(
        list(read_paragraphs(Path(text))), add_special_tokens=False, verbose=False
    ).input_ids
    pieces = [piece for paragraph in paragraphs for piece in paragraph]
    blocks = [
        {"input_ids": [tokenizer.cls_token_id, *pieces[at : at + BLOCK], tokenizer.sep_token_id]}
        for at in range(0, len(pieces), BLOCK)
    ]
    model = AutoModelForMaskedLM.from_pretrained(name)
    collator = DataCollatorForLanguageModeling(tokenizer)
    trainer = Trainer(model, arguments, collator, blocks, processing_class=tokenizer)
    trainer.train()
    trainer.save_model()
