import shutil

import pytest
import torch
from command_runs import run_bioee
from safetensors.torch import load_file
from tiny_architectures import SETUPS, train_setup
from tiny_encoders import write_roberta
from tiny_training import cooking_documents

from bioee.errors import BioeeError
from bioee.features.collator import TokenGraphCollator
from bioee.inference import Extractor, load_model
from bioee.training.encoders import Encoder, with_encoder_states
from bioee.training.examples import Examples

SETUP = SETUPS["eegcn with an encoder"]
QUERY = "encoder.layer.0.attention.self.query.weight"


def test_a_checkpoint_needs_and_names_no_folder_of_its_encoder(invented, tmp_path):
    source, folder = write_roberta(tmp_path / "private" / "mine"), tmp_path / "run"
    model = train_setup(SETUP, invented, folder, encoder=source, encoder_layers=1, max_steps=3)
    shutil.rmtree(source)
    reloaded = Extractor.from_pretrained(folder, device="cpu").model
    assert reloaded.pretrained.model.config.num_hidden_layers == 1

    def states(one):
        batch = one.processor("Ada boils " + "rice and " * 20)
        words = batch["input_ids"]
        return one.pretrained(batch["pieces"], batch["piece_counts"], words, words >= 0)

    assert states(reloaded).equal(states(model.eval()))
    files = [file for file in folder.rglob("*") if file.is_file()]
    assert [file.name for file in files if b"private/" in file.read_bytes()] == []
    assert ("encoder", "mine") in [(item.name, item.source) for item in reloaded.record.sources]


@pytest.mark.parametrize("adadelta", [False, True])
def test_the_encoder_learns_at_its_own_rate(adadelta, invented, tmp_path):
    def weights(name, own, other):
        flags = {"encoder_learning_rate": own, "learning_rate": other, "adadelta": adadelta}
        model = train_setup(SETUP, invented, tmp_path / name, max_steps=2, **flags)
        return model.pretrained.model.state_dict()[QUERY], model.triggers.weight

    published = load_file(invented / "bert" / "model.safetensors")[QUERY]
    (still, moved_head), (moved, still_head) = weights("head", 0, 0.1), weights("own", 0.1, 0)
    assert still.equal(published) and not moved.equal(published)
    assert not moved_head.equal(still_head)


def test_a_run_with_an_encoder_resumes_exactly(invented, tmp_path):
    flags = {"max_steps": 6, "save_strategy": "steps", "save_steps": 3}
    flags |= {"encoder_learning_rate": 1e-3}
    unbroken = train_setup(SETUP, invented, tmp_path / "unbroken", **flags)
    checkpoint = tmp_path / "unbroken" / "checkpoint-3"
    resumed = train_setup(
        SETUP, invented, tmp_path / "resumed", resume_from_checkpoint=checkpoint, **flags
    )
    assert not (tmp_path / "resumed" / "checkpoint-3").exists()
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict(), rtol=0, atol=0)


def test_an_encoders_input_embeddings_serve_as_word_vectors(invented, tmp_path):
    flags = {"word_vectors": invented / "bert", "max_steps": 1}
    model = train_setup(SETUPS["crfattn"], invented, tmp_path, **flags)
    assert {"boil", "rice"} <= set(model.processor.vocabulary.words)
    assert (model.config.vector_size, model.pretrained) == (16, None)


def test_a_folder_without_an_encoder_is_refused_before_anything_is_written(invented, tmp_path):
    with pytest.raises(BioeeError, match="cannot be loaded as an encoder"):
        train_setup(SETUP, invented, tmp_path / "run", encoder=invented / "cooking")
    assert not (tmp_path / "run").exists()


def test_more_layers_than_the_encoder_has_are_refused(invented):
    with pytest.raises(BioeeError, match="layers"):  # or the others would be random
        Encoder.load(str(invented / "bert"), 3)


@pytest.mark.parametrize(("content", "cause"), [(None, "no pieces.json"), ("{", "damaged")])
def test_a_fault_in_the_pieces_is_named_in_one_line(content, cause, trained, tmp_path):
    folder = shutil.copytree(trained("eegcn with an encoder"), tmp_path / "copy")
    (folder / "pieces.json").unlink()
    if content:
        (folder / "pieces.json").write_text(content)
    run = run_bioee("extract", "--text", "Bo boils rice.", "--model", folder)
    [line] = run.stderr.splitlines()
    assert run.status == 1 and cause in line


def test_a_frozen_encoders_stored_states_give_the_loss_that_it_gives(trained):
    model = load_model(trained("eegcn with an encoder"))
    vocabulary = model.processor.vocabulary
    examples = Examples.of({"cooking": cooking_documents(3, 8)}, vocabulary)
    table = examples.table(vocabulary, model.labels, None)
    stored = with_encoder_states(table, model, bf16=False)
    live, replayed = (TokenGraphCollator(one)([20, 3, 7, 0]) for one in (table, stored))
    assert "pieces" not in replayed
    torch.testing.assert_close(model(**replayed).loss, model(**live).loss, rtol=1e-3, atol=1e-4)
