import json
import os
import re
import subprocess
import sys

import pytest
import torch
from command_runs import run_bioee
from safetensors.torch import load_file
from tiny_training import tiny_flags, train_tiny

from bioee.errors import BioeeError
from bioee.training.command_line import parse_arguments


def states(folder):
    """The state of each of the main stage's checkpoints, by step."""
    saved = (
        json.loads(path.read_text()) for path in folder.glob("checkpoint-*/trainer_state.json")
    )
    return {state["global_step"]: state for state in saved}


def logged(folder, name):
    history = states(folder)[max(states(folder))]["log_history"]
    return {entry["step"]: entry[name] for entry in history if name in entry}


def test_help_lists_our_flags_first():
    run = run_bioee("train", "--help")
    flags = re.findall(r"^  (--\w+)", run.stdout, re.MULTILINE)
    order = ["--recipe", "--corpus", "--output_dir", "--learning_rate", "--syntax", "--deepspeed"]
    assert run.status == 0
    assert [flag for flag in flags if flag in order] == order
    assert "The initial learning rate" in run.stdout


def test_flags_override_a_recipe(tmp_path):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text(
        "corpus: mlee\nextra_corpus: [cg, pc]\neval_strategy: no\nlearning_rate: 1e-4\n"
        "use_lstm: false\nhidden_size: 64\nlr_scheduler_kwargs: {num_cycles: 2}\n"
    )
    run = parse_arguments(["--hidden_size", "32", "--recipe", str(recipe), "--output_dir", "out"])
    assert (run.data.corpus, run.data.extra_corpus) == ("mlee", ["cg", "pc"])
    assert (run.training.eval_strategy, run.training.learning_rate) == ("no", 1e-4)
    assert run.training.lr_scheduler_kwargs == {"num_cycles": 2}
    assert run.model_options == {"use_lstm": False, "hidden_size": 32}


def test_the_published_command_has_no_token_and_no_folder():
    flags = "--corpus ~/study/notes --output-dir=ada/run --hub-token hf_1 --init_from org/model"
    assert parse_arguments(flags.split()).command == (
        "bioee train --corpus notes --output-dir run --init_from org/model"
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"corpus": None}, "--corpus and --output_dir are required"),
        ({"corpus": "no-such"}, "not a folder, an archive or one of mlee"),
        ({"lerning_rate": 1}, "unrecognized arguments: --lerning_rate"),
        ({"fp16": True, "use_cpu": True}, "on a CPU use --bf16"),
        ({"eval_strategy": "often"}, "often is not a valid"),
        ({"metric_for_best_model": "loss"}, "must be one of f1"),
        ({"syntax": "spacy"}, "syntax must be"),
        ({"parser_package": "craft"}, "not from both"),
        ({"init_from": "org/model"}, "drop --word_vectors"),
        ({"corpus_repeats": 0}, "at least 1"),
        ({"hold_out": 15}, "between 0 and 1"),
        ({"word_vectors": "absent.vec"}, "absent.vec"),
        ({"treebank": "absent.conllu"}, "absent.conllu"),
        ({"recipe": "absent.yaml"}, "absent.yaml"),
    ],
)
def test_a_bad_flag_is_refused_before_anything_is_written(cooking, tmp_path, changes, cause):
    run = run_bioee("train", *tiny_flags(cooking, tmp_path / "run", **changes))
    assert run.status and cause in run.stderr.splitlines()[-1]
    assert not (tmp_path / "run").exists()


def test_the_best_evaluation_is_the_one_kept(cooking, tmp_path):
    steps = {"eval_strategy": "steps", "eval_steps": 3, "save_strategy": "steps", "save_steps": 3}
    train_tiny(cooking, tmp_path, max_steps=15, greater_is_better=False, **steps)
    scores = logged(tmp_path, "eval_f1")
    assert list(scores) == [3, 6, 9, 12, 15]
    chosen = min(scores, key=scores.get)  # the lowest, which is sure not to be the last
    assert chosen != 15
    kept, expected = (
        load_file(tmp_path / at / "model.safetensors") for at in ("", f"checkpoint-{chosen}")
    )
    torch.testing.assert_close(kept, expected, rtol=0, atol=0)


def test_no_evaluation_and_no_checkpoint_still_give_a_scored_model(cooking, tmp_path, capsys):
    model = train_tiny(cooking, tmp_path, eval_strategy="no", save_strategy="no", do_predict=True)
    assert "eval_f1" not in capsys.readouterr().out
    assert not list(tmp_path.rglob("checkpoint-*"))
    assert {score.split for score in model.record.scores} == {"validation", "test"}
    assert "| cooking | test | Events, from raw text |" in (tmp_path / "README.md").read_text()


def test_flags_about_evaluation_spare_the_stages_that_have_none(cooking, tmp_path):
    flags = {"save_strategy": "best", "eval_on_start": True, "final_fit": True}
    train_tiny(cooking, tmp_path, num_train_epochs=1, **flags)
    assert list(logged(tmp_path, "eval_f1")) == [0, 11]
    assert list(states(tmp_path / "final-stage")) == [14]


def test_accumulation_averages_the_loss_over_fewer_steps(cooking, tmp_path):
    losses = {}
    for batches in (1, 3):
        flags = {"gradient_accumulation_steps": batches, "per_device_train_batch_size": 7}
        train_tiny(cooking, tmp_path / str(batches), learning_rate=0, num_train_epochs=1, **flags)
        losses |= logged(tmp_path / str(batches), "loss")
    assert losses[4] == pytest.approx(losses[12], rel=0.05)


def test_adadelta_learns_with_its_own_defaults(cooking, tmp_path):
    train_tiny(cooking, tmp_path, adadelta=True, learning_rate=None, num_train_epochs=4)
    optimiser = torch.load(tmp_path / "checkpoint-44" / "optimizer.pt", weights_only=True)
    assert "rho" in optimiser["param_groups"][0]
    losses = logged(tmp_path, "loss")
    assert losses[44] < 0.85 * losses[11]


def test_a_run_that_diverges_saves_no_model(cooking, tmp_path):
    with pytest.raises(BioeeError, match="diverged"):
        train_tiny(cooking, tmp_path, learning_rate=1e30)
    assert not (tmp_path / "model.safetensors").exists()


BF16 = """
import sys, torch
from bioee.cli import main

def note(module, inputs, output):
    if isinstance(module, torch.nn.Linear) and output.dtype == torch.bfloat16:
        print("computed in bf16")
        hook.remove()

hook = torch.nn.modules.module.register_module_forward_hook(note)
main(["train", *sys.argv[1:]])
"""


@pytest.mark.parametrize("instructions", ["ALL", "AVX2"])
def test_bf16_learns_on_a_cpu(cooking, tmp_path, instructions):
    flags = tiny_flags(cooking, tmp_path, bf16=True, use_cpu=True, num_train_epochs=3)
    environment = os.environ | {"ONEDNN_MAX_CPU_ISA": instructions}
    done = subprocess.run(
        [sys.executable, "-c", BF16, *flags], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "computed in bf16" in done.stdout
    losses = logged(tmp_path, "loss")
    assert losses[33] < 0.75 * losses[11]
    assert {w.dtype for w in load_file(tmp_path / "model.safetensors").values()} == {torch.float32}
