import shutil

import pytest
from ace_documents import write_ace_corpus

from bioee.corpora import read_corpus
from bioee.errors import BioeeError


def sizes(corpus):
    return {split: len(documents) for split, documents in corpus.splits.items()}


def test_a_flat_folder_gets_a_validation_split(tmp_path, write_brat):
    folder = write_brat(tmp_path / "我的 notes", 20)
    (folder / "._doc1.txt").write_bytes(b"\0\5")
    corpus = read_corpus(str(folder))
    assert (corpus.name, corpus.language) == ("我的 notes", "en")
    assert sizes(corpus) == {"train": 17, "validation": 3}
    assert corpus.labelled("train")[0].events[0].type == "Increase"
    with pytest.raises(BioeeError, match="no 'test' split, only train, validation"):
        corpus.labelled("test")


def test_one_document_is_all_training(tmp_path, write_brat):
    assert sizes(read_corpus(write_brat(tmp_path))) == {"train": 1}


@pytest.mark.parametrize("dev", ["dev", "devel", "Validation"])
def test_subfolders_are_splits(tmp_path, write_brat, dev):
    for name, count in (("train", 3), (dev, 2), ("test", 1)):
        write_brat(tmp_path / name, count)
    (tmp_path / "test/doc0.ann").unlink()
    corpus = read_corpus(tmp_path)
    assert sizes(corpus) == {"train": 3, "validation": 2, "test": 1}
    assert corpus.unlabelled == {"test"}


def test_what_is_left_out_is_reported(tmp_path, write_brat, caplog):
    write_brat(tmp_path / "train", 3)
    write_brat(tmp_path / "dev")
    write_brat(tmp_path / "drafts", 2)
    (tmp_path / "train/doc1.ann").unlink()
    (tmp_path / "train/doc2.ann").write_text("")
    assert [document.id for document in read_corpus(tmp_path).splits["train"]] == ["doc0", "doc2"]
    assert "2 file(s) outside the train, dev and test folders" in caplog.text
    assert "1 file(s) without a .a2 or .ann" in caplog.text


def test_two_documents_of_one_name_are_refused(tmp_path, write_brat):
    write_brat(tmp_path / "first")
    write_brat(tmp_path / "second")
    with pytest.raises(BioeeError, match="2 documents of train are named 'doc0'"):
        read_corpus(tmp_path)


def test_chinese_is_recognised(tmp_path):
    (tmp_path / "a.txt").write_text("昨晚3号码头起火。", encoding="utf-8")
    assert read_corpus(tmp_path).language == "zh"


def test_ace_format_documents(tmp_path):
    corpus = read_corpus(write_ace_corpus(tmp_path))
    assert corpus.protocol == "ace"
    assert sizes(corpus) == {"train": 30, "validation": 5, "test": 5}
    types = {event.type for document in corpus.splits["train"] for event in document.events}
    assert types == {"Attack", "Die", "Transport", "Meet", "Fine"}


def test_no_corpus(tmp_path):
    with pytest.raises(BioeeError, match="not a folder, an archive or one of mlee, pc"):
        read_corpus("mleee")
    with pytest.raises(BioeeError, match=r"holds no \.txt"):
        read_corpus(tmp_path)


@pytest.mark.parametrize(("kind", "top"), [("zip", "."), ("gztar", "release/notes")])
def test_an_archive_reads_as_its_folder(tmp_path, write_brat, kind, top):
    folder = tmp_path / "packed" / top
    write_brat(folder / "train", 3)
    write_brat(folder / "dev", 2)
    (tmp_path / "packed/__MACOSX").mkdir()
    corpus = read_corpus(shutil.make_archive(tmp_path / "notes-1.0", kind, tmp_path / "packed"))
    assert (corpus.name, sizes(corpus)) == ("notes-1.0", {"train": 3, "validation": 2})
    assert corpus.splits == read_corpus(folder).splits


def test_a_lone_split_in_an_archive_stays_that_split(tmp_path, write_brat):
    write_brat(tmp_path / "packed/test", 3)
    archive = shutil.make_archive(tmp_path / "notes", "zip", tmp_path / "packed")
    assert sizes(read_corpus(archive)) == {"test": 3}


def test_a_published_archive_is_recognised(shared):
    corpus = read_corpus(shared / "corpora/MLEE-1.0.2-rev1.tar.gz")
    assert (corpus.name, sizes(corpus)) == ("mlee", {"train": 131, "validation": 44, "test": 87})
