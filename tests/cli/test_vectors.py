import gzip
import json
import lzma

import pytest
from command_runs import run_bioee

from bioee.text.vectors import load_vectors

LINES = b"Bo boils rice.\n" * 3


def vectors(source, output, *flags):
    return run_bioee("data", "vectors", source, "-o", output, "--size", 8, "--epochs", 1, *flags)


@pytest.mark.parametrize("name", ["words.vec", "words.bin"])
def test_a_folder_of_mixed_files_gives_vectors_that_training_reads(tmp_path, name):
    (texts := tmp_path / "texts").mkdir()
    (texts / "plain.txt").write_bytes(LINES + b"once\n")
    (texts / "packed.txt.xz").write_bytes(lzma.compress(b"plums\n" * 3))
    (texts / "records.jsonl").write_text(json.dumps({"text": "beans beans beans"}))
    run = vectors(texts, tmp_path / name)
    assert "6 words" in run.stdout
    loaded = load_vectors(tmp_path / name)
    assert set(loaded.vocabulary.words) == {"bo", "boils", "rice", ".", "plums", "beans"}
    assert loaded["rice"].shape == (8,)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("short.txt", b"Too few words.", "too little text"),
        ("latin.txt", LINES + b"caf\xe9", "latin.txt: not whole utf-8 text"),
        ("cut.txt.gz", gzip.compress(LINES)[:-9], "cut.txt.gz: not whole"),
        ("plain.txt.gz", LINES, "plain.txt.gz: not whole"),
        ("mangled.txt.gz", gzip.compress(LINES)[:10] + b"\xff" * 30, "mangled.txt.gz: not whole"),
    ],
    ids=["short", "latin", "cut", "plain", "mangled"],
)
def test_bad_text_is_refused_and_nothing_is_left(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    run = vectors(tmp_path / name, tmp_path / "words.vec")
    assert run.status == 1 and cause in run.stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_existing_file_is_kept(tmp_path):
    (tmp_path / "a.txt").write_bytes(LINES)
    assert "exists" in vectors(tmp_path / "a.txt", tmp_path / "a.txt").stderr
    assert (tmp_path / "a.txt").read_bytes() == LINES
