import pytest

from bioee.errors import InputError
from bioee.formats.corpus_xml import XmlFile


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY word SYSTEM "{folder}/word.txt">]', 'SYSTEM "{folder}/words.dtd"']
)
def test_entities_are_never_read_from_another_file(tmp_path, doctype):
    (tmp_path / "word.txt").write_text("outside")
    (tmp_path / "words.dtd").write_text('<!ENTITY word "outside">')
    path = tmp_path / "a.xml"
    path.write_text(f"<!DOCTYPE a {doctype.format(folder=tmp_path.as_uri())}><a>&word;</a>")
    with pytest.raises(InputError, match="'word' not defined"):
        XmlFile(path, "a")


def test_comments_do_not_cut_the_text(tmp_path):
    (tmp_path / "a.xml").write_text("<a>one <!-- note -->two</a>")
    assert XmlFile(tmp_path / "a.xml", "a").root.text == "one two"
