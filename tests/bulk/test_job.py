import os
import shutil
import sys
from pathlib import Path

import pytest
from command_runs import oversized_entity, pubmed_xml
from filelock import FileLock

from bioee.formats import read_documents

PMIDS = [str(10 * file + number) for file in range(1, 5) for number in range(5)]


def ids():
    return [document.id for document in read_documents("out")]


def shards():
    """Each shard's name and inode, which a rewrite would change."""
    return {path.name: path.stat().st_ino for path in Path("out").glob("[!.]*")}


def stems(names):
    return sorted(name.partition("-")[0] for name in names)


def rewritten_since(before):
    return stems(name for name, _ in shards().items() - before.items())


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_shards_hold_what_one_file_would(extract, format):
    assert extract(f"in -o out --to {format}").status == 0
    assert extract("in -o all.jsonl").status == 0
    assert [Path(name).suffix for name in shards()] == [f".{format}"]
    assert list(read_documents("out")) == list(read_documents("all.jsonl"))
    assert all(document.events for document in read_documents("out"))


def test_small_files_share_a_shard_and_a_large_one_has_its_own(extract):
    Path("in/n3.xml.gz").write_bytes(pubmed_xml((30, "Large.")) + b" " * 5_000_000)
    extract("in -o out")
    assert stems(shards()) == ["n1", "n3", "n4"]


def test_a_new_file_is_added_without_redoing_the_rest(extract):
    extract("in -o out")
    before = shards()
    Path("in/n0.txt").write_text("Ada boils rice.")
    assert "21 documents in 2 shard(s)" in extract("in -o out").stderr
    assert (rewritten_since(before), ids()) == (["n0"], ["n0", *PMIDS])


def test_a_changed_file_replaces_its_shard(extract, caplog):
    extract()
    before = shards()
    Path("in/n4.xml.gz").write_bytes(pubmed_xml((99, "Bo boils beans.")))
    assert extract().status == 0
    assert (rewritten_since(before), ids()) == (["n4"], [*PMIDS[:15], "99"])
    assert "n4.xml.gz has changed" in caplog.text


def test_a_new_a1_counts_as_a_change(extract):
    Path("a.txt").write_text("Ada boils rice.")
    extract("a.txt -o out")
    Path("a.a1").write_text("T5\tFood 10 14\trice\n")
    extract("a.txt -o out")
    [document] = read_documents("out")
    assert [entity.id for entity in document.given_entities] == ["T5"]


def test_a_lost_or_cut_shard_is_made_again(extract):
    extract()
    first, second, *_ = sorted(shards())
    Path("out", first).unlink()
    os.truncate(Path("out", second), 10)
    extract()
    assert ids() == PMIDS


@pytest.mark.parametrize(
    ("arguments", "message", "count"),
    [
        ("in --min_score 0.9", "min_score was None and is now 0.9", 20),
        ("in --to parquet", "output_format was 'jsonl'", 20),
        ("in/n4.xml.gz", "n1.xml.gz, which is not among the inputs", 5),
    ],
)
def test_shards_that_no_longer_apply_go_only_when_asked(extract, arguments, message, count):
    extract()
    before = shards()
    refused = extract(f"{arguments} -o out")
    assert (refused.status, shards()) == (1, before)
    assert message in refused.stderr
    Path("out/notes.md").write_text("Mine.")
    assert extract(f"{arguments} -o out --overwrite").status == 0
    assert ids() == PMIDS[-count:]
    assert len(shards()) == 2 and "notes.md" in shards()


def test_a_model_is_known_by_its_contents(extract, tiny_checkpoint):
    extract()
    before = shards()
    shutil.copytree(tiny_checkpoint, "copy")
    assert extract("in -o out --model copy").status == 0
    weights = bytearray(Path("copy/model.safetensors").read_bytes())
    weights[-4] ^= 1
    Path("copy/model.safetensors").write_bytes(weights)
    assert "other settings (model was" in extract("in -o out --model copy").stderr
    assert shards() == before


def test_a_wrong_option_discards_nothing(extract):
    extract()
    for option in ("--schema absent", "--encoding utf-9"):
        assert extract(f"in -o out --overwrite {option}").status == 1
    assert ids() == PMIDS


def test_a_bad_file_is_named_and_retried(extract):
    bad = Path("in/n2.xml.gz")
    whole = bad.read_bytes()
    bad.write_bytes(whole[:50])
    for attempt in (extract(), extract()):
        assert attempt.status == 1
        assert "n2.xml.gz: the gzip data ends early" in attempt.stderr
    assert "[1/1] n2-" in attempt.stderr
    assert ids() == PMIDS[:5] + PMIDS[10:]
    bad.write_bytes(whole)
    assert (extract().status, ids()) == (0, PMIDS)


def test_a_bad_document_costs_only_itself_and_its_file_may_be_deleted(extract):
    Path("in/n0.jsonl").write_text(oversized_entity("long"))
    failed = extract("in -o out")
    assert (failed.status, ids()) == (1, PMIDS)
    assert "document long: given entities cover" in failed.stderr
    assert "not among the inputs" in extract("in/n1.xml.gz -o out").stderr
    Path("in/n0.jsonl").unlink()
    assert (extract("in -o out").status, ids()) == (0, PMIDS)


def test_two_runs_cannot_share_a_folder(extract):
    with FileLock("out/.bioee/lock"):
        assert "another run is writing" in extract().stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("in -o in/out", "overlaps the input"),
        ("in/n1.xml.gz -o in --overwrite", "overlaps the input"),
        ("in -o mine --overwrite", "holds other files"),
        ("absent -o out", "no such file or folder"),
        ("- -o out", "standard input cannot be read twice"),
        ("--text Hello -o out", "needs input files"),
        ("in -o out.jsonl --workers 2", "name a folder"),
        ("in -o out --slurm mine/slurm.toml", "missing a required argument: 'partition'"),
    ],
)
def test_refusals_write_nothing(extract, arguments, message):
    Path("mine").mkdir()
    Path("mine/slurm.toml").write_text('time = "1:00:00"')
    before = set(Path().rglob("*"))
    refused = extract(arguments)
    assert (refused.status, set(Path().rglob("*"))) == (1, before)
    assert message in refused.stderr


def test_only_workers_need_the_extra(extract, monkeypatch):
    monkeypatch.delitem(sys.modules, "bioee.bulk.engines", raising=False)
    monkeypatch.setitem(sys.modules, "datatrove.executor", None)
    assert "pip install datatrove" in extract("in -o out --workers 2").stderr
    assert extract("in -o out").status == 0
