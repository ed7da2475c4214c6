"""Pushing and loading, in processes of their own: the Hub's address is read on import."""

import json
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import yaml
from command_runs import run_bioee
from huggingface_hub import HfApi
from loopback_hub import TOKEN, LoopbackHub
from tiny_training import tiny_flags

from bioee.document import Document
from bioee.formats.records import to_record
from bioee.inference import Extractor

FILES = {
    "README.md",
    "config.json",
    "load_bioee.py",
    "model.safetensors",
    "processor_config.json",
    "training_record.json",
    "vocabulary.txt",
}
TEXT = "Ada stops the boiling of rice and plums. Bo never boils beans."

PUSH = """
import json, sys
from command_runs import run_bioee
from transformers import AutoModel, pipeline

checkpoint, token, *flags = sys.argv[1:]
model = AutoModel.from_pretrained(checkpoint)
model.push_to_hub("org/eegcn-mlee", token=token)
pipeline("biomedical-event-extraction", checkpoint).push_to_hub("org/piped", token=token)
model.save_pretrained("saved", push_to_hub=True, token=token, private=True)
model.save_pretrained("draft", push_to_hub=True, repo_id="org/draft", token=token, revision="next")
runs = {
    "wrong token": run_bioee("train", *flags, "--output_dir=refused", "--hub_token=hf_wrong"),
    "trained": run_bioee("train", *flags, f"--hub_token={token}"),
    "pickle only": run_bioee("extract", "--text", "Bo.", "--model", "org/pickled"),
}
print(json.dumps({name: [run.status, run.stderr] for name, run in runs.items()}))
"""

# Each way in is tried first, in a fork that has yet to import bioee.
LOAD = """
import json, multiprocessing, sys
from transformers import AutoModel, AutoProcessor, pipeline

TASK, NAME, TEXT = "biomedical-event-extraction", "org/eegcn-mlee", sys.argv[1]

def load(first, is_imported):
    assert "bioee" not in sys.modules
    if is_imported:
        import bioee
    trust = {} if is_imported else {"trust_remote_code": True}
    if first == "pipeline":
        extract = pipeline(TASK, model=NAME, **trust)
    else:
        order = [AutoModel, AutoProcessor][:: 1 if first == "model" else -1]
        parts = {auto: auto.from_pretrained(NAME, **trust) for auto in order}
        extract = pipeline(TASK, model=parts[AutoModel], processor=parts[AutoProcessor])
    extract.save_pretrained(f"{first}-{is_imported}")
    extract.processor.save_pretrained(f"{first}-{is_imported}")
    return extract(TEXT)

ways = [(first, known) for first in ("model", "processor", "pipeline") for known in (True, False)]
with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
    print(json.dumps(pool.starmap(load, ways, chunksize=1)))
"""


def run_against(hub, folder, script, *arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {
        "HF_ENDPOINT": hub.url,
        "HF_HOME": str(folder / "home"),
        "HF_HUB_DISABLE_XET": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "NO_PROXY": "127.0.0.1",
        "PYTHONPATH": str(Path(__file__).parent),
    }
    command = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


@pytest.fixture(scope="module")
def hub(cooking, tiny_checkpoint, tmp_path_factory):
    """A Hub to which the tiny model has been pushed in every way."""
    with LoopbackHub() as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        hub.branches["org/pickled", "main"] = {
            name.replace("model.safetensors", "pytorch_model.bin"): file.read_bytes()
            for name in FILES
            if (file := tiny_checkpoint / name)
        }
        hub.folder = tmp_path_factory.mktemp("pusher")
        flags = tiny_flags(
            cooking, hub.folder / "run", push_to_hub=True, hub_model_id="org/trained"
        )
        hub.runs = run_against(hub, hub.folder, PUSH, tiny_checkpoint, TOKEN, *flags)
        yield hub
        hub.shutdown()


@pytest.mark.parametrize("repo", ["org/eegcn-mlee", "org/piped", "user/saved", "org/trained"])
def test_a_push_publishes_the_whole_checkpoint_and_nothing_private(hub, repo, tmp_path_factory):
    files = hub.branches[repo, "main"]
    assert set(files) == FILES
    for secret in (TOKEN, str(tmp_path_factory.getbasetemp()), str(Path(__file__).parents[1])):
        assert not [name for name, content in files.items() if secret.encode() in content]
    _, metadata, card = files["README.md"].decode().split("---\n", 2)
    assert "bioee" in yaml.safe_load(metadata)["tags"]
    assert f'model="{repo}"' in card
    assert "| cooking | validation | Events, given entities |" in card
    assert "| cooking | 12 documents |" in card


def test_a_push_goes_where_it_was_sent(hub):
    assert hub.private == {"user/saved"}
    assert hub.branches["org/draft", "main"] == {}
    assert set(hub.branches["org/draft", "next"]) == FILES


def test_training_pushes_the_weights_that_it_saved(hub):
    assert hub.runs["trained"][0] == 0
    saved = (hub.folder / "run" / "model.safetensors").read_bytes()
    assert hub.branches["org/trained", "main"]["model.safetensors"] == saved


def test_a_wrong_token_is_refused_before_training(hub):
    status, message = hub.runs["wrong token"]
    assert status == 1 and "401" in message
    assert not (hub.folder / "refused").exists()


def test_a_hub_that_does_not_answer_is_reported_before_training(cooking, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        api = HfApi(f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setattr("bioee.training.run.create_repo", api.create_repo)
        flags = tiny_flags(cooking, tmp_path / "run", push_to_hub=True, hub_token=TOKEN)
        run = run_bioee("train", *flags)
    assert run.status == 1 and "cannot reach the Hub" in run.stderr
    assert not (tmp_path / "run").exists()


def test_a_repository_with_only_a_pickle_is_refused(hub):
    assert hub.runs["pickle only"] == [
        1,
        "bioee: org/pickled is not a whole bioee checkpoint: no model.safetensors\n",
    ]


def test_every_way_of_loading_predicts_the_same_and_saves_no_source(hub, tiny_checkpoint, tmp_path):
    [expected] = Extractor.from_pretrained(tiny_checkpoint, device="cpu").extract(
        [Document("0", TEXT)]
    )
    assert expected.events
    assert run_against(hub, tmp_path, LOAD, TEXT) == [to_record(expected)] * 6
    saved = [folder for folder in tmp_path.iterdir() if folder.name != "home"]
    assert len(saved) == 6
    for folder in saved:
        assert {file.name for file in folder.iterdir()} == FILES
        for name in FILES - {"README.md", "config.json"}:
            assert (folder / name).read_bytes() == (tiny_checkpoint / name).read_bytes(), name
