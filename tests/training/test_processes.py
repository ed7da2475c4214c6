"""Two real processes under `accelerate launch`."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from tiny_training import tiny_flags

from bioee.corpora import read_corpus
from bioee.inference import Extractor
from bioee.training.evaluation import card_scores, evaluate

TESTS = Path(__file__).parents[1]
# An epoch has 21 steps, so the run that dies at step 33 resumes within the second.
CHANGES = {
    "per_device_train_batch_size": 2,
    "save_strategy": "steps",
    "save_steps": 10,
    "do_predict": True,
    "use_cpu": True,
    "ddp_timeout": 120,
}


def launch(script, *arguments):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        *(sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", 2),
        *("--main_process_ip", "127.0.0.1", "--main_process_port", port, script, *arguments),
    ]
    loopback = socket.if_indextoname(1)
    environment = os.environ | {"PYTHONPATH": str(TESTS), "GLOO_SOCKET_IFNAME": loopback}
    return subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(cooking, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranks")
    done = launch(TESTS / "training" / "two_ranks.py", cooking, folder, json.dumps(CHANGES))
    assert "SIGKILL" in done.stderr, done.stderr
    return folder


@pytest.mark.parametrize("rank", [0, 1])
def test_each_rank_meets_batches_without_events_and_hears_of_a_refusal(folder, rank):
    facts = json.loads((folder / f"rank-{rank}.json").read_text())
    assert facts["processes"] == 2
    assert facts["batches without events"] > 0
    assert "already holds a model" in facts["refusal"]


@pytest.mark.parametrize("split", ["validation", "test"])
def test_the_score_is_what_one_process_gives(folder, cooking, split):
    extractor = Extractor.from_pretrained(folder / "unbroken", device="cpu")
    corpus = read_corpus(cooking / "cooking")
    reports = [evaluate(extractor, corpus, split, entities=mode) for mode in ("given", "find")]
    recorded = [score for score in extractor.model.record.scores if score.split == split]
    assert recorded == card_scores(extractor, "cooking", split, *reports)
    assert recorded[0].f1 > 0


def test_a_killed_run_ends_as_an_unbroken_one(folder, cooking):
    flags = tiny_flags(cooking, folder / "killed", **CHANGES)
    done = launch(TESTS.parent / "examples" / "train_event.py", *flags)
    assert done.returncode == 0, done.stderr
    assert f"Resuming from {folder / 'killed' / 'checkpoint-30'}" in done.stderr
    for name in ("model.safetensors", "config.json"):
        assert (folder / "killed" / name).read_bytes() == (folder / "unbroken" / name).read_bytes()
