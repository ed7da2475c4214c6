"""Where sentences end. A single line break is only a space, so hard-wrapped text reads as usual."""

import re
from collections.abc import Iterator

_ABBREVIATION = re.compile(
    r"(?i:figs?|e\.g|i\.e|cf|vs|viz|approx|eqs?|refs?|suppl|tab|vol)|ca|Dr|Mrs?|Prof|St"
)
# These end a sentence only before a plain capitalised word. Case matters: NO and WT are words.
_WEAK_ABBREVIATION = re.compile(
    r"al|etc|Co|Inc|Ltd|[Nn]os?|spp?|ssp|subsp|var|wt|(?i:(?:[a-z]\.)+[a-z])"
)
_CITATION = (
    r"\[\d[\d,– -]{0,20}\]|(?<=[a-z]{4}\.)\d[\d,–-]{0,20}(?=\s+[A-Z])"  # cells.[1], cells.12
)

_POSSIBLE_END = re.compile(
    r"[.!?\r\n\u2029。！？](?:"
    rf"(?<=[.!?])(?:{_CITATION}|[\"'”’)\]]*)(?=\s+(?P<next>\S{{1,24}}))"
    r"|(?<=\r)\n?+[^\S\r\n]*[\r\n]|(?<=\n)[^\S\r\n]*[\r\n]|(?<=\u2029)"
    r"|(?<=[。！？])[。！？”’）」]*)"
)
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
    previous = text[max(0, stop - _LONGEST_ABBREVIATION) : stop].split()[-1].lstrip("([")
    if _ABBREVIATION.fullmatch(previous):
        return False
    if _WEAK_ABBREVIATION.fullmatch(previous):
        return following.rstrip(",").isalpha() and following.istitle()
    # "p53" and "mRNA" can open a sentence; "coli" after "E." cannot.
    is_plain_word = following[0].islower() and following.islower() and not _has_digit(following)
    return not is_plain_word or (len(previous) > 4 and text[stop] == ".")


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))
