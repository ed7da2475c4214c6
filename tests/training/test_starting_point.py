import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import torch
from command_runs import run_bioee
from tiny_training import cooking_documents, tiny_flags, train_tiny

from bioee.formats.standoff.brat import write_brat_folder
from bioee.inference import load_model
from bioee.tasks import BUNDLED_MODELS, EVENT_TASK

INHERITED = {"word_vectors": None, "treebank": None}


def test_a_flat_brat_folder_needs_nothing_else(tiny_checkpoint, tmp_path, monkeypatch):
    monkeypatch.setitem(BUNDLED_MODELS, EVENT_TASK, tiny_checkpoint)
    write_brat_folder(cooking_documents(7, 8), tmp_path / "notes")
    run = run_bioee(
        *("train", "--corpus", tmp_path / "notes", "--output_dir", tmp_path / "run"),
        *("--num_train_epochs", 1),
    )
    assert run.status == 0
    model, bundled = load_model(tmp_path / "run"), load_model(tiny_checkpoint)
    assert model.word_vectors.table.equal(bundled.word_vectors.table)
    assert model.processor.parser_identity is None
    assert "next" in model.labels.dependency_labels  # from the bundled model's trees
    assert [(source.name, source.used) for source in model.record.sources] == [
        ("notes", "6 documents"),
        ("treebank", "84 sentences"),
        ("word vectors", "unlabelled text"),
    ]
    assert {score.split for score in model.record.scores} == {"validation"}


def test_fine_tuning_keeps_the_rows_of_shared_labels(cooking, tiny_checkpoint, tmp_path, caplog):
    def renamed(item):
        # These sort elsewhere than the names they replace, which moves the other labels' rows.
        return replace(item, type={"Cook": "Person", "Boil": "Simmer"}.get(item.type, item.type))

    documents = [
        replace(
            old, entities=tuple(map(renamed, old.entities)), events=tuple(map(renamed, old.events))
        )
        for old in cooking_documents(7, 8)
    ]
    write_brat_folder(documents, tmp_path / "other")
    flags = {"corpus": tmp_path / "other", "init_from": tiny_checkpoint, **INHERITED}
    flags |= {"learning_rate": 0, "num_train_epochs": 1, "hidden_size": None}
    new, old = train_tiny(cooking, tmp_path / "run", **flags), load_model(tiny_checkpoint)

    assert "do not fit" not in caplog.text
    assert list(new.labels.event_ids) == ["Mix", "Overdo", "Simmer", "Stop"]
    assert new.config.hidden_size == old.config.hidden_size
    assert len(new.record.commands) == 2

    def row(model, tag):
        return model.triggers.weight[model.labels.trigger_tags.index([tag])]

    assert new.labels.trigger_tags.index(["B-Mix"]) != old.labels.trigger_tags.index(["B-Mix"])
    assert row(new, "B-Mix").equal(row(old, "B-Mix"))
    assert not any(row(new, "B-Simmer").equal(learned) for learned in old.triggers.weight)
    weights = new.encoders[0].reader.state_dict()
    assert all(weights[name].equal(w) for name, w in old.encoders[0].reader.state_dict().items())


def test_weights_that_do_not_fit_are_reported(cooking, tiny_checkpoint, tmp_path, caplog):
    flags = {"init_from": tiny_checkpoint, "hidden_size": 32, "max_steps": 1, **INHERITED}
    train_tiny(cooking, tmp_path, **flags)
    assert "weights do not fit --init_from" in caplog.text


# stanza reads its folder on import, so this needs a process of its own.
STANZA = """
import json, sys
from pathlib import Path
import torch
from command_runs import run_bioee
from transformers import pipeline

folder, corpus, *flags = sys.argv[1:]
runs = {"train": run_bioee("train", *flags)}
evaluate = ["evaluate", folder, "--corpus", corpus, "--json"]
runs["same parser"] = run_bioee(*evaluate)

settings = Path(folder, "processor_config.json")
settings.write_text(settings.read_text().replace("craftsmall@", "craftsmall@older"))
runs["other parser"] = run_bioee(*evaluate)
runs["accepted"] = run_bioee(*evaluate, "--accept_parser", "craftsmall")
extract = pipeline("biomedical-event-extraction", model=folder, accept_parser="craftsmall")
results = {name: vars(run) for name, run in runs.items()}
print(json.dumps(results | {"pipeline": extract("Bo boils rice.")}))
"""


def test_a_checkpoint_refuses_another_parser_unless_told(shared, cooking, tmp_path):
    flags = tiny_flags(
        cooking, tmp_path, treebank=None, parser_package="craftsmall", num_train_epochs=6
    )
    environment = os.environ | {
        "STANZA_RESOURCES_DIR": str(shared / "stanza"),
        "PYTHONPATH": str(Path(__file__).parents[1]),
    }
    command = [sys.executable, "-c", STANZA, tmp_path, cooking / "cooking", *flags]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    runs = json.loads(done.stdout.splitlines()[-1])

    assert runs["train"]["status"] == 0
    assert "needs stanza's parser `en/craftsmall@" in (tmp_path / "README.md").read_text()
    assert json.loads(runs["same parser"]["stdout"])["events"]["f1"] > 50
    assert runs["other parser"]["status"] == 1
    assert "--accept_parser craftsmall" in runs["other parser"]["stderr"]
    assert runs["accepted"]["stdout"] == runs["same parser"]["stdout"]
    assert [event["type"] for event in runs["pipeline"]["events"]] == ["Boil"]


def test_an_ancestors_vectors_can_be_cut_down(cooking, tiny_checkpoint, tmp_path):
    flags = {"init_from": tiny_checkpoint, "word_vectors": None, "treebank": None, "max_steps": 1}
    model = train_tiny(cooking, tmp_path, vector_words=3, vector_subwords=5, **flags)
    ancestor = load_model(tiny_checkpoint)
    words = ancestor.processor.vocabulary.words  # all are in the corpus, so all are kept
    assert model.config.vector_rows == len(words) + 5 < ancestor.config.vector_rows
    tables = (one.word_vectors.table[: len(words)] for one in (model, ancestor))
    assert torch.cosine_similarity(*tables).min() > 0.99
