"""The settings of a training run, and their defaults."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from transformers import TrainingArguments

from bioee.errors import BioeeError

METRICS = ("f1", "precision", "recall", "trigger_f1")


def _flag(description: str, **default: Any) -> Any:
    return field(metadata={"help": description}, **default)


@dataclass
class DataArguments:
    corpus: str | None = _flag("A named corpus, or a brat or standoff folder.", default=None)
    extra_corpus: list[str] = field(
        default_factory=list, metadata={"help": "More corpora, by default each its own schema."}
    )
    merge_corpora: bool = _flag("Map the extra corpora's types to --corpus's.", default=False)
    ignore_types: list[str] = field(
        default_factory=list, metadata={"help": "Entity, event or relation types not to learn."}
    )
    corpus_repeats: int = _flag("How often an epoch reads --corpus beside them.", default=1)
    negation_share: float = _flag("Add this share of copies reworded for negation.", default=0.0)
    teachers: list[str] = field(
        default_factory=list, metadata={"help": "Checkpoints that label more sentences, by vote."}
    )
    unlabelled_text: list[str] = field(
        default_factory=list, metadata={"help": "Files for the teachers to label."}
    )
    taught_sentences: int = _flag("How many they label for each schema.", default=20_000)
    gold_repeats: int = _flag("How often an epoch reads the corpora beside those.", default=1)
    data_dir: str | None = _flag("Where the archives are, in place of a download.", default=None)
    hold_out: float | None = _flag(
        "Choose epoch and thresholds on this share of train, leaving validation unseen.",
        default=None,
    )
    final_fit: bool = _flag("Train once more, with the documents chosen on.", default=False)
    word_vectors: str | None = _flag(
        "A .vec or .bin file, or an encoder, for its input embeddings; else bundled vectors.",
        default=None,
    )
    vector_words: int | None = _flag("How many words to keep; 40,000 of a file.", default=None)
    vector_subwords: int | None = _flag("The rows that make up other words; 25,000.", default=None)
    encoder: str | None = _flag("A pretrained transformer, by name or folder.", default=None)
    encoder_layers: int | None = _flag("Keep only so many of its lowest layers.", default=None)
    encoder_gain: float = _flag("Scales its states, lest they drown the vectors.", default=0.2)
    init_from: str | None = _flag("A checkpoint to fine-tune, whatever its types.", default=None)
    parser_package: str | None = _flag(
        "A stanza package. It parses for the model or, with --syntax builtin, teaches it.",
        default=None,
    )
    treebank: str | None = _flag("CoNLL-U files that teach builtin syntax.", default=None)
    treebank_epochs: int = _flag("Passes over the treebank.", default=6)

    def __post_init__(self) -> None:
        if self.init_from and self.word_vectors:
            raise BioeeError("--init_from brings the vectors its weights fit; drop --word_vectors")
        if self.unlabelled_text and not self.teachers:
            raise BioeeError("--unlabelled_text needs --teachers to label it")
        if self.treebank and self.parser_package:
            raise BioeeError("trees come from --treebank or from --parser_package, not from both")
        for name, value in vars(self).items():
            if type(value) is int and value < 1:
                raise BioeeError(f"--{name} must be at least 1")


@dataclass
class BioeeTrainingArguments(TrainingArguments):
    """`TrainingArguments` with defaults that suit small networks on small corpora."""

    output_dir: str | None = _flag("Where checkpoints and the model go.", default=None)
    overwrite_output_dir: bool = _flag("Replace an earlier run there.", default=False)
    num_train_epochs: float = _flag("By default, 20 to 150 by the corpus's size.", default=0)
    do_predict: bool = _flag("Score the test split too, for the model card.", default=False)
    adadelta: bool = _flag("The papers' optimiser, in place of AdamW.", default=False)
    encoder_learning_rate: float = _flag("The rate for --encoder; 0 freezes it.", default=5e-5)
    averaging: float = _flag("The share of past steps whose weights are averaged.", default=0.25)
    resume_from_checkpoint: str | None = _flag("A checkpoint's folder, or last.", default=None)
    per_device_train_batch_size: int = 16
    learning_rate: float = 3e-3
    lr_scheduler_type: str = "constant_with_warmup"  # averaging takes the place of decay
    warmup_steps: float = 0.05
    weight_decay: float = 0.2
    adam_beta2: float = 0.98
    max_grad_norm: float = 5.0
    eval_strategy: str = "epoch"
    save_strategy: str = "epoch"
    logging_strategy: str = "epoch"
    save_total_limit: int | None = 2
    load_best_model_at_end: bool = True
    metric_for_best_model: str | None = _flag(f"One of {', '.join(METRICS)}.", default="f1")
    remove_unused_columns: bool = False
    ddp_broadcast_buffers: bool | None = False  # the only buffers are frozen vectors

    def __post_init__(self) -> None:
        # Without use_cpu, accelerate refuses bf16 and runs several CPU processes as one.
        self.use_cpu = self.use_cpu or not torch.accelerator.is_available()
        if self.fp16 and self.use_cpu:
            raise BioeeError("--fp16 needs a GPU; on a CPU use --bf16")
        if (self.metric_for_best_model or "").removeprefix("eval_") not in METRICS:
            raise BioeeError(f"--metric_for_best_model must be one of {', '.join(METRICS)}")
        if self.save_strategy == "no" or self.save_strategy not in (self.eval_strategy, "best"):
            self.load_best_model_at_end = False
        super().__post_init__()


@dataclass(frozen=True)
class Run:
    architecture: str
    data: DataArguments
    training: BioeeTrainingArguments
    model_options: dict[str, Any]  # the configuration fields that were set
    command: str  # fit to publish: it has no token and no folder of the user's
    flags: list[str]  # as they were given, less those that only start or resume a run

    @property
    def folder(self) -> Path:
        return Path(self.training.output_dir or ".")
