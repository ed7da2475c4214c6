"""The architectures that read trees, with real parsers."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

# stanza reads its folder on import, so this needs a process of its own.
SCRIPT = """
import json, sys
from pathlib import Path
from tiny_architectures import SETUPS, train_setup
from transformers import pipeline

data, folder = map(Path, sys.argv[1:])
facts = {}
for name, corpus, package, task, text in [
    ("sdpgru", "remedies", "craftsmall", "drug-interaction-extraction", "Oskel boosts Tarnip."),
    ("eiegat", "errands", "gsdsmall", "event-detection", "今天早上，邻居在厨房煮了白菜。"),
]:
    flags = {"corpus": data / corpus, "parser_package": package, "num_train_epochs": 8}
    train_setup(SETUPS[name], data, folder / name, **flags)
    extract = pipeline(task, model=folder / name)
    prepared = extract.processor.prepare([extract.preprocess(text)])
    words = prepared.segmentations[0].words
    [parse] = extract.processor.parser.parse([words])
    facts[name] = {"result": extract(text), "words": words, "tags": parse.tags}
print(json.dumps(facts))
"""


@pytest.fixture(scope="module")
def facts(shared, invented, tmp_path_factory):
    paths = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
    settings = {
        "STANZA_RESOURCES_DIR": str(shared / "stanza"),
        "PYTHONPATH": os.pathsep.join(paths),
    }
    command = [sys.executable, "-c", SCRIPT, invented, tmp_path_factory.mktemp("parsed")]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_sdpgru_reads_english_trees(facts):
    assert [link["type"] for link in facts["sdpgru"]["result"]["relations"]] == ["boost"]
    assert facts["sdpgru"]["tags"][-1] == "PUNCT"


def test_eiegat_reads_chinese_as_words(facts):
    result, words = facts["eiegat"]["result"], facts["eiegat"]["words"]
    assert "".join(words) == result["text"] and len(words) < 0.8 * len(result["text"])
    [event] = result["events"]
    assert event["type"] == "Cook" and "煮" in event["trigger"]["text"]
