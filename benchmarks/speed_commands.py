"""The part of speed.py that times the command line, the file formats, the scorer and the view."""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

import psutil
from recording import seconds

from bioee import Document
from bioee.formats import OUTPUT_FORMATS, read_documents, write_documents
from bioee.inference import Extractor
from bioee.scoring import score_documents
from bioee.view import render_page

BIOEE = Path(sys.executable).with_name("bioee")
FILE_ABSTRACTS = 3000


def write_pubmed(path: Path, abstracts: list[str], first_id: int = 1) -> Path:
    records = (
        f"<PubmedArticle><MedlineCitation><PMID>{number}</PMID><Article><Abstract><AbstractText>"
        f"{escape(text)}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>"
        for number, text in enumerate(abstracts, first_id)
    )
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(
        gzip.compress(f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>".encode())
    )
    return path


def run(*arguments: object) -> dict:
    """The time of a whole command, and the peak memory of its largest process."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([BIOEE, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            peak = max(peak, *(p.memory_info().rss for p in [process, *process.children(True)]))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.02 if time.perf_counter() - start < 1 else 0.1)
    if process.returncode:
        raise RuntimeError(f"bioee {arguments} failed")
    return {"seconds": round(time.perf_counter() - start, 2), "peak_mb": peak >> 20}


def commands(abstracts: list[str]) -> dict:
    stream = cycle(abstracts)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(10):
            path = folder / "pubmed" / f"part{number}.xml.gz"
            write_pubmed(path, list(islice(stream, FILE_ABSTRACTS)), 1 + number * FILE_ABSTRACTS)
        one, many = folder / "one.jsonl", ["extract", folder / "pubmed", "--files_per_shard", 1]
        return {
            "--help": run("--help"),
            "extract, one sentence": run("extract", "--text", "VEGF induces growth.", "-o", one),
            "score, one sentence": run("score", one, one),
            "data convert, one sentence": run("data", "convert", one, "-o", folder / "one.csv"),
            "view, one sentence": run("view", one, "-o", folder / "one.html"),
            "extract, 3,000 abstracts": run("extract", path, "-o", folder / "few"),
            "extract, 30,000 abstracts": run(*many, "-o", folder / "all"),
            "extract, 30,000 abstracts, 2 workers": run(
                *many, "-o", folder / "two", "--workers", 2
            ),
            "two workers give the results of one": _shards(folder / "all")
            == _shards(folder / "two"),
        }


def _shards(folder: Path) -> list[dict]:
    return [json.loads(line) for path in sorted(folder.glob("*.jsonl")) for line in path.open("rb")]


def formats(abstracts: list[str]) -> dict:
    """Documents a second, on abstracts with the bundled model's results."""
    texts = abstracts[:FILE_ABSTRACTS]
    inputs = [Document(f"d{number}", text) for number, text in enumerate(texts)]
    results = list(Extractor.from_pretrained().extract(inputs))
    times = {
        "score": seconds(lambda: score_documents(results, results)),
        "view": seconds(lambda: render_page(results)),
    }
    with tempfile.TemporaryDirectory() as name:
        paths = {kind: Path(name, kind) for kind in OUTPUT_FORMATS}
        for kind, path in paths.items():
            times[f"write {kind}"] = seconds(lambda k=kind, p=path: write_documents(results, p, k))
        del paths["graphml"], paths["a2"]  # neither holds documents
        paths["pubmed"] = write_pubmed(Path(name, "pubmed.xml.gz"), texts)
        paths["csv"].write_text(
            "text\n" + "".join('"{}"\n'.format(t.replace('"', '""')) for t in texts)
        )
        paths["pubtator"] = Path(name, "pubtator")
        lines = (f"{n}|t|Title\n{n}|a|{' '.join(t.split())}\n\n" for n, t in enumerate(texts, 1))
        paths["pubtator"].write_text("".join(lines))
        paths["jats"] = Path(name, "jats")
        paths["jats"].mkdir()
        for number, text in enumerate(texts):
            article = f"<article><body><p>{escape(text)}</p></body></article>"
            (paths["jats"] / f"{number}.xml").write_text(article)
        for kind, path in paths.items():
            times[f"read {kind}"] = seconds(
                lambda k=kind, p=path: list(read_documents(p, format=k))
            )
    return {name: round(len(results) / time) for name, time in times.items()}
