import pytest

from bioee.document import Attribute, Relation
from bioee.errors import InputError
from bioee.formats.ddi import read_ddi

XML = """<?xml version="1.0" encoding="UTF-8"?>
<document id="d1">
  <sentence id="s0" text="β-blockers:&#xd;&#xa;a note.&#xd;&#xa;">
    <entity id="s0.e0" charOffset="0-9" type="group" text="β-blockers"/>
  </sentence>
  <sentence id="s1" text=""/>
  <sentence id="s2" text=" Zinc binds iron or tin salts. ">
    <entity id="s2.e0" charOffset="1-4" type="drug" text="Zinc"/>
    <entity id="s2.e1" charOffset="12-15;24-28" type="group" text="iron salts"/>
    <entity id="s2.e2" charOffset="20-28" type="group" text="tin salts"/>
    <pair id="p0" e1="s2.e0" e2="s2.e1" ddi="true" type="mechanism"/>
    <pair id="p1" e1="s2.e0" e2="s2.e2" ddi="true"/>
    <pair id="p2" e1="s2.e1" e2="s2.e2" ddi="false"/>
  </sentence>
</document>
"""


def read(folder, xml=XML):
    (folder / "zinc.xml").write_bytes(xml.encode())
    return read_ddi(folder / "zinc.xml")


def test_sentences_and_drugs_index_one_text(tmp_path):
    document = read(tmp_path)
    assert document.id == "zinc"
    assert [document.text[a:b] for a, b in document.sentences] == [
        "β-blockers:\r\na note.",
        "Zinc binds iron or tin salts.",
    ]
    pieces = [[document.text[a:b] for a, b in drug.spans] for drug in document.entities]
    assert pieces == [["β-blockers"], ["Zinc"], ["iron", "salts"], ["tin salts"]]


def test_only_typed_true_pairs_are_relations_and_an_untyped_one_is_reported(tmp_path, caplog):
    document = read(tmp_path)
    assert document.relations == (Relation("R1", "mechanism", "T2", "T3"),)
    assert document.entities[1].attributes == (Attribute("untyped_interaction", "T4"),)
    assert "zinc.xml:12: a true pair has no type" in caplog.text


def test_offsets_one_short_of_the_quoted_text_are_moved_openly(tmp_path, caplog):
    assert read(tmp_path, XML.replace('"1-4"', '"0-3"')) == read(tmp_path)
    assert "'Zinc' is one character after its offsets" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"1-4"', '"2-5"', r"zinc\.xml:8: the entity is 'Zinc', but the sentence has 'inc '"),
        ('"1-4"', '"1-400"', "not a span"),
        ('"1-4"', '"4-1"', "not a span"),
        ('e2="s2.e1"', 'e2="s9"', "names s9"),
        ('ddi="false"', 'ddi="maybe"', "true or false"),
        ('id="s2.e2"', 'id="s2.e1"', "used twice"),
        ("document", "corpus", "the root is <corpus>"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, XML.replace(old, new))
