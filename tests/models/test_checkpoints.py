import json
import pickle
import shutil

import pytest
import torch
from command_runs import run_bioee
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoProcessor

from bioee.errors import CheckpointError
from bioee.inference import load_model

TEXT = "Ada stops the boiling of rice and plums."


@pytest.fixture
def folder(tiny_checkpoint, tmp_path):
    stages = shutil.ignore_patterns("checkpoint-*", "*-stage")
    return shutil.copytree(tiny_checkpoint, tmp_path / "copy", ignore=stages)


def set_fields(name="config.json", **changes):
    def change(folder):
        (folder / name).write_text(json.dumps(json.loads((folder / name).read_text()) | changes))

    return change


def replace(name, content):
    return lambda folder: (folder / name).write_bytes(content)


def remove(name):
    return lambda folder: (folder / name).unlink()


def halve(name):
    def change(folder):
        content = (folder / name).read_bytes()
        (folder / name).write_bytes(content[: len(content) // 2])

    return change


def edit_weights(edit):
    def change(folder):
        weights = {k: v.clone() for k, v in load_file(folder / "model.safetensors").items()}
        edit(weights)
        save_file(weights, folder / "model.safetensors", {"format": "pt"})

    return change


def keep_only_a_pickle(folder):
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()


def make_newer(folder):
    set_fields(format_version=3)(folder)
    (folder / "vocabulary.txt").unlink()  # a newer format may have other files


FAULTS = {
    "newer": (make_newer, "format 3, and this release of bioee reads up to format 2"),
    "no folder": (shutil.rmtree, "no such checkpoint folder"),
    "no config": (remove("config.json"), "no config.json"),
    "no weights": (remove("model.safetensors"), "no model.safetensors"),
    "no processor": (remove("processor_config.json"), "no processor_config.json"),
    "no vocabulary": (remove("vocabulary.txt"), "no vocabulary.txt"),
    "no record": (remove("training_record.json"), "no training_record.json"),
    "pickle only": (keep_only_a_pickle, "no model.safetensors"),
    "pickle named": (set_fields(transformers_weights="adapter_model.bin"), "weights outside"),
    "foreign": (replace("config.json", b'{"model_type": "bert"}'), "holds a 'bert' model"),
    "cut weights": (halve("model.safetensors"), "damaged weights"),
    "pointer for weights": (
        replace("model.safetensors", b"version 1\nsize 9\n"),
        "damaged weights",
    ),
    "cut config": (halve("config.json"), "damaged config.json"),
    "binary config": (replace("config.json", b"\x80\x81\x82\x83"), "damaged config.json"),
    "list for config": (replace("config.json", b"[]"), "damaged config.json"),
    "no labels": (set_fields(labels={}), "damaged config.json"),
    "odd thresholds": (set_fields(thresholds={"cooking": {"evnt": 1}}), "damaged config.json"),
    "empty processor": (replace("processor_config.json", b"{}"), "damaged processor"),
    "binary vocabulary": (replace("vocabulary.txt", b"\xff\xfe"), "damaged processor"),
    "cut vocabulary": (halve("vocabulary.txt"), "vocabulary or labels of another model"),
    "cut record": (halve("training_record.json"), "damaged training_record.json"),
    "other size": (set_fields(hidden_size=64), "weights of another shape"),
    "weight missing": (edit_weights(dict.popitem), "lacks 1 weights"),
    "weight too many": (edit_weights(lambda w: w.update(spare=torch.ones(1))), "such as spare"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_in_one_line(fault, folder):
    damage, cause = FAULTS[fault]
    damage(folder)
    run = run_bioee("extract", "--text", TEXT, "--model", folder)
    [line] = run.stderr.splitlines()
    assert run.status == 1 and cause in line


def test_auto_classes_refuse_a_newer_format_too(folder):
    assert json.loads((folder / "config.json").read_text())["format_version"] == 2
    make_newer(folder)
    with pytest.raises(CheckpointError, match="upgrade bioee"):
        AutoModel.from_pretrained(folder)


def test_nothing_is_unpickled_even_on_request(folder, monkeypatch):
    torch.save({}, folder / "pytorch_model.bin")
    for module, name in [(torch, "load"), (pickle, "load"), (pickle, "loads")]:
        monkeypatch.setattr(module, name, lambda *_, **__: pytest.fail("unpickled"))
    model = AutoModel.from_pretrained(folder, use_safetensors=False)
    assert model.state_dict().keys() == load_file(folder / "model.safetensors").keys()


def test_no_memory_is_left_uninitialised(tiny_checkpoint):
    torch.use_deterministic_algorithms(True)  # fills fresh memory with NaN
    try:
        model = AutoModel.from_pretrained(tiny_checkpoint)
    finally:
        torch.use_deterministic_algorithms(False)
    saved = load_file(tiny_checkpoint / "model.safetensors")
    held = dict([*model.named_parameters(), *model.named_buffers()])
    torch.testing.assert_close(held, saved, rtol=0, atol=0)
    loose = [x for part in model.modules() for x in vars(part).values() if torch.is_tensor(x)]
    assert not loose


def test_half_precision_weights_load_as_float32(tiny_checkpoint, tmp_path):
    model = load_model(tiny_checkpoint)
    half = {name: weight.half() for name, weight in model.state_dict().items()}
    model.save_pretrained(tmp_path, state_dict=half)
    assert {w.dtype for w in load_file(tmp_path / "model.safetensors").values()} == {torch.half}

    loaded = AutoModel.from_pretrained(tmp_path)
    assert {weight.dtype for weight in loaded.state_dict().values()} == {torch.float32}
    batch = AutoProcessor.from_pretrained(tmp_path)(TEXT)
    assert len(model(**batch).mentions)
    assert loaded(**batch).mentions.equal(model(**batch).mentions)


def test_loading_and_saving_print_nothing(tiny_checkpoint, tmp_path, capfd):
    capfd.readouterr()
    load_model(tiny_checkpoint).save_pretrained(tmp_path)
    assert capfd.readouterr() == ("", "")
