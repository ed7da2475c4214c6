"""Tokens with character offsets, and the normal forms under which words are looked up."""

import re
import unicodedata
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Offsets = NDArray[np.int64]

SOFT_HYPHEN = "\u00ad"
_IDEOGRAPHS = r"\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_IDEOGRAPH = re.compile(rf"(?=\w)[{_IDEOGRAPHS}]")
_LETTER = rf"[^\W_{_IDEOGRAPHS}]"  # each ideograph stands alone
_MARK = r"[\u00ad\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f]"
_VISIBLE = r"[^\s\u00ad\u200b-\u200f\u2060\ufeff]"
# Every punctuation mark is a token: mentions start and end inside "VEGF-induced" and "p50/p65".
_TOKEN = re.compile(rf"({_LETTER}+(?:{_MARK}+{_LETTER}*|\.(?<=\d\.)\d+)*|{_VISIBLE}{_MARK}*)")
_HYPHEN_AT_LINE_END = re.compile(r"[-\u2010\u00ad][ \t]*(?:\r\n|[\r\n])[ \t]*(?=([^\W\d_]+))")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_LONGEST_BROKEN_WORD = 40
_NUMBER = re.compile(r"\d+\.\d[\d.]*|\d{3,}")

# The annotated corpora are ASCII ("NF-kappaB"), while today's articles are not ("NF-κB").
_GREEK = "αβγδεζηθικλμνξοπρστυφχψω"
_PLAIN_SPELLING = str.maketrans(
    {letter: unicodedata.name(letter).split()[-1].lower() for letter in _GREEK}
    | {letter.upper(): unicodedata.name(letter).split()[-1].title() for letter in _GREEK}
    | {"λ": "lambda", "Λ": "Lambda"}  # Unicode's name is "lamda"
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("“”", '"')
)


def tokenize(text: str) -> tuple[list[str], Offsets, Offsets]:
    """The tokens of `text`, their starts and their ends.

    >>> tokenize("VEGF-induced p50/p65")[0]
    ['VEGF', '-', 'induced', 'p50', '/', 'p65']
    """
    gaps_and_tokens = _TOKEN.split(text)
    ends = np.fromiter(map(len, gaps_and_tokens), np.int64, len(gaps_and_tokens)).cumsum()
    return gaps_and_tokens[1::2], ends[:-1:2], ends[1::2]


def join_broken_words(text: str, word_ranks: Mapping[str, int]) -> str:
    """Replace a line-end hyphen inside a word with soft hyphens, keeping every offset.

    The hyphen is a typesetter's where the whole word is more common than one of its halves:
    "angio-genesis" is one word, "VEGF-induced" is two.
    """

    def rank(word: str) -> int:
        return word_ranks.get(lookup_key(word), len(word_ranks))

    def join(hyphen: re.Match[str]) -> str:
        start, after = hyphen.start(), hyphen[1]
        before = _LAST_WORD.search(text, max(0, start - _LONGEST_BROKEN_WORD), start)
        is_one_word = before and (
            text[start] == SOFT_HYPHEN
            or rank(before[0] + after) < max(rank(before[0]), rank(after))
        )
        return SOFT_HYPHEN * len(hyphen[0]) if is_one_word else hyphen[0]

    return _HYPHEN_AT_LINE_END.sub(join, text) if "\n" in text or "\r" in text else text


def is_ideograph(token: str) -> bool:
    return bool(_IDEOGRAPH.match(token))


def spelling(word: str) -> str:
    """One form for the many ways to type a word: ligatures, accents, dashes, Greek letters."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFKC", word).translate(_PLAIN_SPELLING)


def lookup_key(word: str) -> str:
    """The entry of a word in a table of word vectors."""
    return "000" if _NUMBER.fullmatch(word) else spelling(word).lower()
