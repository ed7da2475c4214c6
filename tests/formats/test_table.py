import pytest
from sample_documents import read_as

from bioee.document import Document
from bioee.errors import InputError

EXPECTED = [Document("1", 'A, b; "c"\nd'), Document("2", "")]
CELL = '"A, b; ""c""\nd"'


@pytest.mark.parametrize(
    "content",
    [
        f"id,text\n1,{CELL}\n2,\n",
        f"\ufeffid;text\r\n1;{CELL}\r\n2;\r\n",
        f"id, text\n1, {CELL}\n2, \n",
        f"sep=;\nid;text\n1;{CELL}\n2;",
        f"text\tid\n{CELL}\t1\n\t2\n",
        f"Search results,,\n,,\n ID , Text ,\n1,{CELL},\n,,\n\n2,,\n",
        f"id,text\n1,{CELL}\n\ufeffid,text\n2,\n",
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, content):
    assert read_as(tmp_path / "a.csv", content) == EXPECTED


def test_named_columns_and_default_ids(tmp_path):
    content = "PMID\tAbstract\n7\t" + "long " * 50_000
    [document] = read_as(tmp_path / "a.tsv", content, text_column="abstract", id_column="PMID")
    assert (document.id, len(document.text)) == ("7", 250_000)
    assert read_as(tmp_path / "a.tsv", content, text_column="Abstract")[0].id == "a-1"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        ("PMID;Abstract\n1;x\n", "no column 'text'; choose one with --text_column from: PMID, Abs"),
        ("text,text\na,b\n", "2 columns are named"),
        ("id,text\n1,ok\n2,a, b\n", r"a\.csv:3: the row has 3 cell\(s\) and the header 2"),
        ("id,text\n1,wrapped\nline\n", r"a\.csv:3: the row has 1 cell"),
        ('id,text\n1,"never closed\n2,b\n', r"a\.csv:2: .*must close"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_as(tmp_path / "a.csv", content)
