"""Which documents a run learns from, and which it may be scored on."""

import shutil
from dataclasses import replace

import pytest
from ace_documents import write_ace_corpus
from command_runs import run_bioee
from tiny_training import cooking_documents, tiny_flags, train_tiny, write_vectors

from bioee.corpora import digests, read_corpus
from bioee.document import Relation
from bioee.errors import BioeeError
from bioee.formats.standoff import write_standoff
from bioee.inference import Extractor
from bioee.training.evaluation import evaluate

TRAIN, DEV, TEST = cooking_documents(12, 1), cooking_documents(4, 2), cooking_documents(4, 3)


def write_corpus(folder, **splits):
    for split, documents in splits.items():
        for document in documents:
            write_standoff(document, folder / split)
    return folder


def trained_on(model, documents):
    return sum(digests(document) <= set(model.record.document_digests) for document in documents)


def scores(model):
    return {score.measure: score.f1 for score in model.record.scores}


def test_an_extra_corpus_loses_what_the_main_one_is_scored_on(cooking, tmp_path, caplog):
    copies = [replace(document, id=f"copy-{n}") for n, document in enumerate([DEV[0], *TEST[:2]])]
    own = cooking_documents(6, 4)
    extra = write_corpus(tmp_path / "extra", train=[*own, *copies], dev=cooking_documents(1, 5))
    model = train_tiny(cooking, tmp_path / "run", extra_corpus=extra, num_train_epochs=1)
    assert "extra: dropped 3 of 9 training documents" in caplog.text
    assert [trained_on(model, split) for split in (TRAIN, own, DEV, TEST)] == [12, 5, 0, 0]
    assert list(model.labels.schemas) == ["cooking", "extra"] == list(model.config.thresholds)


def test_the_final_fit_adds_validation_but_no_test_document(cooking, tmp_path):
    corpus = write_corpus(tmp_path / "meals", train=TRAIN, dev=[*DEV, TEST[0]], test=TEST)
    first = train_tiny(cooking, tmp_path / "first", corpus=corpus)
    final = train_tiny(cooking, tmp_path / "final", corpus=corpus, final_fit=True, do_predict=True)
    assert [trained_on(final, split) for split in (TRAIN, DEV, TEST)] == [12, 4, 0]
    assert final.config.thresholds == first.config.thresholds
    assert not final.triggers.weight.equal(first.triggers.weight)
    splits = {score.split for score in final.record.scores}
    assert splits == {"validation, before the final fit", "test"}
    with pytest.raises(BioeeError, match="4 of the 5 validation documents"):
        evaluate(Extractor(final), read_corpus(corpus), "validation")


def test_holding_out_leaves_validation_unseen(cooking, tmp_path):
    model = train_tiny(cooking, tmp_path, hold_out=0.25, num_train_epochs=1)
    assert [trained_on(model, split) for split in (TRAIN, DEV)] == [9, 0]
    assert {score.split for score in model.record.scores} == {"held-out slice of train"}


def test_what_an_ancestor_saw_is_never_held_out(cooking, tiny_checkpoint, tmp_path, caplog):
    corpus = write_corpus(tmp_path / "later", train=DEV, dev=[*TEST, TRAIN[0]], test=TRAIN[1:3])
    flags = {"corpus": corpus, "init_from": tiny_checkpoint, "word_vectors": None, "treebank": None}
    refusal = "2 of the 2 test documents of later"
    early = run_bioee("train", *tiny_flags(cooking, tmp_path / "run", do_predict=True, **flags))
    assert refusal in early.stderr and not (tmp_path / "run").exists()

    model = train_tiny(cooking, tmp_path / "run", num_train_epochs=1, **flags)
    assert "later: 1 of 5 validation documents are in this or an earlier run's" in caplog.text
    assert [trained_on(model, split) for split in (TRAIN, DEV, TEST)] == [12, 4, 0]
    run = run_bioee("evaluate", tmp_path / "run", "--corpus", corpus, "--split", "test")
    assert (run.status, run.stdout) == (1, "") and refusal in run.stderr


