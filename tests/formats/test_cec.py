import pytest

from bioee.document import Attribute
from bioee.errors import InputError
from bioee.formats.cec import read_cec

XML = """<?xml version="1.0" encoding="UTF-8"?>
<Body>
  <Title>码头起火</Title>
  <Content>
    <Paragraph>
      <Sentence>
        <Event eid="e1" type="thoughtevent">据
          <participant sid="s1">船长</participant>
          <Denoter type="statement" did="d1">说</Denoter>
        </Event> ，
        <Event eid="e2">
          <Title tid="t2">昨晚</Title>
          <Location lid="l2">3 号码头</Location>
          <Denoter type="emergency" did="d2">起火</Denoter>
        </Event>
      </Sentence>。
    </Paragraph>
    <Paragraph>
      <Sentence>
        <Event eid="e3" polarity="negative">
          <Participant sid="s3">工人</Participant>和<Participant sid="s3">
            <Object oid="o3">货船</Object>船员
          </Participant>未
          <Denoter type="stateChange" did="d3"/>受伤
        </Event>。
      </Sentence>（完）
    </Paragraph>
  </Content>
  <eRelation relType="Thoughtcontent" thoughtevent_eid="e1" thoughtcontent_eids="e2-3"/>
  <eRelation relType="Follow" aevent_eid="e3" bevent_eid="e2"/>
</Body>
"""


def read(folder, xml=XML, encoding="utf-8"):
    (folder / "码头.xml").write_bytes(xml.encode(encoding))
    return read_cec(folder / "码头.xml")


def test_indentation_is_not_text(tmp_path):
    document = read(tmp_path)
    assert document.text == "据船长说，昨晚3 号码头起火。\n工人和货船船员未受伤。（完）\n"
    assert [document.text[a:b] for a, b in document.sentences] == [
        "据船长说，昨晚3 号码头起火。",
        "工人和货船船员未受伤。",
        "（完）",
    ]


def test_each_denoter_is_an_event_with_its_elements(tmp_path):
    document = read(tmp_path)
    words = {entity.id: entity.text for entity in document.entities}
    assert [
        (e.type, e.trigger.text, e.negated, {a.role: words[a.ref] for a in e.arguments})
        for e in document.events
    ] == [
        ("statement", "说", False, {"Participant": "船长"}),
        ("emergency", "起火", False, {"Time": "昨晚", "Location": "3 号码头"}),
        (
            "stateChange",
            "受伤",
            True,
            {"Participant": "工人", "Participant2": "货船船员", "Object": "货船"},
        ),
    ]
    assert not document.given_entities
    assert Attribute("extent", "0-4") in document.events[0].attributes


def test_relations_expand_ranges_and_run_from_earlier_to_later(tmp_path):
    assert [(r.type, r.head, r.tail) for r in read(tmp_path).relations] == [
        ("Thoughtcontent", "E1", "E2"),
        ("Thoughtcontent", "E1", "E3"),
        ("Follow", "E2", "E3"),
    ]


def test_a_relation_to_no_event_is_left_out_openly(tmp_path, caplog):
    document = read(tmp_path, XML.replace('aevent_eid="e3"', 'aevent_eid="e33"'))
    assert {relation.type for relation in document.relations} == {"Thoughtcontent"}
    assert "码头.xml:30: a relation is left out: 'e33'" in caplog.text


def test_a_declared_encoding_and_windows_line_ends_read_the_same(tmp_path):
    saved = XML.replace("UTF-8", "GBK").replace("\n", "\r\n")
    assert read(tmp_path, saved, "gbk") == read(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('<Denoter type="statement" did="d1">说</Denoter>', "", r"xml:7: .* one <Denoter>, not 0"),
        (' type="emergency"', "", "has no type"),
        ("/>受伤", "/>", "is empty"),
        ("Object", "Thing", "<Thing> is not one of"),
        ("Follow", "Precede", "relType 'Precede'"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, XML.replace(old, new))
