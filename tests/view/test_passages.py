import pytest
from view.samples import Annotator

from bioee.document import Section
from bioee.errors import InputError
from bioee.view import show
from bioee.view.items import document_items
from bioee.view.passages import passage_records

TEXT = "A title\n\nVEGF rose. It acts. Akt fell."
SENTENCES = ((0, 7), (9, 19), (20, 28), (29, 38))


def passages(document):
    return passage_records(document, document_items(document))


def texts(document):
    return [passage["text"].strip() for passage in passages(document)]


def test_a_document_without_sentences_is_cut_into_lines():
    assert texts(Annotator(TEXT).document()) == ["A title", "VEGF rose. It acts. Akt fell."]


def test_sentences_are_joined_where_an_event_crosses_them():
    a = Annotator(TEXT)
    a.event("Regulation", "acts", {"Cause": a.entity("Gene", "VEGF")})
    assert texts(a.document(sentences=SENTENCES)) == ["A title", "VEGF rose. It acts.", "Akt fell."]


def test_text_outside_every_sentence_is_kept():
    document = Annotator(TEXT).document(sentences=SENTENCES[1:2])
    assert texts(document) == ["A title", "VEGF rose. It acts. Akt fell."]


def test_offsets_and_sections_belong_to_their_passage():
    a = Annotator(TEXT)
    a.entity("Gene", "Akt")
    last = passages(a.document(sentences=SENTENCES, sections=(Section("Results", 29, 38),)))[-1]
    assert last["sections"] == ["Results"]
    assert last["items"][0]["spans"] == [(0, 3)]


def test_an_argument_that_names_nothing_is_refused():
    a = Annotator(TEXT)
    a.event("Regulation", "acts", {"Cause": "T9"})
    with pytest.raises(InputError, match="T9"):
        show(a.document())


def test_bare_text_is_refused():
    with pytest.raises(InputError, match="not bare text"):
        show(TEXT)
