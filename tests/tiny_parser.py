"""A stand-in for stanza's pipelines, under the package name `standin`."""

import re
from types import SimpleNamespace

from bioee.text.parsing import StanzaParser

PACKAGE = "standin"


class StandInPipeline:
    """The second word is the root, and each other word hangs from its neighbour towards that."""

    def __init__(self):
        self.processors = {}

    def __call__(self, sentences):
        return SimpleNamespace(sentences=[SimpleNamespace(words=_tree(s)) for s in sentences])

    def bulk_process(self, texts):
        """A few Chinese words have two characters; any other character is a word."""
        found = (re.finditer("厨房|白菜|清洗|昨天|小猫|.", text) for text in texts)
        tokens = ([SimpleNamespace(start_char=word.start()) for word in words] for words in found)
        return [SimpleNamespace(iter_tokens=words.__iter__) for words in tokens]


def _tree(words):
    root = min(2, len(words))
    return [
        SimpleNamespace(
            head=0 if number == root else number + (1 if number < root else -1),
            deprel="root" if number == root else "before" if number < root else "after",
            upos="NOUN" if word.isalnum() else "PUNCT",
        )
        for number, word in enumerate(words, 1)
    ]


def install(patch):
    """Every other package still goes to stanza."""
    load = StanzaParser._load

    def load_or_stand_in(parser, *args, **options):
        return StandInPipeline() if parser.package == PACKAGE else load(parser, *args, **options)

    patch.setattr(StanzaParser, "_load", load_or_stand_in)
