from dataclasses import replace

import pytest
from hypothesis import given
from standoff_corpora import unpack_corpus
from strategies import documents

from bioee.document import Argument, Attribute, Document, Event, Mention, Relation, Trigger
from bioee.errors import InputError
from bioee.formats.files import read_text
from bioee.formats.standoff import (
    read_standoff,
    read_standoff_folder,
    write_a2,
    write_brat,
    write_brat_folder,
    write_standoff,
)

BINDS = Trigger(4, 9, "binds")
DOCUMENT = Document(
    "d1",
    "p53 binds MDM2 at\nY19",
    entities=(
        Mention("T1", "Protein", 0, 3, "p53"),
        Mention("T7", "Protein", 10, 14, "MDM2", attributes=(Attribute("Species", "human"),)),
        Mention("site", "Amino acid", 15, 21, "at\nY19", given=False),
    ),
    events=(
        Event("E1", "Binding", BINDS, (Argument("Theme", "T1"), Argument("Theme2", "T7"))),
        Event("E2", "Binding", BINDS, (Argument("Site", "site"),), negated=True),
    ),
    relations=(Relation("pair 0", "Part-of", "site", "T7"),),
)


@given(documents())
def test_write_then_read_is_the_identity(tmp_path_factory, document):
    assert read_standoff(write_standoff(document, tmp_path_factory.mktemp("out"))) == document


@given(documents())
def test_brat_loses_only_which_entities_were_given(tmp_path_factory, document):
    all_given = tuple(replace(entity, given=True) for entity in document.entities)
    written = write_brat(document, tmp_path_factory.mktemp("out"))
    assert read_standoff(written) == replace(document, entities=all_given)


@pytest.mark.parametrize(
    ("corpus", "count"), [("mlee", 699), ("pc", 533), ("ge11", 1514), ("cg", 610)]
)
def test_every_corpus_document_survives(shared, tmp_path, corpus, count):
    originals = read_standoff_folder(unpack_corpus(shared, corpus, tmp_path / "corpus"))
    assert len(originals) == count  # with the archives' samples, and MLEE in three layouts
    for document in originals:
        assert read_standoff(write_standoff(document, tmp_path / "out")) == document


def test_a_lone_a2_shares_triggers_and_avoids_the_given_ids(tmp_path):
    path = write_a2(DOCUMENT, tmp_path)
    assert list(tmp_path.iterdir()) == [path]
    assert read_text(path).splitlines() == [
        "T8\tAmino_acid 15 21\tat Y19",
        "T9\tBinding 4 9\tbinds",
        "E1\tBinding:T9 Theme:T1 Theme2:T7",
        "E2\tBinding:T9 Site:T8",
        "M1\tNegation E2",
        "R1\tPart-of Arg1:T8 Arg2:T7",
    ]


def test_a_lone_a2_fits_the_a1_made_of_the_same_input(tmp_path):
    given = Mention("0", "Protein", 0, 3, "p53")
    found = Mention("T1", "Protein", 10, 14, "MDM2", given=False)
    event = Event("E1", "Binding", BINDS, (Argument("Theme", "0"), Argument("Theme2", "T1")))
    text_file = write_standoff(Document("d1", DOCUMENT.text, (given,)), tmp_path)
    write_a2(Document("d1", DOCUMENT.text, (given, found), (event,)), tmp_path)
    joined = read_standoff(text_file)
    words = {entity.id: entity.text for entity in joined.entities}
    assert [words[argument.ref] for argument in joined.events[0].arguments] == ["p53", "MDM2"]


def test_a_lone_a2_cannot_rename_an_entity_of_an_a1(tmp_path):
    document = Document("d1", "p53", (Mention("T_gene", "Protein", 0, 3, "p53"),))
    with pytest.raises(InputError, match="'T_gene'"):
        write_a2(document, tmp_path)


def test_an_id_cannot_leave_the_folder(tmp_path):
    write_standoff(replace(DOCUMENT, id="../x"), tmp_path / "out")
    assert [path.parent.name for path in tmp_path.rglob("*.*")] == ["out"] * 3


def test_a_brat_folder_is_configured_for_what_it_holds(tmp_path):
    write_brat_folder(iter([DOCUMENT, Document("empty", "")]), tmp_path)
    assert [document.id for document in read_standoff_folder(tmp_path)] == ["d1", "empty"]
    assert read_text(tmp_path / "annotation.conf").splitlines() == [
        *("[entities]", "Amino_acid", "Protein", ""),
        "[relations]",
        "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>",
        *("Part-of\tArg1:Amino_acid, Arg2:Protein", ""),
        *("[events]", "Binding\tSite?:Amino_acid, Theme*:Protein", ""),
        *("[attributes]", "Negation\tArg:<EVENT>", "Species\tArg:Protein, Value:human"),
        "Speculation\tArg:<EVENT>",
    ]


def test_a_brat_folder_refuses_a_repeated_id(tmp_path):
    with pytest.raises(InputError, match="same file"):
        write_brat_folder([DOCUMENT, DOCUMENT], tmp_path)
