"""Invented corpora beside the cooking one: remedies that interact, and errands in Chinese."""

import random
import re
from pathlib import Path

from tiny_training import cooking_documents, write_cooking_corpus, write_vectors

from bioee.document import Argument, Document, Event, Mention, Relation, Trigger
from bioee.formats.standoff import write_standoff

_MENTION = re.compile(r"\[(\w+)\|([^\]]+)\]")  # [n|words] is mention n

REMEDIES = ["Zorbal", "Quenix", "Velmo root", "Tarnip", "Oskel", "Blue fenwort"]
# A relation is (type, head, tail). In the second template the head comes last.
_REMEDY_TEMPLATES = [
    ("[a|{0}] boosts [b|{1}].", [("boost", "a", "b")]),
    ("[a|{0}] is dulled by [b|{1}].", [("dull", "b", "a")]),
    ("[a|{0}] dulls [b|{1}] (at 2.5 drops) but spares [c|{2}].", [("dull", "a", "b")]),
    ("[a|{0}] boosts [b|{1}], [c|{2}] and [d|{3}].", [("boost", "a", tail) for tail in "bcd"]),
    ("Shelve 2 jars of [a|{0}] near [b|{1}].", []),
    ("Nothing happened.", []),
]

_ELEMENTS = {
    "T": ("Time", ["昨天", "今天早上", "3月12日"]),
    "P": ("Participant", ["小猫", "老爷爷", "邻居"]),
    "L": ("Location", ["厨房", "河边", "小院子"]),
    "O": ("Object", ["白菜", "红薯", "西瓜皮"]),
}
# An event is (type, trigger, elements, flag). A mention's key begins with its element's letter.
_ERRAND_TEMPLATES = [
    ("[T|{T[0]}]，[P|{P[0]}]在[L|{L[0]}][v|煮]了[O|{O[0]}]。", [("Cook", "v", "T P L O", "")]),
    ("[P|{P[0]}]没有[v|煮][O|{O[0]}]。", [("Cook", "v", "P O", "negated")]),
    (  # the time is nearer to the first trigger, and belongs to the second
        "[P|{P[0]}][v|买]菜，[T|{T[0]}][P2|{P[1]}]在[L|{L[0]}][w|清洗][O|{O[0]}]。",
        [("Buy", "v", "P", ""), ("Wash", "w", "T P2 L O", "")],
    ),
    ("风很大。", []),
]


def _marked(before, sentence):
    """The text with the sentence added, and (start, end, words) for each of its mentions."""
    pieces, text, spans = _MENTION.split(sentence), before, {}
    for gap, key, words in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        text += gap + words
        spans[key] = len(text) - len(words), len(text), words
    return text + pieces[-1], spans


def remedy_documents(count, seed):
    draw, documents = random.Random(seed), []
    for number in range(count):
        text, entities, relations = "", [], []
        for template, links in draw.sample(_REMEDY_TEMPLATES, len(_REMEDY_TEMPLATES)):
            text, spans = _marked(text, template.format(*draw.sample(REMEDIES, 4)) + " ")
            ids = {key: f"T{n}" for n, key in enumerate(spans, len(entities) + 1)}
            entities += [Mention(ids[key], "Remedy", *span) for key, span in spans.items()]
            for kind, head, tail in links:
                relations.append(Relation(f"R{len(relations) + 1}", kind, ids[head], ids[tail]))
        parts = tuple(entities), (), tuple(relations)
        documents.append(Document(f"shelf-{seed}-{number}", text, *parts, entity_mode="given"))
    return documents


def errand_documents(count, seed):
    draw, documents = random.Random(seed), []
    for number in range(count):
        text, entities, events = "", [], []
        for template, frames in draw.sample(_ERRAND_TEMPLATES, len(_ERRAND_TEMPLATES)):
            fillers = {key: draw.sample(words, 2) for key, (_, words) in _ELEMENTS.items()}
            text, spans = _marked(text, template.format(**fillers))
            for kind, trigger, keys, flag in frames:
                arguments = []
                for key in keys.split():
                    element, name = _ELEMENTS[key[0]][0], f"T{len(entities) + 1}"
                    entities.append(Mention(name, element, *spans[key], given=False))
                    arguments.append(Argument(element, name))
                parts = kind, Trigger(*spans[trigger]), tuple(arguments)
                events.append(Event(f"E{len(events) + 1}", *parts, negated=flag == "negated"))
        documents.append(Document(f"errand-{seed}-{number}", text, tuple(entities), tuple(events)))
    return documents


DOCUMENTS = {
    "cooking": cooking_documents,
    "remedies": remedy_documents,
    "errands": errand_documents,
}


def write_corpus(folder, train, validation):
    for split, documents in {"train": train, "dev": validation}.items():
        for document in documents:
            write_standoff(document, folder / split)
    return folder


def write_corpora(folder):
    """All three corpora, each in a folder of its name, and vectors for all their words."""
    folder = write_cooking_corpus(Path(folder))
    for name in ("remedies", "errands"):
        write_corpus(folder / name, DOCUMENTS[name](12, 1), DOCUMENTS[name](3, 2))
    texts = [document.text for make in DOCUMENTS.values() for document in make(12, 1)]
    write_vectors(folder / "words.vec", " ".join(texts))
    return folder
