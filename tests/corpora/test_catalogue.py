import csv
import hashlib
from functools import cache

import pytest
from ace_documents import write_ace_document

from bioee.corpora import drop_overlap, read_corpus
from bioee.corpora.ace_split import SPLIT_BY_DOCUMENT
from bioee.errors import BioeeError


@pytest.fixture(scope="module")
def corpus(shared):
    return cache(lambda name: read_corpus(name, data_dir=shared / "corpora"))


def total(documents, part):
    return sum(len(getattr(document, part)) for document in documents)


@pytest.mark.parametrize(
    ("name", "documents", "events", "given"),
    [
        ("mlee", [131, 44, 87], [3297, 1175, 2206], [4147, 1431, 2713]),
        ("pc", [260, 90, 175], [5992, 2129, 0], [7855, 2734, 5312]),
        ("ge11", [908, 259, 347], [10310, 3250, 0], [11625, 4690, 5301]),
        ("cg", [300, 100, 200], [8803, 2915, 0], [10935, 3634, 6955]),
    ],
)
def test_published_counts_of_the_event_corpora(corpus, name, documents, events, given):
    splits = [corpus(name).splits[split] for split in ("train", "validation", "test")]
    assert [len(split) for split in splits] == documents
    assert [total(split, "events") for split in splits] == events
    assert [total(split, "given_entities") for split in splits] == given


def test_published_counts_of_ddi(corpus):
    def counts(documents):
        drugs = [
            sum(start <= drug.start < end for drug in document.entities)
            for document in documents
            for start, end in document.sentences
        ]
        pairs = sum(n * (n - 1) // 2 for n in drugs)
        return len(documents), total(documents, "entities"), total(documents, "relations"), pairs

    train, validation, test = corpus("ddi2013").splits.values()
    assert counts(train + validation) == (714, 14765, 4020, 27792)
    assert counts(test) == (191, 3040, 979, 5716)
    drugs = [drug for document in train + validation + test for drug in document.entities]
    assert sum(bool(drug.fragments) for drug in drugs) == 47
    assert sum(bool(drug.attributes) for drug in drugs) == 1


def test_published_counts_of_cec(corpus):
    splits = corpus("cec").splits.values()
    assert [len(split) for split in splits] == [232, 50, 50]
    assert sum(total(split, "events") for split in splits) == 5954


@pytest.mark.parametrize(("name", "expected"), [("ddi2013", "dcb29af5"), ("cec", "b3927209")])
def test_drawn_splits_never_change(corpus, name, expected):
    ids = "|".join(" ".join(sorted(d.id for d in split)) for split in corpus(name).splits.values())
    assert hashlib.sha256(ids.encode()).hexdigest()[:8] == expected


@pytest.mark.parametrize("name", ["mlee", "pc", "ge11", "cg", "ddi2013", "cec"])
def test_every_mention_is_at_its_offsets(corpus, name):
    for split in corpus(name).splits.values():
        for document in split:
            for mention in (*document.entities, *(event.trigger for event in document.events)):
                assert document.text[mention.start : mention.end] == mention.text != ""


@pytest.mark.parametrize("name", ["pc", "ge11", "cg"])
def test_hidden_test_gold_is_refused(corpus, name):
    assert corpus(name).labelled("validation") == corpus(name).splits["validation"]
    with pytest.raises(BioeeError, match="no public gold"):
        corpus(name).labelled("test")


def test_the_guard_finds_mlee_in_cg(corpus):
    training = corpus("cg").splits["train"] + corpus("cg").splits["validation"]
    mlee = corpus("mlee").splits
    assert len(drop_overlap(training, mlee["test"])[1]) == 4
    assert len(drop_overlap(training, mlee["validation"])[1]) == 41


def test_the_english_ace_split_is_the_customary_one(shared):
    with (shared / "corpora/ace2005-english-split.csv").open() as file:
        listed = {row["document"].split("/")[-1]: row["split"] for row in csv.DictReader(file)}
    names = {"dev": "validation", "test": "test"}
    assert {name: names[s] for name, s in listed.items() if s != "train"} == SPLIT_BY_DOCUMENT


def test_english_ace_reads_timex2norm_only(tmp_path, caplog):
    news = tmp_path / "LDC2006T06/ace_2005_td_v7/data/English/nw"
    ids = {"train": "NEWS", "validation": "AFP_ENG_20030304.0250", "test": "AFP_ENG_20030401.0476"}
    for name in ids.values():
        write_ace_document(news / "timex2norm", name, ["[PER:Victim|He] {Life.Die|died}."])
        write_ace_document(news / "adj", name, ["He died."])
    ace = read_corpus("ace2005-en", data_dir=tmp_path)
    assert {split: [(d.id, len(d.events)) for d in ace.splits[split]] for split in ids} == {
        split: [(name, 1)] for split, name in ids.items()
    }
    assert ace.protocol == "ace"
    assert "ace2005-en has 599 documents, but" in caplog.text


def test_chinese_ace_is_drawn_from_adj(tmp_path):
    for number in range(633):
        sentence = "[PER:Victim|一名|船员]{Life.Die|遇难}。"
        write_ace_document(tmp_path / "data/Chinese/bn/adj", f"NEWS{number}", [sentence])
    ace = read_corpus("ace2005-zh", data_dir=tmp_path)
    assert [len(split) for split in ace.splits.values()] == [534, 33, 66]
    assert (ace.language, ace.splits["test"][0].entities[0].text) == ("zh", "船员")
