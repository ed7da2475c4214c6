import pytest

from bioee.document import Argument, Attribute
from bioee.errors import InputError
from bioee.formats.ace import read_ace

# Offsets here are counted apart from the writer in ace_documents.py, so as not to share its slips.
SGM = (
    '<DOC>\n<TEXT\n kind="story">\n'
    "B&amp;B owners did not pay <Q>the old\nbank</Q> $9 today.\n</TEXT>\n</DOC>\n"
)
APF = """<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="a.1.sgm"><document DOCID="a.1">
<entity ID="E1" TYPE="PER" SUBTYPE="Group"><entity_mention ID="E1-1" TYPE="NOM">
  <extent><charseq START="2" END="15">B&amp;B owners</charseq></extent>
  <head><charseq START="10" END="15">owners</charseq></head>
</entity_mention></entity>
<entity ID="E2" TYPE="ORG"><entity_mention ID="E2-1" TYPE="NOM">
  <extent><charseq START="29" END="40">the old
bank</charseq></extent>
  <head><charseq START="37" END="40">bank</charseq></head>
</entity_mention></entity>
<value ID="V1" TYPE="Numeric"><value_mention ID="V1-1">
  <extent><charseq START="42" END="43">$9</charseq></extent>
</value_mention></value>
<timex2 ID="T1"><timex2_mention ID="T1-1">
  <extent><charseq START="45" END="49">today</charseq></extent>
</timex2_mention></timex2>
<relation ID="R1" TYPE="ORG-AFF"><relation_mention ID="R1-1">
  <relation_mention_argument REFID="E2-1" ROLE="Arg-2"/>
  <relation_mention_argument REFID="E1-1" ROLE="Arg-1"/>
</relation_mention></relation>
<event ID="EV1" TYPE="Transaction" SUBTYPE="Transfer-Money" MODALITY="Other" POLARITY="Negative">
<event_argument REFID="E1" ROLE="Giver"/>
<event_mention ID="EV1-1">
  <anchor><charseq START="25" END="27">pay</charseq></anchor>
  <event_mention_argument REFID="E1-1" ROLE="Giver"/>
  <event_mention_argument REFID="E2-1" ROLE="Giver"/>
  <event_mention_argument REFID="V1-1" ROLE="Money"/>
  <event_mention_argument REFID="T1-1" ROLE="Time-Within"/>
</event_mention></event>
</document></source_file>
"""


def read(folder, sgm=SGM, apf=APF):
    (folder / "a.1.sgm").write_bytes(sgm.encode())
    (folder / "a.1.apf.xml").write_bytes(apf.encode())
    return read_ace(folder / "a.1.apf.xml")


def test_mentions_are_heads_at_the_files_own_offsets(tmp_path):
    document = read(tmp_path)
    assert document.id == "a.1"
    assert [(e.type, e.start, e.text) for e in document.entities] == [
        ("PER", 10, "owners"),
        ("ORG", 37, "bank"),
        ("Numeric", 42, "$9"),
        ("TIME", 45, "today"),
    ]
    assert Attribute("extent", "2-16") in document.entities[0].attributes
    assert document.text[2:16] == "B&amp;B owners"


def test_events_and_relations_refer_to_mentions(tmp_path):
    document = read(tmp_path)
    (event,), (relation,) = document.events, document.relations
    assert (event.type, event.trigger.text) == ("Transfer-Money", "pay")
    assert event.negated and event.speculated
    roles = ["Giver", "Giver2", "Money", "Time-Within"]
    assert event.arguments == tuple(map(Argument, roles, ["T1", "T2", "T3", "T4"]))
    assert (relation.type, relation.head, relation.tail) == ("ORG-AFF", "T1", "T2")


def test_files_saved_on_windows_read_the_same(tmp_path):
    clean = read(tmp_path)
    assert read(tmp_path, *("\ufeff" + text.replace("\n", "\r\n") for text in (SGM, APF))) == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('START="25" END="27"', 'START="24" END="26"', r"xml:26: the anchor is 'pay'.* ' pa'"),
        ('END="27"', 'END="999"', "not a span"),
        ('END="27"', 'END="x"', "not a span"),
        ('REFID="V1-1"', 'REFID="V9"', "V9 is not a mention"),
        ('ID="E2-1" TYPE', 'ID="E1-1" TYPE', "used twice"),
        (' SUBTYPE="Transfer-Money"', "", "no SUBTYPE"),
        ('ROLE="Arg-2"', 'ROLE="Arg-1"', "one Arg-1 and one Arg-2"),
        ("</source_file>", "", "not well-formed"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, apf=APF.replace(old, new))


def test_the_text_must_be_beside_the_annotation(tmp_path):
    (tmp_path / "a.apf.xml").write_text(APF)
    with pytest.raises(InputError, match=r"a\.sgm, is not beside it"):
        read_ace(tmp_path / "a.apf.xml")
