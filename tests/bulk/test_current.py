from pathlib import Path

import pytest
from command_runs import oversized_entity, pubmed_xml, run_bioee

from bioee.formats import read_documents

FILES = {
    # The folders sort the other way round: the order is that of the file names.
    "z/p1.xml": [(1, "Old."), (2, "Deleted."), (3, "Kept."), (4, "Old."), ("5.2", "Higher.")],
    "a/p2.xml": [(1, "Older."), (1, "Revised."), (2, None), (4, None), (5, "Lower."), (9, None)],
    "a/p3.xml": [(4, "Restored."), (6, "Lower kept."), ("6.2", "Withdrawn."), ("6.2", None)],
    "a/p4.xml": [(7, None)],
}
CURRENT = {"1": "Revised.", "3": "Kept.", "4": "Restored.", "5": "Higher.", "6": "Lower kept."}


def write(*names):
    for name in names:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(pubmed_xml(*FILES[name]))


def texts(path):
    return sorted((document.id, document.text) for document in read_documents(path))


@pytest.mark.parametrize(("format", "files"), [("jsonl", 1), ("jsonl", 9), ("parquet", 1)])
def test_one_current_result_for_each_pmid(extract, monkeypatch, format, files):
    monkeypatch.setattr("bioee.bulk.current.ROWS_PER_BATCH", 2)
    for names in (["z/p1.xml", "a/p3.xml"], ["a/p2.xml", "a/p4.xml"]):  # p2 arrives late
        write(*names)
        assert extract(f"a z -o out --to {format} --files_per_shard {files}").status == 0
    assert len(texts("out")) == 11
    done = run_bioee("data", "current", "out", "-o", f"current.{format}")
    assert (done.status, texts(f"current.{format}")) == (0, list(CURRENT.items()))
    assert done.stderr.startswith("5 current documents")


def test_other_documents_are_all_kept_and_errors_repeated(extract):
    write(*FILES)
    Path("a/notes.jsonl").write_text(oversized_entity("1") + '{"id": "2", "text": "Mine."}\n' * 2)
    Path("a/p5.xml").write_bytes(pubmed_xml(("x", "No number."), ("y", None)))
    extract("a z -o out")
    done = run_bioee("data", "current", "out")
    found = sorted((record["id"], record["text"]) for record in done.records())
    assert found == sorted([*CURRENT.items(), ("2", "Mine."), ("2", "Mine.")])
    assert done.status == 1
    assert done.stderr.count("p5.xml:1: a PMID and its version must be numbers") == 2


def test_a_folder_without_pubmed_records_is_just_joined(extract):
    Path("a.txt").write_text("Ada boils rice.")
    extract("a.txt -o out")
    assert [record["id"] for record in run_bioee("data", "current", "out").records()] == ["a"]


def test_refusals(extract):
    extract()
    next(Path("out").glob("n2-*")).unlink()
    for arguments, message in {
        "in": "not a folder of shards",
        "out -o current.parquet": "name a .jsonl file",
        "out -o out/current.jsonl": "write it outside",
        "out": "lacks 1 of its 4 shards",
    }.items():
        refused = run_bioee("data", "current", *arguments.split())
        assert (refused.status, refused.stdout) == (1, "")
        assert message in refused.stderr
