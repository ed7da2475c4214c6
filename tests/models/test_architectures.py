"""What every architecture, in every variant, must do."""

from dataclasses import replace

import pytest
import torch
from comparisons import approximately
from safetensors.torch import load_file
from tiny_architectures import PARSED, SETUPS, train_setup
from tiny_corpora import DOCUMENTS
from transformers import AutoModel

from bioee.document import Document
from bioee.features.labels import IGNORED
from bioee.formats import to_record
from bioee.formats.validation import validate
from bioee.inference import Extractor
from bioee.scoring import score_documents

# The paper's ablations are trained to the end, as `SETUPS` are.
ABLATIONS = {
    "eegcn without characters or attention": {"use_characters": False, "attention_heads": 0},
    "eegcn without BiLSTM": {"use_lstm": False, "average_edges": False},
    "eegcn without graph": {"graph_layers": 0},
    "eegcn as a pipeline": {"joint": False, "null_class_weight": 0.5},
}
# These take a few steps.
VARIANTS = [
    ("eegcn", {"character_encoder": "lstm", "blind_entities": True, "joint": False, **PARSED}),
    ("eegcn relations", {"graph_layers": 0, "use_lstm": False, "attention_heads": 0}),
    ("crfattn", {"character_encoder": "lstm", "attention_heads": 0}),
    ("crfattn", {"use_characters": False, "encoder": "bert"}),
    ("eiegat", {"reverse_edges": False, "self_loops": False, "cell": "lstm", "graph_layers": 2}),
    ("eiegat", {"graph_attention": False, "edge_size": 0, "encoder": "bert"}),
    ("sdpgru", {"use_sentence": False, "filter_pairs": False, "encoder": "bert"}),
    ("sdpgru", {"use_path": False, "attention_heads": 0, "parser_package": None}),
    ("agcee", {"fusion": "none", "cell": "lstm", "encoder": "bert"}),
    ("agcee", {"fusion": "concatenation", "cell": "indrnn", "layers": 2}),
    ("agcee", {"fusion": "self-attention", "cell": "indylstm"}),
]
ODD_TEXTS = ["boils", "", "煮", " \n", "Nothing happened.", "风很大。", "\x07"]


@pytest.fixture(scope="module", params=[*SETUPS, *ABLATIONS])
def name(request):
    return request.param


@pytest.fixture(scope="module")
def setup(name):
    return SETUPS.get(name, SETUPS["eegcn"])


@pytest.fixture(scope="module")
def checkpoint(name, setup, trained, invented, tmp_path_factory):
    if name in SETUPS:
        return trained(name)
    folder = tmp_path_factory.mktemp("ablation")
    train_setup(setup, invented, folder, **ABLATIONS[name])
    return folder


@pytest.fixture(scope="module")
def extractor(checkpoint):
    return Extractor(AutoModel.from_pretrained(checkpoint))


def mixed_documents(setup):
    """Of unlike lengths, with and without given entities."""
    documents = DOCUMENTS[setup.corpus](2, 6)
    documents[1] = replace(documents[1], entity_mode="find")
    one_sentence = documents[0].text.replace(".", " and").replace("。", "，")
    return [*documents, Document("word", "boils"), Document("long", one_sentence)]


def records(extractor, documents):
    return list(map(to_record, extractor.extract(documents, min_score=0.01)))


def unannotated_loss(model, texts):
    batch = model.processor(texts)
    zeros = torch.zeros_like(batch["input_ids"])
    if model.config.trees == "builtin":
        batch |= {"heads": zeros, "dependency_labels": zeros}
    tags = zeros.masked_fill(torch.arange(zeros.shape[1]) >= batch["lengths"][:, None], IGNORED)
    widths = {"events": 4, "arguments": 3, "relations": 3}
    empty = {name: zeros.new_zeros(0, width) for name, width in widths.items()}
    return model(**batch, **empty, trigger_tags=tags).loss


def assert_every_weight_has_a_gradient(model):
    """With no pair and no event. A process that skipped a weight would stall the others."""
    loss = unannotated_loss(model.train(), ["Yes", "Not at all"])
    loss.backward()
    weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    assert loss.isfinite()
    assert [name for name, weight in weights.items() if weight.grad is None] == []
    assert [name for name, weight in weights.items() if not weight.grad.isfinite().all()] == []


def load_into_poisoned_memory(folder):
    torch.use_deterministic_algorithms(True)  # fills fresh memory with NaN, or the largest integer
    try:
        return AutoModel.from_pretrained(folder)
    finally:
        torch.use_deterministic_algorithms(False)


