"""The part of speed.py that times each architecture, through the pipeline and the command."""

import json
import os
import statistics
import tempfile
from pathlib import Path
from unittest.mock import patch

from recording import seconds
from speed_commands import run
from transformers import pipeline

from bioee.corpora import read_corpus
from bioee.formats import to_record
from bioee.inference import load_model
from bioee.tasks import BUNDLED_MODELS, ELEMENT_TASK, INTERACTION_TASK

ABSTRACTS = 2000
PARSED_ABSTRACTS = 100  # stanza reads about a hundred sentences a second


def architectures(abstracts: list[str], folders: list[Path]) -> dict:
    """The bundled models and those in `folders`. Parses are cached only where a key says so."""
    figures = {}
    for folder in dict.fromkeys([*BUNDLED_MODELS.values(), *folders]):
        with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, BIOEE_CACHE=cache):
            figures[folder.name] = _timed(folder, abstracts, Path(cache))
    return figures


def _timed(folder: Path, abstracts: list[str], scratch: Path) -> dict:
    model = load_model(folder)
    task, needs_parser = model.tasks[0], bool(model.processor.parser_identity)
    extract = pipeline(task, model=model)
    records = _records(task, abstracts[: PARSED_ABSTRACTS if needs_parser else ABSTRACTS])
    (scratch / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    with patch.dict(os.environ, BIOEE_CACHE=str(scratch / "of the command")):
        command = run(
            "extract", scratch / "in.jsonl", "--model", folder, "-o", scratch / "out.jsonl"
        )
    results = [json.loads(line) for line in (scratch / "out.jsonl").open("rb")]
    sentences = [r["text"][start:end] for r in results for start, end in r["sentences"]]

    # A trailing mark keeps these out of the way of the cache.
    times = [seconds(lambda text=text: extract(text + " *")) for text in sentences[:200]]
    figures = {
        "sentences": len(sentences),
        "one_sentence_median_ms": round(1000 * statistics.median(times), 1),
        "command_seconds": command["seconds"],
    }
    if not needs_parser:
        extract(records[: len(records) // 4])
        extract = pipeline(task, model=str(folder))  # a new one, which remembers no word
    for key in ["sentences_per_second", *["with_cached_parses"] * needs_parser]:
        figures[key] = round(len(sentences) / seconds(lambda: extract(records)))
    return figures


def _records(task: str, abstracts: list[str]) -> list[dict]:
    """Abstracts for events, DDI's test split with its drugs given, or all of CEC ten times."""
    if task == INTERACTION_TASK:
        return list(map(to_record, read_corpus("ddi2013").splits["test"]))
    if task == ELEMENT_TASK:
        abstracts = [d.text for split in read_corpus("cec").splits.values() for d in split] * 10
    return [{"text": text} for text in abstracts]
