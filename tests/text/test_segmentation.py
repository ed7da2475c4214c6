import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import documents

from bioee.document import Document, Mention, Section
from bioee.errors import InputError
from bioee.text.segmentation import MAX_SENTENCE_TOKENS, segment
from bioee.text.tokens import lookup_key, tokenize


def sentences(text, **fields):
    spans = segment(Document("d", text, **fields)).sentence_spans()
    return [text[start:end] for start, end in spans]


def entity(text, words):
    start = text.index(words)
    return Mention("T1", "X", start, start + len(words), words)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("VEGF-induced", "VEGF - induced"),
        ("p50/p65 (0.05 mM)", "p50 / p65 ( 0.05 mM )"),
        ("\ufeffcafe\u0301\u00a0😀\u2028NF-κB", "cafe\u0301 😀 NF - κB"),
        ("地震p53", "地 震 p53"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text)[0] == tokens.split(" ")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("κB", "kappaB"), ("ﬁbrosis", "Fibrosis"), ("e\u0301", "é"), ("–", "-"), ("1997", "0.25")],
)
def test_spellings_of_one_word_share_a_vector(typed, plain):
    assert lookup_key(typed) == lookup_key(plain)


@pytest.mark.parametrize(
    "expected",
    [
        ["Cells of E. coli grew (Fig. 2).", "p53 did not."],
        ["As Roe et al. (2001) saw, e.g. VEGF acts at 0.5 mM.", "mRNA fell!", "Why?"],
        ["Mice got i.p. LPS and vitamin D.", "They lived."],
        ["It rose in tumors.", "beta-catenin fell."],
        ["They have MS.", "IL-2 made NO.", "VEGF rose in WT.", "TNF took 5 ms.", "It fell."],
        ["It grew in cells.12,13", "VEGF rose.[4-6]", "It was 0.5 M."],
        ["发生地震。", "三人受伤。"],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_one_line_end_is_a_space_and_two_end_a_paragraph(line_end):
    text = f"Results{line_end}{line_end}It binds{line_end}DNA"
    assert sentences(text) == ["Results", f"It binds{line_end}DNA"]


@pytest.mark.parametrize("width", [12, 30, 57])
def test_hard_wrapping_changes_no_token_or_sentence(width):
    text = "VEGF-induced growth of E. coli stops, as Roe et al. saw. The anti-VEGF drug works."
    wrapped = segment(Document("d", "\r\n".join(textwrap.wrap(text, width))))
    assert wrapped.sentence_words() == segment(Document("d", text)).sentence_words()


def test_a_word_broken_at_a_line_end_is_rejoined_but_a_compound_is_not():
    ranks = {"induced": 0, "vegf": 1, "angiogenesis": 2, "genesis": 3}
    text = "VEGF-\ninduced angio-\r\n genesis"
    cut = segment(Document("d", text), ranks)
    assert cut.words == ["VEGF", "-", "induced", "angiogenesis"]
    assert text[cut.starts[-1] : cut.ends[-1]] == "angio-\r\n genesis"


def test_a_section_ends_a_sentence():
    assert sentences("A title The body.", sections=(Section("title", 0, 7),)) == [
        "A title",
        "The body.",
    ]


def test_a_given_entity_is_whole_tokens_of_one_sentence():
    text = "The antiVEGF. Alpha form binds."
    cut = segment(Document("d", text, (entity(text, "VEGF. Alpha"),)))
    assert cut.sentence_words() == [["The", "anti", "VEGF", ".", "Alpha", "form", "binds", "."]]


def test_an_endless_sentence_is_read_in_pieces_that_lose_nothing():
    pieces = segment(Document("d", "one two three, " * 1500)).sentence_words()
    assert sum(map(len, pieces)) == 6000
    assert all(len(piece) <= MAX_SENTENCE_TOKENS and piece[-1] == "," for piece in pieces)


def test_an_entity_of_thousands_of_words_is_refused():
    text = "word " * 3000 + "end"
    with pytest.raises(InputError, match="2,048 tokens"):
        segment(Document("d", text, (entity(text, text),)))


@given(st.text(st.characters() | st.sampled_from(" \n\r.-Aa\u00ad\u0301")))
def test_any_text_keeps_every_letter_at_its_offset(text):
    cut = segment(Document("d", text), {"aa": 0})
    letters = [c for c in text if c.isalnum()]
    spans = zip(cut.starts, cut.ends, strict=True)
    assert [c for start, end in spans for c in text[start:end] if c.isalnum()] == letters
    assert [c for words in cut.sentence_words() for c in "".join(words) if c.isalnum()] == letters
    assert all(cut.sentence_words())
    assert all(cut.words)


@given(documents())
def test_only_the_text_and_given_entities_decide_the_cut(document):
    cut = segment(document)
    bare = Document("d", document.text, document.given_entities, sections=document.sections)
    assert cut.sentence_words() == segment(bare).sentence_words()
    for mention in document.given_entities:
        first, stop = cut.covering(mention.start, mention.end)
        assert not any(first < bound < stop for bound in cut.bounds)
        assert (
            first == stop or mention.start <= cut.starts[first] < cut.ends[stop - 1] <= mention.end
        )
