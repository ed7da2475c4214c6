"""Times bioee beside the bare forward pass of BERT-base, on the same cores and sentences.

    python benchmarks/speed.py --text FOLDER [--only floor latency ...] [--models RUN ...]

FOLDER holds the files that docs/development.md describes. Run nothing else meanwhile.
"""

import argparse
import lzma
import random
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

import speed_architectures
import speed_commands
import speed_training
import torch
from recording import machine, record, seconds
from transformers import AutoModel, AutoTokenizer, pipeline

from bioee.features.collator import batches_by_length
from bioee.features.ragged import lengths_of
from bioee.tasks import EVENT_TASK

BERT = "google-bert/bert-base-cased"
FLOOR_ABSTRACTS = 600


def read_abstracts(folder: Path) -> list[str]:
    """eLife's abstracts and the cancer abstracts, shuffled."""

    def documents(name: str) -> list[str]:
        return lzma.decompress((folder / name).read_bytes()).decode().strip().split("\n\n")

    articles = [article.split("\n") for article in documents("elife.txt.xz")]
    abstracts = [lines[1] for lines in articles if len(lines) > 1]
    abstracts += documents("cancer-abstracts.txt.xz")
    random.Random(0).shuffle(abstracts)
    return abstracts


def sentences_of(results: list[dict]) -> list[str]:
    return [result["text"][start:end] for result in results for start, end in result["sentences"]]


def bert_rate(sentences: list[str], dtype: torch.dtype, batch_tokens: int) -> float:
    """Sentences a second, sorted by length, with tokenising and padding done beforehand."""
    tokenizer = AutoTokenizer.from_pretrained(BERT)
    device = pipeline(EVENT_TASK).device
    model = AutoModel.from_pretrained(BERT, dtype=dtype).to(device)
    pieces = tokenizer(sentences, truncation=True).input_ids
    batches = [
        tokenizer.pad({"input_ids": [pieces[n] for n in numbers]}, return_tensors="pt").to(device)
        for numbers in batches_by_length(lengths_of(pieces), batch_tokens)
    ]
    with torch.inference_mode():
        model(**batches[0])
        return len(sentences) / seconds(lambda: [model(**b).pooler_output.cpu() for b in batches])


def floor(abstracts: list[str]) -> dict:
    """Each timing is of a new pipeline, warmed on other text, so it remembers none of this."""
    timed, others = abstracts[:FLOOR_ABSTRACTS], abstracts[FLOOR_ABSTRACTS : 3 * FLOOR_ABSTRACTS]
    sentences = sentences_of(pipeline(EVENT_TASK)(timed))

    def rate(**changes: bool) -> float:
        extract = pipeline(EVENT_TASK, model_kwargs=changes)
        extract(others)
        return len(sentences) / seconds(lambda: extract(timed))

    rates = [rate() for _ in range(5)]
    plain = statistics.median(rate(bf16_lstm=False) for _ in range(3))

    settings = [(torch.float32, 1024), (torch.bfloat16, 512), (torch.bfloat16, 1024)]
    trials = {setting: bert_rate(sentences[:400], *setting) for setting in settings}
    fastest = max(trials, key=trials.__getitem__)
    bert, ours = bert_rate(sentences, *fastest), statistics.median(rates)
    return {
        "sentences": len(sentences),
        "bert_trials": {f"{d}, {tokens} tokens": round(r, 1) for (d, tokens), r in trials.items()},
        "bert_sentences_per_second": round(bert, 1),
        "bioee_runs": [round(rate) for rate in rates],
        "bioee_sentences_per_second": round(ours),
        "bioee_in_fp32_sentences_per_second": round(plain),
        "times_bert": round(ours / bert, 1),
    }


def latency(abstracts: list[str]) -> dict:
    extract = pipeline(EVENT_TASK)
    sentences = sentences_of(extract(abstracts[:100]))
    figures = {}
    for name, texts in {"sentence": sentences[:600], "abstract": abstracts[100:400]}.items():
        times = sorted(1000 * seconds(lambda text=text: extract(text)) for text in texts)
        figures[f"{name}_median_ms"] = round(statistics.median(times), 1)
        figures[f"{name}_95th_percentile_ms"] = round(times[len(times) * 95 // 100], 1)
    return figures


def document_length(abstracts: list[str]) -> dict:
    extract = pipeline(EVENT_TASK)
    extract(abstracts[-600:])
    figures = {}
    for name, join in {"prose": " ".join, "no_full_stop": _without_stops}.items():
        for count in (200, 2000):
            text = join(abstracts[:count])
            figures[f"{name}_{len(text)}_characters_s"] = round(
                seconds(lambda t=text: extract(t)), 2
            )
    return figures


def _without_stops(abstracts: list[str]) -> str:
    return " ".join(abstracts).translate(dict.fromkeys(map(ord, ".!?\n"), " "))


SECTIONS: dict[str, Callable[[list[str]], dict]] = {
    "floor": floor,
    "latency": latency,
    "document_length": document_length,
    "commands": speed_commands.commands,
    "formats": speed_commands.formats,
    "training": lambda _: speed_training.epoch(),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, required=True)
    parser.add_argument("--only", nargs="+", choices=[*SECTIONS, "architectures"])
    parser.add_argument(
        "--models", nargs="+", type=Path, default=[], help="More checkpoints to time."
    )
    options = parser.parse_args()
    timed_models = partial(speed_architectures.architectures, folders=options.models)
    sections = SECTIONS | {"architectures": timed_models}
    abstracts = read_abstracts(options.text)
    record("speed", "machine", machine() | {"device": str(pipeline(EVENT_TASK).device)})
    for name in options.only or sections:
        record("speed", name, sections[name](abstracts))


if __name__ == "__main__":
    main()
