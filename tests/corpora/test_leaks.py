import hashlib

import pytest

from bioee.corpora import digests, drop_overlap
from bioee.document import Document

TEXT = "VEGF-A promotes the growth of new vessels in 2 tumours."


def test_the_definition_that_saved_checkpoints_rely_on():
    keys = [b"pmid:10417401", b"text:vegfapromotesthegrowthofnewvesselsin2tumours"]
    expected = {hashlib.sha256(key).hexdigest()[:16] for key in keys}
    assert digests(Document("PMID-10417401", TEXT)) == expected
    piece = Document("PMC-1310901-02-Results", "")
    assert digests(piece) == {hashlib.sha256(b"pmc:1310901").hexdigest()[:16]}


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("PMID-10417401", "10417401", True),
        ("PMID-123", "pmid:123", True),
        ("PMC-1310901-00-TIAB", "PMC1310901", True),
        ("PMC-1310901-00-TIAB", "1310901", False),
        ("PMID-123", "PMID-1234", False),
        ("doc1", "doc1", False),
        ("1", "1", False),
        ("00000001", "00000001", False),
    ],
)
def test_only_global_identifiers_match(first, second, same):
    assert bool(digests(Document(first, "")) & digests(Document(second, ""))) == same


@pytest.mark.parametrize("text", ["", " \n", "Results", "Electronic supplementary material"])
def test_trivial_texts_match_nothing(text):
    assert digests(Document("a", text)) == set()


def test_a_renamed_and_rewrapped_copy_is_dropped():
    copy = Document("a", "ＶＥＧＦ - A promotes the\r\ngrowth of new ves-\nsels in 2 TUMOURS .")
    other = Document("b", TEXT.replace("2", "3"))
    assert drop_overlap([copy, other], [Document("c", TEXT)]) == ([other], [copy])
