import json
from dataclasses import replace

import bioc
import pytest
from hypothesis import given
from sample_documents import RESULT, named_sections, read_as
from strategies import documents

from bioee.document import Document, Relation
from bioee.errors import InputError
from bioee.formats import read_documents, write_documents


def annotation(name, text, offset, **infons):
    locations = [{"offset": offset, "length": len(text)}]
    return {"id": name, "text": text, "infons": {"type": "Gene", **infons}, "locations": locations}


def passage(kind, offset, text, *annotations):
    return {"infons": {"type": kind}, "offset": offset, "text": text, "annotations": annotations}


def paper(abstract_offset=11):
    tp53 = annotation("0", "TP53", 6, identifier="7157", valid=True, accession=None)
    mdm2 = annotation("1", "MDM2", abstract_offset, identifier="-")
    return {
        "id": "1",
        "passages": [
            passage("title", 0, "α and TP53", tp53),
            passage("abstract", abstract_offset, "MDM2 binds.", mdm2),
        ],
        "relations": [{"id": "R1", "infons": {}, "nodes": [{"refid": "0", "role": "0,1"}]}],
    }


@pytest.mark.parametrize(
    "data", [paper(), [paper()], {"PubTator3": [paper()]}, [{"documents": [paper()]}]]
)
def test_json_with_entities_and_identifiers(tmp_path, caplog, data):
    [document] = read_as(tmp_path / "a.json", json.dumps(data))
    assert named_sections(document) == [("title", "α and TP53"), ("abstract", "MDM2 binds.")]
    assert [(e.start, e.text, e.type, e.identifiers) for e in document.given_entities] == [
        (6, "TP53", "Gene", ("7157",)),
        (11, "MDM2", "Gene", ()),
    ]
    assert document.entity_mode == "merge"
    assert "left out 1 relation(s)" in caplog.text


def test_passages_that_each_count_from_zero(tmp_path):
    data = paper(abstract_offset=0)
    second = data["passages"][1]
    second["annotations"] += (annotation("0", "binds", 5),)
    second["relations"] = [{"id": "R", "nodes": [{"refid": "1"}, {"refid": "0"}]}]
    [document] = read_as(tmp_path / "a.json", json.dumps(data))
    assert [(e.id, e.text) for e in document.entities] == [
        ("0", "TP53"),
        ("1", "MDM2"),
        ("0-2", "binds"),
    ]
    assert document.text == "α and TP53\nMDM2 binds."
    assert document.relations == (Relation("R", "Relation", "1", "0-2"),)


def test_xml_with_sentences(tmp_path):
    content = """<collection><source/><document><id>1</id><passage><offset>0</offset>
      <sentence><offset>0</offset><text>One.</text></sentence>
      <sentence><offset>5</offset><text>Pain.</text><annotation><infon key="type">Disease</infon>
        <infon key="MESH">D010146</infon><location offset="5" length="4"/><text>Pain</text>
      </annotation></sentence></passage></document></collection>"""
    [document] = read_as(tmp_path / "a.xml", content)
    assert (document.text, document.sentences) == ("One. Pain.", ((0, 4), (5, 10)))
    assert [(e.id, e.text, e.identifiers) for e in document.entities] == [
        ("T1", "Pain", ("D010146",))
    ]


@pytest.mark.parametrize(
    ("passages", "message"),
    [
        ([{"text": "x"}], "not valid BioC: 'offset' is missing"),
        ([passage("title", float("inf"), "x")], "not valid BioC"),
        ([passage("title", 10**12, "x")], "offset 1000000000000 is not between"),
        ([passage("title", 0, "α TP53 x", annotation("0", "TP53", 3))], "'TP53', but .* 'P53 '"),
    ],
)
def test_broken_bioc_is_refused(tmp_path, passages, message):
    with pytest.raises(InputError, match=message):
        read_as(tmp_path / "a.json", json.dumps({"id": "1", "passages": passages}))


def written_and_read(folder, document):
    write_documents([document], folder / "out.xml")
    [result] = read_documents(folder / "out.xml")
    return result


@given(documents())
def test_annotation_reads_back(tmp_path_factory, document):
    assert written_and_read(tmp_path_factory.getbasetemp(), document) == document


def test_scores_and_sections_read_back_and_the_file_is_valid(tmp_path):
    assert written_and_read(tmp_path, RESULT) == replace(RESULT, sentences=())
    collection = bioc.loads((tmp_path / "out.xml").read_text("utf-8"))
    bioc.validate(collection)
    assert [len(passage.annotations) for passage in collection.documents[0].passages] == [1, 3]


def test_a_control_character_becomes_a_space(tmp_path):
    assert written_and_read(tmp_path, Document("d", "page\fbreak")).text == "page break"
