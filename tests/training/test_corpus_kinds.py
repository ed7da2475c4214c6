"""Which architecture learns which kind of corpus, and what it is then judged by."""

import pytest
from tiny_architectures import SETUPS, train_setup
from tiny_corpora import remedy_documents

from bioee.errors import BioeeError
from bioee.inference import Extractor, load_model
from bioee.tasks import DETECTION_TASK, EVENT_TASK, INTERACTION_TASK


@pytest.mark.parametrize(
    ("name", "corpus", "cause"),
    [
        ("crfattn", "remedies", "remedies has relations, which crfattn cannot learn: use eegcn"),
        ("eiegat", "remedies", "which eiegat cannot learn"),
        ("agcee", "remedies", "which agcee cannot learn"),
        ("sdpgru", "cooking", "sdpgru learns relations, from a corpus that has those"),
    ],
)
def test_a_corpus_of_the_wrong_kind_is_refused(name, corpus, cause, invented, tmp_path):
    with pytest.raises(BioeeError, match=cause):
        train_setup(SETUPS[name], invented, tmp_path, corpus=invented / corpus)


def test_the_right_architecture_then_trains_in_the_same_folder(invented, tmp_path):
    flags = {"corpus": invented / "remedies", "max_steps": 1}
    with pytest.raises(BioeeError, match="use eegcn or sdpgru"):
        train_setup(SETUPS["crfattn"], invented, tmp_path, **flags)
    assert train_setup(SETUPS["sdpgru"], invented, tmp_path, **flags).tasks == (INTERACTION_TASK,)


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("sdpgru", {"use_sentence": False, "use_path": False}, "needs use_sentence or use_path"),
        ("eiegat", {"cell": "rnn"}, "cell must be 'gru' or 'lstm', not 'rnn'"),
        ("crfattn", {"character_encoder": "gru"}, "must be 'cnn' or 'lstm'"),
        ("agcee", {"groups": 5}, "groups must divide"),
        ("agcee", {"groups": 0}, "groups"),
        ("agcee", {"attention_heads": 5}, "attention_heads must divide"),
        ("agcee", {"attention_heads": 0}, "attention_heads"),
        ("agcee", {"fusion": "sum"}, "fusion must be"),
    ],
)
def test_an_impossible_variant_is_refused(name, flags, cause, invented, tmp_path):
    with pytest.raises(BioeeError, match=cause):
        train_setup(SETUPS[name], invented, tmp_path / "run", **flags)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("name", "measures"),
    [
        ("eegcn relations", ["Relations, given entities", "Relations, from raw text"]),
        ("sdpgru", ["Relations, given entities", "Relations, from raw text"]),
        ("eiegat", ["Triggers, given entities", "Triggers, from raw text"]),
        ("agcee", ["Triggers, from raw text", "Arguments, from raw text"]),
    ],
)
def test_the_card_shows_the_measures_of_the_models_task(name, measures, trained):
    scores = {score.measure: score.f1 for score in load_model(trained(name)).record.scores}
    assert list(scores) == [*measures, "Entities, from raw text"]
    assert min(scores.values()) > 80
    assert measures[0] in (trained(name) / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["sdpgru", "eiegat", "agcee"])
def test_epochs_are_chosen_by_that_measure(name, invented, tmp_path, trained, capsys):
    flags = {"init_from": trained(name), "eval_strategy": "epoch", "save_strategy": "epoch"}
    capsys.readouterr()
    train_setup(SETUPS[name], invented, tmp_path, max_steps=1, **flags)
    assert float(capsys.readouterr().out.split("'eval_f1': '")[1].split("'")[0]) > 80


def test_one_eegcn_learns_events_and_relations_and_picks_the_schema_by_task(invented, tmp_path):
    flags = {"extra_corpus": invented / "remedies", "num_train_epochs": 6, "graph_layers": 0}
    model = train_setup(SETUPS["eegcn"], invented, tmp_path, **flags)
    assert model.tasks == (EVENT_TASK, DETECTION_TASK, INTERACTION_TASK)
    [gold] = remedy_documents(1, 1)
    [as_relations] = Extractor(model, task=INTERACTION_TASK).extract([gold])
    [as_events] = Extractor(model).extract([gold])
    assert as_relations.relations and not as_relations.events
    assert not as_events.relations
