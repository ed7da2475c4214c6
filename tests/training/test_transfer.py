"""`--init_from` a checkpoint whose labels have other numbers."""

from dataclasses import replace

import pytest
import torch
from tiny_architectures import SETUPS, train_setup
from tiny_corpora import DOCUMENTS, write_corpus

from bioee.document import Argument, Document, Event, Mention, Relation, Trigger
from bioee.errors import BioeeError
from bioee.inference import Extractor, load_model
from bioee.scoring import score_documents


def with_new_labels(corpus):
    """They sort before the old ones, which moves every row that stands for a label."""
    entities = Mention("T1", "Aa", 0, 2, "Xu"), Mention("T2", "Aa", 8, 10, "Yi")
    document = Document("new", "Xu awes Yi", entities)
    if corpus == "remedies":
        return replace(document, relations=(Relation("R1", "awe", "T1", "T2"),))
    event = Event("E1", "Awe", Trigger(3, 7, "awes"), (Argument("Actor", "T1"),))
    return replace(document, events=(event,))


@pytest.mark.parametrize("name", SETUPS)
def test_what_was_learned_survives_new_labels(name, trained, invented, tmp_path, caplog):
    setup, old = SETUPS[name], load_model(trained(name))
    documents = DOCUMENTS[setup.corpus](4, 1)
    train = [*documents, with_new_labels(setup.corpus)]
    corpus = write_corpus(tmp_path / "more", train, DOCUMENTS[setup.corpus](1, 9))
    flags = {"corpus": corpus, "init_from": trained(name), "max_steps": 1}
    new = train_setup(
        setup, invented, tmp_path / "run", learning_rate=0, encoder_learning_rate=0, **flags
    )
    assert "do not fit" not in caplog.text
    assert new.labels.mention_types[0] == "Aa"

    predicted = list(Extractor(new).extract(documents, thresholds=old.thresholds()))
    report = score_documents(documents, predicted)
    assert getattr(report, setup.measures.split()[0]).f1 > 90
    if name == "crfattn":
        places = [[m.labels.tag_ids[tag] for tag in old.labels.tag_ids] for m in (old, new)]
        assert places[0] != places[1]
        assert new.crf.transitions[places[1]][:, places[1]].equal(old.crf.transitions)
    if name == "agcee":
        assert new.sentence_vectors.table.equal(old.sentence_vectors.table)
    if old.pretrained:
        torch.testing.assert_close(new.pretrained.state_dict(), old.pretrained.state_dict())


def test_a_checkpoint_of_another_architecture_names_the_flag_to_pass(trained, invented, tmp_path):
    with pytest.raises(BioeeError, match="names a crfattn model: pass --architecture crfattn"):
        train_setup(SETUPS["eegcn"], invented, tmp_path, init_from=trained("crfattn"))
