import hashlib
import logging
import multiprocessing
import shutil
import signal
from functools import cache

import pytest
from killed_training import train_until_killed
from tiny_training import cooking_documents, train_tiny

from bioee.errors import BioeeError
from bioee.formats.standoff import write_standoff

# An epoch has 2 steps in the treebank stage, 11 in the main one and 14 in the final fit.
SCHEDULES = {
    "epochs": {"final_fit": True, "treebank_epochs": 3},
    "steps": {"save_strategy": "steps", "save_steps": 4, "gradient_accumulation_steps": 2},
    "max steps": {"final_fit": True, "max_steps": 15},
}


def weights(folder):
    return hashlib.sha256((folder / "model.safetensors").read_bytes()).hexdigest()


def outcome(folder):
    """The configuration holds the thresholds."""
    return weights(folder), (folder / "config.json").read_text()


def kill(data, folder, *moment, **changes):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["bioee.training.run", "gensim"])
    process = context.Process(
        target=train_until_killed, args=(data, folder, *moment), kwargs=changes
    )
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL


@pytest.fixture(scope="module")
def unbroken(cooking, tmp_path_factory):
    @cache
    def run(schedule):
        folder = tmp_path_factory.mktemp("unbroken")
        train_tiny(cooking, folder, **SCHEDULES[schedule])
        return folder

    return run


@pytest.mark.parametrize(
    ("schedule", "stage", "method", "step", "resumed"),
    [
        ("epochs", "treebank-stage", "training_step", 3, "treebank-stage/checkpoint-2"),
        ("epochs", "", "training_step", 16, "checkpoint-11"),
        ("epochs", "", "_save_rng_state", 22, "checkpoint-11"),
        ("epochs", "final-stage", "training_step", 20, "final-stage/checkpoint-14"),
        ("steps", "", "training_step", 10, "checkpoint-8"),
        ("max steps", "final-stage", "_finalize_training", 15, "final-stage/checkpoint-15"),
    ],
)
def test_a_killed_run_ends_as_an_unbroken_one(
    cooking, unbroken, tmp_path, caplog, schedule, stage, method, step, resumed
):
    kill(cooking, tmp_path, stage, method, step, **SCHEDULES[schedule])
    with caplog.at_level(logging.INFO, "bioee"):
        train_tiny(cooking, tmp_path, **SCHEDULES[schedule])
    assert f"Resuming from {tmp_path / resumed}" in caplog.messages
    assert outcome(tmp_path) == outcome(unbroken(schedule))


def test_a_half_written_state_file_is_passed_over(cooking, unbroken, tmp_path):
    kill(cooking, tmp_path, "", "_save_rng_state", 12, **SCHEDULES["steps"])
    (tmp_path / "checkpoint-12" / "trainer_state.json").write_text('{"epoch": 2.0, "glob')
    train_tiny(cooking, tmp_path, **SCHEDULES["steps"])
    assert outcome(tmp_path) == outcome(unbroken("steps"))


def test_a_named_checkpoint_resumes_in_another_folder(cooking, unbroken, tmp_path, capsys):
    checkpoint = unbroken("steps") / "checkpoint-8"
    capsys.readouterr()
    train_tiny(cooking, tmp_path, resume_from_checkpoint=checkpoint, **SCHEDULES["steps"])
    assert capsys.readouterr().out.count("eval_f1") == 1  # the first epoch was not run again
    assert outcome(tmp_path) == outcome(unbroken("steps"))


def test_a_checkpoint_of_another_network_is_not_resumed(cooking, unbroken, tmp_path):
    checkpoint = unbroken("steps") / "checkpoint-8"
    with pytest.raises(BioeeError, match="other labels or sizes"):
        train_tiny(cooking, tmp_path, resume_from_checkpoint=checkpoint, hidden_size=32)
    with pytest.raises(BioeeError, match="not a checkpoint to resume from"):
        train_tiny(cooking, tmp_path, resume_from_checkpoint=cooking)


def test_only_the_same_run_resumes_unasked(cooking, tmp_path):
    data, folder = shutil.copytree(cooking, tmp_path / "data"), tmp_path / "run"
    kill(data, folder, "", "training_step", 12)
    refusal = "interrupted run with other flags, documents"
    with pytest.raises(BioeeError, match=refusal):
        train_tiny(data, folder, learning_rate=0.02)
    with pytest.raises(BioeeError, match=refusal):
        train_tiny(cooking, folder)  # the same file names in another folder
    write_standoff(cooking_documents(1, 9)[0], data / "cooking" / "train")
    with pytest.raises(BioeeError, match=refusal):
        train_tiny(data, folder)
    train_tiny(data, folder, resume_from_checkpoint="last")
    assert (folder / "model.safetensors").exists()


def test_a_finished_run_is_replaced_only_on_request_and_by_its_seed(cooking, unbroken, tmp_path):
    folder, flags = shutil.copytree(unbroken("steps"), tmp_path / "run"), SCHEDULES["steps"]
    files = sorted(folder.rglob("*"))
    for request in ({}, {"resume_from_checkpoint": "last"}):
        with pytest.raises(BioeeError, match="already holds a model"):
            train_tiny(cooking, folder, **flags, **request)
    with pytest.raises(OSError, match="absent"):
        train_tiny(cooking, folder, overwrite_output_dir=True, word_vectors="absent.vec")
    assert sorted(folder.rglob("*")) == files

    train_tiny(cooking, folder, overwrite_output_dir=True, seed=7, **flags)
    assert weights(folder) != weights(unbroken("steps"))
    train_tiny(cooking, folder, overwrite_output_dir=True, **flags)
    assert weights(folder) == weights(unbroken("steps"))
