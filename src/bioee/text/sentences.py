"""Where sentences end. A single line break is only a space, so hard-wrapped text reads as usual."""

import re
from collections.abc import Iterator

_ABBREVIATIONS = frozenset(
    [
        "approx",
        "ca",
        "cf",
        "dr",
        "eq",
        "eqs",
        "fig",
        "figs",
        "mr",
        "mrs",
        "ms",
        "prof",
        "ref",
        "refs",
        "st",
        "suppl",
        "tab",
        "viz",
        "vol",
        "vs",
    ]
)
# These end a sentence only before a plain capitalised word.
_WEAK_ABBREVIATIONS = frozenset(
    ["al", "co", "etc", "inc", "ltd", "no", "nos", "sp", "spp", "ssp", "subsp", "var", "wt"]
)

_POSSIBLE_END = re.compile(
    r"[.!?\r\n\u2029。！？](?:"
    r"(?<=[.!?])(?P<closers>[\"'”’)\]]*)(?=\s+(?P<next>\S{1,24}))"
    r"|(?<=\r)\n?+[^\S\r\n]*[\r\n]|(?<=\n)[^\S\r\n]*[\r\n]|(?<=\u2029)"
    r"|(?<=[。！？])[。！？”’）」]*)"
)
_DOTTED = re.compile(r"(?:[a-z]\.)+[a-z]")  # e.g, i.p
_LONGEST_ABBREVIATION = 12


def sentence_ends(text: str) -> Iterator[int]:
    """The offsets at which a sentence ends and another may begin."""
    for match in _POSSIBLE_END.finditer(text):
        following = match["next"]
        if following is None or _ends_sentence(text, match.start(), following):
            yield match.end()


def _ends_sentence(text: str, stop: int, following: str) -> bool:
    if following[0] in ",;:)]":
        return False
    if stop == 0 or text[stop - 1].isspace():
        return True
    previous = text[max(0, stop - _LONGEST_ABBREVIATION) : stop].split()[-1].lstrip("([").lower()
    if previous in _ABBREVIATIONS or previous in ("e.g", "i.e"):
        return False
    if previous in _WEAK_ABBREVIATIONS or _DOTTED.fullmatch(previous):
        return following.rstrip(",").isalpha() and following.istitle()
    # "p53" and "mRNA" can open a sentence; "coli" after "E." cannot.
    is_plain_word = following[0].islower() and following.islower() and not _has_digit(following)
    return not is_plain_word or (len(previous) > 4 and text[stop] == ".")


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))
