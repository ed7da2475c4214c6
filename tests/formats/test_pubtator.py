import pytest
from sample_documents import named_sections, read_as

from bioee.errors import InputError

PUBTATOR = """1|t|BRAF in α cells
1|a|V600E drives skin and eye tumors.
1\t0\t4\tBRAF\tGene\t673;109880
1\t16\t21\tV600E\tProteinMutation\tp|SUB|V|600|E
1\t29\t48\tskin and eye tumors\tDisease\tD012878|D005134\tskin tumors|eye tumors
1\t10\t15\tcells\tCellLine\t-
1\tAssociation\t673\tD012878

2|t|No abstract
2|a|
"""


@pytest.mark.parametrize(
    "content", [PUBTATOR, PUBTATOR.replace("\n", "\r\n"), PUBTATOR.replace("\n\n", "\n")]
)
def test_entities_keep_their_types_and_identifiers(tmp_path, caplog, content):
    first, second = read_as(tmp_path / "corpus.txt", content)
    assert named_sections(first) == [
        ("Title", "BRAF in α cells"),
        ("Abstract", "V600E drives skin and eye tumors."),
    ]
    assert [(e.text, e.type, e.identifiers) for e in first.given_entities] == [
        ("BRAF", "Gene", ("673", "109880")),
        ("V600E", "ProteinMutation", ("p|SUB|V|600|E",)),
        ("skin and eye tumors", "Disease", ("D012878", "D005134")),
        ("cells", "CellLine", ()),
    ]
    assert (second.id, second.text, second.entity_mode) == ("2", "No abstract", "merge")
    assert "left out 1 relation(s)" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0\t4", "1\t5", "'BRAF', but the text at 1-5 is 'RAF '"),
        ("1\t10", "3\t10", ":6: expected a PubTator line of 1"),
        ("\tcells\tCellLine\t-", "", ":6: expected ID"),
    ],
)
def test_a_wrong_line_is_refused(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read_as(tmp_path / "a.pubtator", PUBTATOR.replace(old, new))
