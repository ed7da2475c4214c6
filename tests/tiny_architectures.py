"""A tiny model of every architecture, each on the invented corpus that suits it."""

from dataclasses import fields
from typing import NamedTuple

from tiny_parser import PACKAGE
from tiny_training import TINY_SIZES, train_tiny


class Setup(NamedTuple):
    architecture: str
    corpus: str
    measures: str  # the scores of a `Report` that it must master
    flags: dict


_EVENTS = "events modifications entities"
PARSED = {"parser_package": PACKAGE}
SETUPS = {
    "eegcn": Setup("eegcn", "cooking", _EVENTS, {"num_train_epochs": 25}),
    "eegcn relations": Setup("eegcn", "remedies", "relations entities", {"num_train_epochs": 24}),
    "crfattn": Setup("crfattn", "cooking", _EVENTS, {"num_train_epochs": 16}),
    "eiegat": Setup("eiegat", "cooking", "triggers entities", {"num_train_epochs": 12, **PARSED}),
    "sdpgru": Setup("sdpgru", "remedies", "relations entities", {"num_train_epochs": 12, **PARSED}),
    "agcee": Setup("agcee", "errands", _EVENTS, {"num_train_epochs": 16}),
    "eegcn with an encoder": Setup(
        "eegcn", "cooking", _EVENTS, {"num_train_epochs": 20, "encoder": "bert", "graph_layers": 0}
    ),
}
_SIZES = TINY_SIZES | {
    "entity_attention_size": 8,
    "edge_size": 8,
    "distance_size": 4,
    "sentence_size": 8,
}


def train_setup(setup, data, output_dir, **changes):
    """Train on what `write_corpora` wrote, without validation between epochs unless asked."""
    from bioee.models import ARCHITECTURES

    own = {field.name for field in fields(ARCHITECTURES[setup.architecture].config_class)}
    flags = {name: size if name in own else None for name, size in _SIZES.items()}
    flags |= {"architecture": setup.architecture, "corpus": data / setup.corpus}
    flags |= {"eval_strategy": "no", "save_strategy": "no", "treebank_epochs": 1}
    if setup.architecture == "agcee":
        flags["attention_heads"] = 2
    flags |= setup.flags | changes
    if "syntax" not in own or flags.get("graph_layers") == 0 or flags.get("parser_package"):
        flags["treebank"] = None
    if flags.get("encoder"):
        flags["encoder"] = data / flags["encoder"]
    if flags.get("init_from"):
        flags |= {"word_vectors": None, "treebank": None, "encoder": None}
    return train_tiny(data, output_dir, **flags)