@pytest.mark.parametrize("entities", ["given", "find"])
def test_it_learns_a_tiny_corpus(extractor, setup, entities):
    gold = DOCUMENTS[setup.corpus](12, 1)
    report = score_documents(gold, list(extractor.extract(gold, entities=entities)))
    scores = {measure: getattr(report, measure).f1 for measure in setup.measures.split()}
    assert min(scores.values()) > 95, scores


def test_it_predicts_identically_after_save_and_load(extractor, setup, tmp_path):
    extractor.model.save_pretrained(tmp_path)
    documents = DOCUMENTS[setup.corpus](3, 5)
    reloaded = Extractor(AutoModel.from_pretrained(tmp_path))
    assert list(reloaded.extract(documents)) == list(extractor.extract(documents))


def test_it_runs_in_bfloat16(checkpoint, setup):
    gold = DOCUMENTS[setup.corpus](4, 1)
    extractor = Extractor(AutoModel.from_pretrained(checkpoint, dtype="bfloat16"))
    report = score_documents(gold, list(extractor.extract(gold)))
    assert getattr(report, setup.measures.split()[0]).f1 > 85


def test_no_memory_is_left_uninitialised(checkpoint, extractor, setup):
    model, documents = load_into_poisoned_memory(checkpoint), mixed_documents(setup)
    saved = load_file(checkpoint / "model.safetensors")
    torch.testing.assert_close(model.state_dict(), saved, rtol=0, atol=0)
    assert all(buffer.float().abs().max() < 1e6 for buffer in model.buffers())
    assert records(Extractor(model), documents) == records(extractor, documents)


def test_a_result_does_not_depend_on_what_shares_its_batch(extractor, setup):
    documents = mixed_documents(setup)
    alone = [records(extractor, [item])[0] for item in documents]
    for step in (1, -1):
        assert records(extractor, documents[::step])[::step] == approximately(alone)


@pytest.mark.parametrize("text", ODD_TEXTS)
def test_one_word_no_word_and_no_entity(extractor, text):
    for entities in ("given", "find"):
        [result] = extractor.extract([Document("odd", text)], entities=entities, min_score=0)
        assert validate(result).text == text
        assert len(result.sentences) == bool(text.strip())


def test_a_sentence_that_it_learned_to_pass_over_gives_nothing(extractor, setup):
    text = "风很大。" if setup.corpus == "errands" else "Nothing happened."
    [result] = extractor.extract([Document("plain", text)])
    assert (result.entities, result.events, result.relations) == ((), (), ())


def test_a_batch_with_no_annotation_has_a_finite_loss_and_every_gradient(checkpoint):
    assert_every_weight_has_a_gradient(AutoModel.from_pretrained(checkpoint))


@pytest.mark.parametrize(
    ("base", "flags"), VARIANTS, ids=[f"{base}: {', '.join(flags)}" for base, flags in VARIANTS]
)
def test_a_variant_trains_predicts_and_reloads(base, flags, invented, tmp_path):
    model = train_setup(SETUPS[base], invented, tmp_path, max_steps=3, **flags)
    reloaded, documents = load_into_poisoned_memory(tmp_path), mixed_documents(SETUPS[base])
    for flag in flags.keys() - {"encoder", "parser_package"}:
        assert getattr(reloaded.config, flag) == flags[flag]
    assert bool(reloaded.pretrained) == ("encoder" in flags)

    # So little is learned that results may be empty, and the loss is what shows the network.
    assert records(Extractor(reloaded), documents) == records(Extractor(model), documents)
    texts = [documents[-1].text, "Bo boils"]
    together = unannotated_loss(model.eval(), texts)
    assert unannotated_loss(reloaded, texts) == together
    alone = [unannotated_loss(reloaded, [text]) for text in texts]
    torch.testing.assert_close(together, sum(alone) / 2, rtol=1e-4, atol=0)
    assert_every_weight_has_a_gradient(reloaded)


@pytest.mark.parametrize("base", [name for name in SETUPS if name != "eegcn"])
def test_it_trains_in_bf16_with_rewordings_and_a_final_fit(base, invented, tmp_path):
    flags = {"bf16": True, "negation_share": 0.2, "final_fit": True, "max_steps": 2}
    model = train_setup(SETUPS[base], invented, tmp_path, **flags)
    assert all(score.split.endswith("before the final fit") for score in model.record.scores)
    assert {weight.dtype for weight in model.parameters()} == {torch.float32}
    assert unannotated_loss(model, ["Bo boils"]).isfinite()
