"""The flags of `bioee train` and `examples/train_event.py`."""

import argparse
import json
import shlex
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import Field, field, fields, make_dataclass
from pathlib import Path
from typing import Any, get_type_hints

import yaml
from transformers import HfArgumentParser, TrainingArguments

from bioee.errors import BioeeError, InputError
from bioee.formats.files import read_text
from bioee.models import ARCHITECTURES, BioeeConfig
from bioee.training.arguments import BioeeTrainingArguments, DataArguments, Run

_RUN_CONTROL = ("--hub_token", "--resume_from_checkpoint", "--overwrite_output_dir", "--recipe")
_PATHS = (
    "--corpus",
    "--extra_corpus",
    "--data_dir",
    "--treebank",
    "--unlabelled_text",
    "--output_dir",
)
# Each takes a path, or a name on the Hub.
_MODELS = ("--init_from", "--teachers", "--encoder", "--word_vectors")
# AdaDelta's rate is a mere factor and its decay a plain L2 term: with AdamW's it would not learn.
_ADADELTA_DEFAULTS = {"learning_rate": 1.0, "encoder_learning_rate": 0.02, "weight_decay": 1e-5}
_COMMON = ("seed", "max_steps", "bf16", "push_to_hub", "hub_model_id")
_DESCRIPTION = (
    "Train a model on a named corpus or on your own folder. The same command again resumes an "
    "interrupted run. For example: bioee train --corpus mlee --output_dir runs/mlee"
)


def parse_arguments(argv: Sequence[str]) -> Run:
    """Flags override the recipe, a YAML file with the same names."""
    first = argparse.ArgumentParser(prog="bioee train", add_help=False, allow_abbrev=False)
    first.add_argument(
        "--architecture", choices=ARCHITECTURES, default="eegcn", help="The network to train."
    )
    first.add_argument("--recipe", help="A YAML file of flags and their values.")
    if recipe := first.parse_known_args(argv)[0].recipe:
        argv = [*_read_recipe(recipe), *argv]
    architecture = first.parse_known_args(argv)[0].architecture

    config_class = ARCHITECTURES[architecture].config_class
    options = _model_options(config_class)
    main, other = _training_flags()
    groups = [
        _group("data", _typed(DataArguments)),
        _group("training", main),
        _group(architecture, options),
        _group("the rest of transformers' TrainingArguments", other),
    ]
    parser = HfArgumentParser(
        groups,
        prog="bioee train",
        usage="%(prog)s --corpus NAME_OR_FOLDER --output_dir OUT [flags]",
        description=_DESCRIPTION,
        parents=[first],
        allow_abbrev=False,
    )
    parser.set_defaults(**config_class.training_defaults)
    if parser.parse_args(argv).adadelta:
        parser.set_defaults(**_ADADELTA_DEFAULTS)
    values = vars(parser.parse_args(argv))
    if not values["corpus"] or not values["output_dir"]:
        parser.error("--corpus and --output_dir are required")
    data = DataArguments(**{flag.name: values[flag.name] for flag in fields(DataArguments)})
    try:
        training = BioeeTrainingArguments(**{flag.name: values[flag.name] for flag in main + other})
    except ValueError as error:
        raise BioeeError(str(error)) from error
    chosen = {flag.name: values[flag.name] for flag in options if values[flag.name] is not None}
    words = [(flag, word) for flag, word in _by_flag(argv) if flag not in _RUN_CONTROL]
    command = shlex.join(["bioee", "train", *(_without_folder(*word) for word in words)])
    return Run(architecture, data, training, chosen, command, [word for _, word in words])


def model_fields(config_class: type[BioeeConfig]) -> list[Field]:
    """The architecture's own settings, as against those that training fills in."""
    inherited = {shared.name for shared in fields(BioeeConfig)}
    return [own for own in fields(config_class) if own.name not in inherited]


def _model_options(config_class: type[BioeeConfig]) -> list[Field]:
    """Each is None unless it is set, so that `--init_from` can supply the others."""
    options = []
    for own in model_fields(config_class):
        option: Any = field(default=None, metadata={"help": f"Unless set, {own.default}."})
        option.name, option.type = own.name, own.type | None  # type: ignore[operator]
        options.append(option)
    return options


def _training_flags() -> tuple[list[Field], list[Field]]:
    """Those that have a default of ours or are often used, and the others."""
    flags = {flag.name: flag for flag in _typed(BioeeTrainingArguments)}
    for stock in fields(TrainingArguments):
        if stock.name in flags:  # a new default must not cost a flag its help
            flags[stock.name].metadata = flags[stock.name].metadata or stock.metadata
    main = [flags.pop(name) for name in (*BioeeTrainingArguments.__annotations__, *_COMMON)]
    return main, list(flags.values())


def _typed(settings: type) -> list[Field]:
    hints, flags = get_type_hints(settings), [copy(flag) for flag in fields(settings) if flag.init]
    for flag in flags:
        flag.type = hints[flag.name]
    return flags


def _group(title: str, flags: list[Field]) -> Any:
    """A dataclass whose fields `HfArgumentParser` lists under a heading."""
    members = [(flag.name, flag.type, flag) for flag in flags]
    return make_dataclass("Flags", members, namespace={"_argument_group_name": title})


def _read_recipe(path: str) -> list[str]:
    try:  # every value stays a string, or `eval_strategy: no` would become False
        recipe = yaml.load(read_text(path), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise InputError(f"not YAML: {' '.join(str(error).split())}", path) from error
    if not isinstance(recipe, dict):
        raise InputError("a recipe maps the names of flags to their values", path)
    return [
        word if isinstance(word, str) else json.dumps(word)
        for name, value in recipe.items()
        for word in (f"--{name}", *(value if isinstance(value, list) else [value]))
    ]


def _by_flag(argv: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each word, with the flag that it is or belongs to."""
    flag = ""
    for argument in argv:
        for word in argument.split("=", 1) if argument.startswith("--") else [argument]:
            flag = "--" + word[2:].replace("-", "_") if word.startswith("--") else flag
            yield flag, word


def _without_folder(flag: str, word: str) -> str:
    if flag in _PATHS or word.startswith(("/", "~", "./", "../")):
        return Path(word).name or word
    return public_name(word) if flag in _MODELS else word


def public_name(model: str) -> str:
    """A name on the Hub as it is; a file or folder without the folders above it."""
    return Path(model).resolve().name if Path(model).exists() else model
