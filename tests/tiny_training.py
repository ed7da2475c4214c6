"""An invented corpus about cooking, and the flags that train a tiny model on it in seconds.

Its types and roles are in no real corpus, so whatever a model knows of them it has learned.
"""

import random
import re
from pathlib import Path

import numpy as np

from bioee.document import Argument, Document, Event, Mention, Trigger
from bioee.formats.standoff import write_standoff
from bioee.text.tokens import lookup_key, tokenize

COOKS = ["Ada", "Bo", "Cleo", "Dev", "Eun", "Farid"]
FOODS = ["rice", "onions", "beans", "sweet corn", "plums", "red lentils"]

# [n|words] is mention n. An event is (type, trigger, {role: mention or E-number}, flag).
_MENTION = re.compile(r"\[(\w+)\|([^\]]+)\]")
_TEMPLATES = [
    ("[c|{0}] [t|boils] [f|{1}].", [("Boil", "t", {"Agent": "c", "Item": "f"}, "")]),
    ("[c|{0}] never [t|boils] [f|{1}].", [("Boil", "t", {"Agent": "c", "Item": "f"}, "negated")]),
    (
        "Perhaps [c|{0}] [t|stirs together] [f|{1}] with [g|{2}].",
        [("Mix", "t", {"Agent": "c", "Item": "f", "Item2": "g"}, "speculated")],
    ),
    (
        "[c|{0}] [s|stops] the [t|boiling] of [f|{1}] and [g|{2}].",
        [
            ("Boil", "t", {"Item": "f"}, ""),
            ("Boil", "t", {"Item": "g"}, ""),
            ("Stop", "s", {"Agent": "c", "Action": 0}, ""),
            ("Stop", "s", {"Agent": "c", "Action": 1}, ""),
        ],
    ),
    (
        "We saw [t|overboiling] of [f|{1}] in the [p|pot].",
        [("Boil", "t", {"Item": "f", "Vessel": "p"}, ""), ("Overdo", "t", {"Action": 0}, "")],
    ),
    ("The kitchen of [c|{0}] smells like [f|{1}].", []),
    ("Nothing happened.", []),
]
_ENTITY_TYPES = {"c": "Cook", "f": "Food", "g": "Food", "p": "Pot"}  # a Pot is never given

TINY_SIZES = {
    "word_size": 32,
    "hidden_size": 48,
    "pair_size": 48,
    "span_size": 32,
    "syntax_size": 16,
    "type_size": 8,
    "edge_channels": 4,
    "character_filters": 16,
    "attention_head_size": 8,
}


def cooking_document(name, templates, draw):
    text, entities, events = "", [], []
    for template, frames in templates:
        ids, triggers = {}, {}
        pieces = _MENTION.split(template.format(draw.choice(COOKS), *draw.sample(FOODS, 2)))
        for before, key, words in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            text += before + words
            span = len(text) - len(words), len(text), words
            if key in _ENTITY_TYPES:
                ids[key] = f"T{len(entities) + 1}"
                entities.append(Mention(ids[key], _ENTITY_TYPES[key], *span, given=key != "p"))
            else:
                triggers[key] = Trigger(*span)
        text += pieces[-1] + " "
        for number, (kind, trigger, roles, flag) in enumerate(frames):
            ids[number] = f"E{len(events) + 1}"
            arguments = tuple(Argument(role, ids[key]) for role, key in roles.items())
            flags = {flag: True} if flag else {}
            events.append(Event(ids[number], kind, triggers[trigger], arguments, **flags))
    return Document(name, text, tuple(entities), tuple(events), entity_mode="given")


def cooking_documents(count, seed):
    draw = random.Random(seed)
    return [
        cooking_document(f"meal-{seed}-{n}", draw.sample(_TEMPLATES, len(_TEMPLATES)), draw)
        for n in range(count)
    ]


def write_cooking_corpus(folder):
    """A corpus folder, `cooking`, with train, dev and test, beside vectors and a treebank."""
    folder = Path(folder)
    splits = {"train": (12, 1), "dev": (4, 2), "test": (4, 3)}
    for split, (count, seed) in splits.items():
        for document in cooking_documents(count, seed):
            write_standoff(document, folder / "cooking" / split)
    text = " ".join(document.text for document in cooking_documents(12, 1))
    write_vectors(folder / "words.vec", text)
    with (folder / "chains.conllu").open("w") as file:
        for sentence in text.split(".")[:-1]:
            for number, word in enumerate(tokenize(sentence + ".")[0], 1):
                label = "next" if number > 1 else "root"
                print(number, word, *"____", number - 1, label, *"__", sep="\t", file=file)
            print(file=file)
    return folder


def write_vectors(path, text, size=24):
    words = sorted(set(map(lookup_key, tokenize(text)[0])))
    vectors = np.random.default_rng(0).normal(size=(len(words), size))
    rows = (" ".join([word, *map(str, row)]) for word, row in zip(words, vectors, strict=True))
    path.write_text("\n".join([f"{len(words)} {size}", *rows]) + "\n", encoding="utf-8")


def tiny_flags(data, output_dir, **changes):
    """Flags for `bioee train` on what `write_cooking_corpus` wrote. None removes a flag."""
    flags = {
        "corpus": data / "cooking",
        "word_vectors": data / "words.vec",
        "treebank": data / "chains.conllu",
        "treebank_epochs": 2,
        "output_dir": output_dir,
        "num_train_epochs": 2,
        "per_device_train_batch_size": 8,
        "learning_rate": 0.01,
        "dropout": 0.05,
        "disable_tqdm": True,
        **TINY_SIZES,
        **changes,
    }
    return [
        str(word)
        for name, value in flags.items()
        if value is not None
        for word in (f"--{name}", *(value if isinstance(value, list) else [value]))
    ]


def train_tiny(data, output_dir, **changes):
    from bioee.training.command_line import parse_arguments
    from bioee.training.run import train

    return train(parse_arguments(tiny_flags(data, output_dir, **changes)))
