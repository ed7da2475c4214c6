import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from datasets import load_dataset
from typer.testing import CliRunner

from bioee.cli import app
from bioee.corpora import read_corpus
from bioee.corpora.export import export_corpora
from bioee.errors import BioeeError


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)


def test_the_command_writes_what_plain_datasets_opens(shared, tmp_path):
    output = str(tmp_path / "export")
    options = ["-o", output, "--data_dir", str(shared / "corpora")]
    assert CliRunner().invoke(app, ["data", "export", "mlee", *options]).exit_code == 0
    mlee = load_dataset(output, "mlee", cache_dir=str(tmp_path / "cache"))
    assert mlee.num_rows == {"train": 131, "validation": 44, "test": 87}
    assert sum(map(len, mlee["test"]["events"])) == 2206
    card = (tmp_path / "export/README.md").read_text()
    assert "CC BY-NC-SA 3.0" in card and "Pyysalo" in card


def test_a_second_folder_of_the_same_name_is_not_answered_from_the_cache(tmp_path, write_brat):
    for gene in ("VEGF", "EGFR"):
        output = tmp_path / gene / "export"
        export_corpora([read_corpus(write_brat(tmp_path / "my [notes]", gene=gene))], output)
        loaded = load_dataset(str(output), "my_notes_", cache_dir=str(tmp_path / "cache"))
        assert loaded["train"][0]["text"].startswith(gene)


def test_an_export_reads_back_as_the_same_corpus(tmp_path, write_brat):
    first = read_corpus(write_brat(tmp_path / "first", 4))
    second = replace(first, name="second", protocol="ge11", unlabelled=frozenset({"validation"}))
    export_corpora([first], tmp_path / "one")
    export_corpora([first, second], tmp_path / "two")
    assert read_corpus(tmp_path / "one") == first
    assert read_corpus(tmp_path / "two/second") == second
    with pytest.raises(BioeeError, match="several corpora"):
        read_corpus(tmp_path / "two")


def test_only_an_earlier_export_is_replaced_and_only_when_asked(tmp_path, write_brat):
    corpus = read_corpus(write_brat(tmp_path / "notes", 4))
    with pytest.raises(BioeeError, match="holds other files"):
        export_corpora([corpus], tmp_path / "notes", overwrite=True)
    export_corpora([corpus], tmp_path / "export")
    smaller = replace(corpus, splits={"train": corpus.splits["train"]})
    with pytest.raises(BioeeError, match="--overwrite"):
        export_corpora([smaller], tmp_path / "export")
    export_corpora([smaller], tmp_path / "export", overwrite=True)
    assert read_corpus(tmp_path / "export") == smaller


def test_the_loading_script_runs(tmp_path, write_brat):
    script = Path(__file__).parents[2] / "datasets_scripts/load_corpus.py"
    output = subprocess.check_output([sys.executable, script, write_brat(tmp_path)], text=True)
    assert "doc0: 1 entities, 1 events" in output