def test_a_test_split_without_gold_is_refused_before_training(cooking, tmp_path):
    corpus = shutil.copytree(cooking / "cooking", tmp_path / "blind")
    for path in corpus.glob("test/*.a2"):
        path.unlink()
    with pytest.raises(BioeeError, match="no public gold"):
        train_tiny(cooking, tmp_path / "run", corpus=corpus, do_predict=True)
    assert not (tmp_path / "run").exists()


def test_entities_alone_are_learned(cooking, tmp_path, caplog, capsys):
    def names_only(document):
        return replace(document, entities=document.given_entities, events=())

    splits = {"train": map(names_only, TRAIN), "dev": map(names_only, DEV)}
    corpus = write_corpus(tmp_path / "names", **splits)
    model = train_tiny(cooking, tmp_path / "run", corpus=corpus, num_train_epochs=6)
    assert "names has no events, so only its entities are learned" in caplog.text
    assert scores(model).keys() == {"Entities, from raw text"}
    assert scores(model)["Entities, from raw text"] > 90
    first_epoch = capsys.readouterr().out.split("'eval_f1': '")[1]
    assert not first_epoch.startswith("100")  # as given entities would score


def test_events_without_arguments_or_entities_are_learned(cooking, tmp_path):
    def bare(document):
        events = {(e.type, e.trigger): replace(e, arguments=()) for e in document.events}
        return replace(document, entities=(), events=tuple(events.values()))

    corpus = write_corpus(tmp_path / "bare", train=map(bare, TRAIN), dev=map(bare, DEV))
    model = train_tiny(cooking, tmp_path / "run", corpus=corpus, num_train_epochs=6)
    assert scores(model)["Events, from raw text"] > 90


def test_a_corpus_with_nothing_to_learn_is_refused(cooking, tmp_path):
    blank = [replace(document, entities=(), events=()) for document in TRAIN]
    with pytest.raises(BioeeError, match="no entity and no event"):
        train_tiny(cooking, tmp_path / "run", corpus=write_corpus(tmp_path / "blank", train=blank))


def test_ace_documents_give_trigger_and_argument_scores(cooking, tmp_path):
    corpus = write_ace_corpus(tmp_path / "news", documents=24)
    words = " ".join(document.text for document in read_corpus(corpus).splits["train"])
    write_vectors(tmp_path / "news.vec", words)
    flags = {"corpus": corpus, "word_vectors": tmp_path / "news.vec", "num_train_epochs": 8}
    model = train_tiny(cooking, tmp_path / "run", do_predict=True, **flags)
    assert model.record.scores[-1].split == "test"
    assert scores(model)["Triggers, given entities"] > 90
    assert scores(model)["Arguments, given entities"] > 75


def test_relations_beside_events_are_reported_as_not_learned(cooking, tmp_path, caplog):
    def with_relation(document):
        first, second = (entity.id for entity in document.given_entities[:2])
        return replace(document, relations=(Relation("R1", "Near", first, second),))

    corpus = write_corpus(tmp_path / "both", train=map(with_relation, TRAIN), dev=DEV)
    model = train_tiny(cooking, tmp_path / "run", corpus=corpus, max_steps=1)
    assert "12 relations, which are learned only from a corpus without events" in caplog.text
    assert not model.labels.relation_ids


def test_ddi_is_read_as_four_kinds_of_relation(shared, cooking, tmp_path, monkeypatch, caplog):
    def stop(examples, *_):
        raise BioeeError(" ".join(examples.schemas["ddi2013"].relation_types))

    monkeypatch.setattr("bioee.training.examples.Examples.labels", stop)
    flags = {"corpus": "ddi2013", "data_dir": shared / "corpora"}
    with pytest.raises(BioeeError, match=r"^advise effect int mechanism$"):
        train_tiny(cooking, tmp_path, **flags)
    assert "only its entities" not in caplog.text
