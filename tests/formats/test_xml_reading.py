import gzip

import pytest
from lxml import etree
from sample_documents import named_sections, read_as

from bioee.errors import InputError
from bioee.formats import read_documents
from bioee.formats.markup import xml_records
from bioee.formats.source import Source, open_input


def article(pmid, inside):
    citation = f"<MedlineCitation><PMID>{pmid}</PMID><Article>{inside}</Article></MedlineCitation>"
    return f"<PubmedArticle>{citation}</PubmedArticle>"


def titled(title, prolog=""):
    record = article(1, f"<ArticleTitle>{title}</ArticleTitle>")
    return f"{prolog}<PubmedArticleSet>{record}</PubmedArticleSet>"


STRUCTURED = """<ArticleTitle>Ca<sup>2+</sup> and <i>TP53</i></ArticleTitle><Abstract>
    <AbstractText Label="AIM">P &lt; 0.05<!-- note --> in
        mice.</AbstractText><AbstractText Label="RESULTS">It grew.</AbstractText>
    <CopyrightInformation>Copyright.</CopyrightInformation></Abstract>"""
PUBMED = f"""<PubmedArticleSet>{article(1, STRUCTURED)}{article(2, "<ArticleTitle/>")}
  <DeleteCitation><PMID>8</PMID><PMID>9</PMID></DeleteCitation>
  <PubmedBookArticle><BookDocument><PMID>3</PMID><Book><BookTitle>Genes</BookTitle></Book>
    <Abstract><AbstractText>A book.</AbstractText></Abstract></BookDocument></PubmedBookArticle>
</PubmedArticleSet>"""
JATS = """<article xmlns:m="http://www.w3.org/1998/Math/MathML"><front><article-meta>
  <article-id pub-id-type="pmc">42</article-id>
  <title-group><article-title>On <italic>VEGF</italic></article-title></title-group>
  <abstract><p>Short.</p></abstract></article-meta></front>
  <body><sec><label>1</label><title>Results</title>
    <p>VEGF<sup><xref ref-type="bibr">12</xref></sup> rose<fig><label>Fig 1</label>
      <caption><p>A caption.</p></caption></fig> by <inline-formula><tex-math>$x$</tex-math><m:math
      ><m:mi>x</m:mi></m:math></inline-formula>:<list><list-item><p>One.</p></list-item></list></p>
    <table-wrap><caption><title>A table.</title></caption><table><tr><td>3</td></tr></table>
    </table-wrap></sec></body>
  <back><ref-list><ref><article-title>Cited</article-title></ref></ref-list></back></article>"""


def test_pubmed_records(tmp_path, caplog):
    first, empty, book = read_as(tmp_path / "a.xml.gz", gzip.compress(PUBMED.encode()))
    assert first.text == "Ca2+ and TP53\n\nP < 0.05 in mice.\n\nIt grew."
    assert named_sections(first) == [
        ("Title", "Ca2+ and TP53"),
        ("AIM", "P < 0.05 in mice."),
        ("RESULTS", "It grew."),
    ]
    assert [(d.id, d.text) for d in (empty, book)] == [("2", ""), ("3", "Genes\n\nA book.")]
    assert "left out 2 deleted citation(s)" in caplog.text


def test_jats_prose_without_floats_in_mid_sentence(tmp_path):
    [document] = read_as(tmp_path / "paper.nxml", JATS)
    assert document.id == "paper"
    assert named_sections(document) == [
        ("Title", "On VEGF"),
        ("Abstract", "Short."),
        ("Results", "Results\n\nVEGF rose by x:\n\nOne.\n\nA caption.\n\nA table."),
    ]


def test_jats_articles_in_a_set_have_their_own_ids(tmp_path):
    content = f"<pmc-articleset>{JATS}{JATS.replace('42', '43')}</pmc-articleset>"
    assert [d.id for d in read_as(tmp_path / "set.xml", content)] == ["PMC42", "PMC43"]


def test_records_are_freed_as_they_are_read(tmp_path):
    path = tmp_path / "a.xml"
    path.write_text(f"<PubmedArticleSet>{article(1, STRUCTURED) * 50}</PubmedArticleSet>")
    with open_input(path) as stream:
        records = xml_records(Source(path, stream), ["PubmedArticle"], "PubMed")
        assert max(record.getparent().index(record) for record in records) == 1


def test_standard_entities_need_no_dtd(tmp_path):
    content = titled("TNF-&alpha;", '<!DOCTYPE PubmedArticleSet SYSTEM "absent.dtd">')
    assert read_as(tmp_path / "a.xml", content)[0].text == "TNF-α"


def test_external_entities_are_not_loaded(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("from another file")
    prolog = f'<!DOCTYPE PubmedArticleSet [<!ENTITY other SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(InputError, match="&other; is a custom XML entity"):
        read_as(tmp_path / "a.xml", titled("&other;", prolog))


def test_the_declared_or_the_named_encoding_is_used(tmp_path):
    path, declaration = tmp_path / "a.xml", '<?xml version="1.0" encoding="ISO-8859-1"?>'
    assert read_as(path, titled("é", declaration).encode("latin-1"))[0].text == "é"
    assert read_as(path, titled("é").encode("cp1252"), encoding="cp1252")[0].text == "é"
    assert read_as(path, titled("é").encode("latin-1"), encoding="latin_1")[0].text == "é"
    with pytest.raises(InputError, match="--encoding"):
        read_as(path, titled("é").encode("cp1252"))


@pytest.mark.parametrize(
    ("content", "format", "message"),
    [
        (PUBMED[:-40], None, "truncated or malformed"),
        ("", None, "truncated or malformed"),
        ("<html><p>Hello</p></html>", None, "<html> holds no PubMed or JATS or BioC record"),
        ("<html><article>News</article></html>", None, "not JATS"),
        ('<document id="d"><sentence text="x"/></document>', None, "not BioC"),
        (PUBMED, "jats", "holds no JATS record"),
        (titled("<i>" * 300 + "</i>" * 300), None, "depth"),
    ],
    ids=range(7),
)
def test_other_xml_is_refused(tmp_path, content, format, message):
    with pytest.raises(InputError, match=message):
        read_as(tmp_path / "a.xml", content, format=format)


def test_real_pubmed_records_are_whole(shared):
    path = shared / "samples" / "pubmed.xml.gz"
    citations = etree.fromstring(gzip.decompress(path.read_bytes())).findall("*/MedlineCitation")
    assert len(citations) == 97
    for citation, document in zip(citations, read_documents(path), strict=True):
        parts = citation.xpath("Article/ArticleTitle | Article/Abstract/AbstractText")
        assert document.id == citation.findtext("PMID")
        assert [text.split() for _, text in named_sections(document)] == [
            part.xpath("string()").split() for part in parts
        ]


@pytest.mark.parametrize("name", ["jats-PMC509410.nxml", "jats-elife00005.xml"])
def test_real_jats_articles_keep_every_paragraph(shared, name):
    path = shared / "samples" / name
    [document] = read_documents(path)
    assert "\n\n".join(text for _, text in named_sections(document)) == document.text
    assert {"Title", "Abstract", "Results", "Discussion"} < dict(named_sections(document)).keys()
    paragraphs = etree.parse(path).xpath("/article/body//p[not(.//p)]")
    assert len(paragraphs) > 20
    assert [p for p in paragraphs if p.xpath("normalize-space()") not in document.text] == []
