import pytest

from bioee.corpora import hold_out
from bioee.document import Document
from bioee.errors import BioeeError

DOCUMENTS = [Document(f"d{number}", "") for number in range(40)]


def test_the_draw_depends_on_the_seed_and_not_on_order():
    train, validation = hold_out(DOCUMENTS)
    assert (len(train), len(validation)) == (34, 6)
    assert {*train, *validation} == set(DOCUMENTS)
    assert hold_out(DOCUMENTS[::-1])[1] == validation[::-1]
    assert hold_out(DOCUMENTS, seed=1)[1] != validation


@pytest.mark.parametrize("seed", range(5))
def test_pieces_of_an_article_and_copies_of_a_text_stay_together(seed):
    def family(number):
        text = f"The same long sentence appears twice in family {number}."
        pieces = [Document(f"PMC-{number}-0{part}-Results", "") for part in range(2)]
        return {*pieces, Document(f"PMC-{number}-02", text), Document(f"copy{number}", text)}

    families = [family(number) for number in range(1, 11)]
    _, validation = hold_out([piece for family in families for piece in family], 0.3, seed=seed)
    assert sorted(len(family & set(validation)) for family in families) == [0] * 7 + [4] * 3


@pytest.mark.parametrize("fraction", [0.01, 0.99])
def test_neither_side_is_empty(fraction):
    assert [len(side) for side in hold_out(DOCUMENTS[:2], fraction)] == [1, 1]


def test_one_article_cannot_be_split():
    with pytest.raises(BioeeError, match="two unrelated documents"):
        hold_out([Document("PMC-1-00", ""), Document("PMC-1-01", "")])
