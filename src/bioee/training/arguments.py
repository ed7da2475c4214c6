"""The flags of `bioee train` and `examples/train_event.py`."""

import argparse
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, make_dataclass
from pathlib import Path
from typing import Any

import torch
import yaml
from transformers import HfArgumentParser, TrainingArguments

from bioee.errors import BioeeError, InputError
from bioee.formats.files import read_text
from bioee.models import ARCHITECTURES, BioeeConfig

_RUN_CONTROL = ("--hub_token", "--resume_from_checkpoint", "--overwrite_output_dir")


def _flag(description: str, **default: Any) -> Any:
    return field(metadata={"help": description}, **default)


@dataclass
class DataArguments:
    corpus: str | None = _flag("A named corpus, or a brat or standoff folder.", default=None)
    extra_corpus: list[str] = _flag("More corpora, each its own schema.", default_factory=list)
    corpus_repeats: int = _flag("How often an epoch reads --corpus beside them.", default=1)
    data_dir: str | None = _flag("Where the archives are, in place of a download.", default=None)
    hold_out: float | None = _flag(
        "Choose epoch and thresholds on this share of train, leaving validation unseen.",
        default=None,
    )
    final_fit: bool = _flag("Train once more, with the documents chosen on.", default=False)
    word_vectors: str | None = _flag("A .vec or .bin file; else the bundled vectors.", default=None)
    init_from: str | None = _flag("A checkpoint to fine-tune, whatever its types.", default=None)
    parser_package: str | None = _flag(
        "A stanza package. It parses for the model or, with --syntax builtin, teaches it.",
        default=None,
    )
    treebank: str | None = _flag("CoNLL-U files that teach builtin syntax.", default=None)
    treebank_epochs: int = _flag("Passes over the treebank.", default=6)


@dataclass
class BioeeTrainingArguments(TrainingArguments):
    """`TrainingArguments` with defaults that suit small networks on small corpora."""

    output_dir: str | None = _flag("Where checkpoints and the model go.", default=None)
    overwrite_output_dir: bool = _flag("Replace an earlier run there.", default=False)
    num_train_epochs: float = _flag("By default, 20 to 150 by the corpus's size.", default=0)
    adadelta: bool = _flag("The papers' optimiser, in place of AdamW.", default=False)
    averaging: float = _flag("The share of past steps whose weights are averaged.", default=0.25)
    per_device_train_batch_size: int = 16
    learning_rate: float = 2e-3
    warmup_steps: float = 0.05
    weight_decay: float = 0.05
    adam_beta2: float = 0.98
    max_grad_norm: float = 5.0
    eval_strategy: str = "epoch"
    save_strategy: str = "epoch"
    logging_strategy: str = "epoch"
    save_total_limit: int | None = 2
    load_best_model_at_end: bool = True
    metric_for_best_model: str | None = "f1"
    remove_unused_columns: bool = False
    ddp_broadcast_buffers: bool | None = False  # the only buffer is the frozen word vectors

    def __post_init__(self) -> None:
        # Without use_cpu, accelerate refuses bf16 and runs several CPU processes as one.
        self.use_cpu = self.use_cpu or not torch.accelerator.is_available()
        if self.fp16 and self.use_cpu:
            raise BioeeError("--fp16 needs a GPU; on a CPU use --bf16")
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


def parse_arguments(argv: Sequence[str]) -> Run:
    """Flags override the recipe, a YAML file with the same names."""
    first = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    first.add_argument("--architecture", choices=ARCHITECTURES, help="By default, eegcn.")
    first.add_argument("--recipe", help="A YAML file of flags and their values.")
    early, _ = first.parse_known_args(argv)
    recipe = _read_recipe(early.recipe) if early.recipe else []
    architecture = first.parse_known_args([*recipe, *argv])[0].architecture or "eegcn"

    options = _model_options(ARCHITECTURES[architecture].config_class)
    parser = HfArgumentParser(
        [DataArguments, options, BioeeTrainingArguments],
        prog="bioee train",
        usage="%(prog)s --corpus NAME_OR_FOLDER --output_dir OUT [flags]",
        parents=[first],
        allow_abbrev=False,
    )
    known = parser.parse_args([*recipe, *argv])
    if not known.corpus or not known.output_dir:
        parser.error("--corpus and --output_dir are required")
    try:
        data, model, training, _ = parser.parse_args_into_dataclasses([*recipe, *argv])
    except ValueError as error:
        raise BioeeError(str(error)) from error
    chosen = {name: value for name, value in vars(model).items() if value is not None}
    return Run(architecture, data, training, chosen, _publishable([*recipe, *argv]))


def _model_options(config_class: type[BioeeConfig]) -> type:
    """The architecture's own fields as flags, each None unless it is set."""
    inherited = {shared.name for shared in fields(BioeeConfig)}
    return make_dataclass(
        "ModelOptions",
        [
            (own.name, own.type | None, _flag(f"Unless set, {own.default}.", default=None))  # type: ignore[operator]
            for own in fields(config_class)
            if own.name not in inherited
        ],
    )


def _read_recipe(path: str) -> list[str]:
    try:
        recipe = yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        raise InputError(f"not YAML: {error}", path) from error
    if not isinstance(recipe, dict):
        raise InputError("a recipe maps the names of flags to their values", path)
    return [
        str(word)
        for name, value in recipe.items()
        for word in (f"--{name}", *(value if isinstance(value, list) else [value]))
    ]


def _publishable(argv: Sequence[str]) -> str:
    words, flag = ["bioee", "train"], ""
    for argument in argv:
        for word in argument.split("=", 1) if argument.startswith("--") else [argument]:
            flag = "--" + word[2:].replace("-", "_") if word.startswith("--") else flag
            if flag not in (*_RUN_CONTROL, "--recipe"):
                is_path = Path(word).is_absolute() or word.startswith((".", "~"))
                words.append((Path(word).name or word) if is_path else word)
    return shlex.join(words)
