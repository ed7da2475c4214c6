import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sample_documents import read_as

from bioee.document import Document
from bioee.errors import InputError
from bioee.formats import read_documents, source

LINES = '{"id": "a", "text": "One."}\n{"text": "Two."}\n'


def texts(documents):
    return [document.text for document in documents]


def test_text_keeps_its_line_ends_and_loses_its_mark(tmp_path):
    [document] = read_as(tmp_path / "肿瘤 1.TXT", "\ufeffA\r\nb\r😀")
    assert (document, document.entity_mode) == (Document("肿瘤 1", "A\r\nb\r😀"), "find")


def test_annotations_beside_a_text_are_read_once(tmp_path):
    (tmp_path / "a.txt").write_text("p53 binds.")
    (tmp_path / "a.a1").write_text("T1\tProtein 0 3\tp53\n")
    for paths in (tmp_path, tmp_path / "a.a1", sorted(tmp_path.iterdir())):
        [document] = read_documents(paths)
        assert (document.entities[0].text, document.entity_mode) == ("p53", "given")
    assert [d.entities for d in read_documents(tmp_path / "a.txt", format="text")] == [()]


def test_a_folder_mentions_what_it_skips_but_not_junk(tmp_path, caplog):
    (tmp_path / "__MACOSX").mkdir()
    for name in ("b.txt", "a.txt", "paper.pdf", ".DS_Store", "__MACOSX/a.txt", "annotation.conf"):
        (tmp_path / name).write_text(name)
    assert texts(read_documents(tmp_path)) == ["a.txt", "b.txt"]
    assert caplog.messages == [f"{tmp_path}: skipped 1 file(s) for their extension: paper.pdf"]


def test_bad_files_and_records_are_reported_and_the_rest_read(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"caf\xe9")
    (tmp_path / "b.jsonl").write_text('{"text": 1}\n{oops\n{"text": "Good."}\n')
    (tmp_path / "c.a2").write_text("")
    (tmp_path / "d.txt").write_text("Fine.")
    errors = []
    assert texts(read_documents(tmp_path, on_error=errors.append)) == ["Good.", "Fine."]
    places = [("a.txt", 1), ("b.jsonl", 1), ("b.jsonl", 2), ("c.a2", None)]
    assert [(e.source, e.line) for e in errors] == [(str(tmp_path / n), at) for n, at in places]


def test_wrong_arguments_fail_before_any_reading(tmp_path):
    for path, options, message in [
        (tmp_path / "absent.txt", {}, "no such file"),
        (tmp_path, {}, "no file in this folder"),
        ("-", {"format": "docx"}, "unknown input format"),
        ("-", {"encoding": "utf-9"}, "not a known text encoding"),
    ]:
        with pytest.raises(InputError, match=message):
            read_documents(path, **options)


def test_reading_is_lazy(tmp_path):
    (tmp_path / "a.jsonl").write_text(LINES + "broken")
    assert next(read_documents(tmp_path / "a.jsonl")).text == "One."


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"<b>Bold</b> prose.", ["<b>Bold</b> prose."]),
        (LINES.encode(), ["One.", "Two."]),
        (gzip.compress(LINES.encode()), ["One.", "Two."]),
        (b"1|t|Title\n1|a|Body\n", ["Title Body"]),
        (
            b"<article><body><p>Body</p></body></article>".replace(
                b"<body>",
                b"<front><article-meta><article-id>1</article-id></article-meta></front><body>",
            ),
            ["Body"],
        ),
    ],
)
def test_standard_input_is_known_by_how_it_begins(monkeypatch, content, expected):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert texts(read_documents("-")) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.jsonl", "\ufeff" + LINES.replace("\n", "\r\n\r\n")),
        ("rows.jsonl.gz", gzip.compress(LINES.encode())),
        ("rows.json", LINES),
        ("rows.json", json.dumps([json.loads(line) for line in LINES.splitlines()], indent=2)),
    ],
)
def test_json_in_any_layout(tmp_path, name, content):
    assert read_as(tmp_path / name, content) == [Document("a", "One."), Document("rows-2", "Two.")]


def test_named_columns_of_json_and_parquet(tmp_path):
    rows = [{"pmid": 1, "abstract": "One.", "year": 2001}, {"pmid": 2, "abstract": None}]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "a.parquet")
    (tmp_path / "a.json").write_text(json.dumps(rows))
    for path in tmp_path.iterdir():
        documents = list(read_documents(path, text_column="abstract", id_column="pmid"))
        assert documents == [Document("1", "One."), Document("2", "")]
        with pytest.raises(InputError, match="--text_column from: pmid, abstract, year"):
            list(read_documents(path))


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.json", "a.csv", "a.pubtator"])
def test_another_encoding_needs_naming(tmp_path, name):
    content = {"a.txt": "é", "a.csv": "text\né", "a.pubtator": "1|t|é"}.get(name, '{"text": "é"}')
    for encoding in ("cp1252", "utf-16", "utf-16-le"):
        with pytest.raises(InputError, match="--encoding"):
            read_as(tmp_path / name, content.encode(encoding))
        assert texts(read_documents(tmp_path / name, encoding=encoding)) == ["é"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF-1.7\n\xe2\xe3", "this is a PDF"),
        ("a.docx", b"PK\3\4\0\0", "binary"),
        ("a.jsonl.gz", gzip.compress(LINES.encode())[:-12], "truncated"),
        ("a.jsonl.gz", gzip.compress(LINES.encode())[:-8] + bytes(8), "damaged"),
        ("a.jsonl", b"[" * 100_000, "nests too deeply"),
        ("a.json", b'[{"text": "One."},\n{"te', r"a\.json:2: the JSON is truncated"),
        ("a.parquet", b"PAR1\0\0", "not a Parquet file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_files_are_refused_with_their_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read_as(tmp_path / name, content)


def test_gzip_may_not_expand_without_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "EXPANSION_ALLOWANCE", 1000)
    with pytest.raises(InputError, match="expands past the limit"):
        read_as(tmp_path / "a.txt.gz", gzip.compress(b"a" * 1_000_000))


def test_parquet_with_damaged_text_is_refused(tmp_path):
    column = pa.array([b"caf\xe9"]).view(pa.string())
    pq.write_table(pa.table({"text": column}), tmp_path / "a.parquet")
    with pytest.raises(InputError, match="damaged"):
        list(read_documents(tmp_path / "a.parquet"))
