import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from bioee.corpora import builder, load_corpus, read_corpus
from bioee.formats.records import from_record
from bioee.text.parsing import Parse


@pytest.mark.parametrize("name", ["mlee", "ddi2013", "cec"])
def test_rows_are_the_documents(shared, name):
    loaded = load_corpus(name, data_dir=shared / "corpora")
    rows = {split: list(map(from_record, dataset.to_list())) for split, dataset in loaded.items()}
    assert rows == read_corpus(name, data_dir=shared / "corpora").splits


def test_an_edited_file_is_not_answered_from_the_cache(tmp_path, write_brat):
    for gene in ("VEGF", "EGFR"):
        row = load_corpus(write_brat(tmp_path, gene=gene))["train"][0]
        assert row["entities"][0]["text"] == gene


def test_a_retrained_parser_is_not_answered_from_the_cache(tmp_path, write_brat, monkeypatch):
    def parser_that_labels(label):
        def parse(sentences):
            return [Parse([0] * len(words), [label] * len(words)) for words in sentences]

        return lambda *_: SimpleNamespace(identity=label, parse=parse)

    write_brat(tmp_path)
    for label in ("old", "new"):
        monkeypatch.setattr(builder, "StanzaParser", parser_that_labels(label))
        row = load_corpus(tmp_path, parser_package="same")["train"][0]
        assert row["parses"][0]["labels"] == [label] * 3


def test_real_parses_line_up_with_the_text(shared, tmp_path, write_brat, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(shared / "stanza"))
    write_brat(tmp_path / "train", 2)
    write_brat(tmp_path / "dev")
    # stanza reads its folder on import, so this needs a process of its own.
    program = (
        "import json, sys; from bioee.corpora import load_corpus; "
        "print(json.dumps(load_corpus(sys.argv[1], parser_package='craftsmall')['train'][1]))"
    )
    row = json.loads(subprocess.check_output([sys.executable, "-c", program, tmp_path]))
    _, parse = row["parses"]
    words = [row["text"][a:b] for a, b in zip(parse["starts"], parse["ends"], strict=True)]
    assert words == parse["words"] == ["It", "was", "seen", "1", "times", "."]
    assert words[parse["heads"][0]] == "seen"
