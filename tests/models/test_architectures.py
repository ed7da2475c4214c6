"""What every architecture, in every variant, must do."""

from dataclasses import replace

import pytest
import torch
from tiny_training import cooking_documents, train_tiny
from transformers import AutoModel

from bioee.document import Document
from bioee.formats import to_record
from bioee.inference import Extractor
from bioee.scoring import score_documents

_NO_TREES = {"graph_layers": 0, "treebank": None}
VARIANTS = {
    "eegcn without characters or attention": {"use_characters": False, "attention_heads": 0},
    "eegcn without BiLSTM": {"use_lstm": False, "average_edges": False},
    "eegcn without graph": _NO_TREES,
    "eegcn as a pipeline": {"joint": False, "null_class_weight": 0.5},
}


@pytest.fixture(scope="module", params=["eegcn", *VARIANTS])
def checkpoint(request, cooking, tmp_path_factory):
    if request.param == "eegcn":
        return request.getfixturevalue("tiny_checkpoint")
    folder = tmp_path_factory.mktemp("variant")
    flags = {"num_train_epochs": 25, "eval_strategy": "no", "save_strategy": "no"}
    train_tiny(cooking, folder, **flags | VARIANTS[request.param])
    return folder


@pytest.fixture(scope="module")
def extractor(checkpoint):
    return Extractor(AutoModel.from_pretrained(checkpoint))


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(approximately, value))
    return pytest.approx(value, abs=2e-4) if isinstance(value, float) else value


def test_it_learns_a_tiny_corpus(extractor):
    gold = cooking_documents(12, 1)
    for entities in ("given", "find"):
        report = score_documents(gold, list(extractor.extract(gold, entities=entities)))
        assert min(report.events.f1, report.modifications.f1, report.entities.f1) > 95


def test_it_predicts_identically_after_save_and_load(extractor, tmp_path):
    extractor.model.save_pretrained(tmp_path)
    documents = cooking_documents(3, 5)
    reloaded = Extractor(AutoModel.from_pretrained(tmp_path))
    assert list(reloaded.extract(documents)) == list(extractor.extract(documents))


def test_a_result_does_not_depend_on_what_shares_its_batch(extractor):
    documents = cooking_documents(3, 6)
    documents[1] = replace(documents[1], entity_mode="find")
    documents += [Document("word", "boils"), Document("long", "Bo boils rice and " * 30)]
    alone = [to_record(next(extractor.extract([item], min_score=0.01))) for item in documents]
    for step in (1, -1):
        together = extractor.extract(documents[::step], min_score=0.01)
        assert list(map(to_record, together))[::step] == approximately(alone)


def test_a_batch_with_no_annotation_has_a_finite_loss(extractor):
    model = extractor.model
    batch = model.processor({"text": "Yes", "entities": []})
    empty = {"events": torch.zeros(0, 4).long(), "arguments": torch.zeros(0, 3).long()}
    loss = model(**batch, **empty, trigger_tags=torch.tensor([[0]])).loss
    loss.backward()
    assert all(p.grad.isfinite().all() for p in model.parameters() if p.grad is not None)
    assert loss.isfinite()
