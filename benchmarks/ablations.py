"""Compares variants with a baseline by the paired bootstrap, and records the figures.

python benchmarks/ablations.py --corpus mlee --split test runs/full "no graph=runs/no-graph"
"""

import argparse

from recording import record

from bioee.corpora import read_corpus
from bioee.document import Document
from bioee.inference import Extractor
from bioee.scoring import compare_documents
from bioee.training.evaluation import held_out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline")
    parser.add_argument("variants", nargs="+", metavar="NAME=FOLDER")
    parser.add_argument("--corpus", required=True)
    parser.add_argument("--split", required=True)
    options = parser.parse_args()
    corpus = read_corpus(options.corpus)
    gold = corpus.labelled(options.split)

    def predictions(folder: str) -> list[Document]:
        extractor = Extractor.from_pretrained(folder)
        held_out(corpus, options.split, extractor.model.record.document_digests)
        return list(extractor.extract(gold, entities="given"))

    baseline = predictions(options.baseline)
    for name, _, folder in (variant.partition("=") for variant in options.variants):
        found = compare_documents(gold, baseline, predictions(folder), protocol=corpus.protocol)
        figures = {
            "f1": round(found.second.f1, 2),
            "difference": round(found.difference, 2),
            "interval": [round(end, 2) for end in found.interval],
            "p_value": round(found.p_value, 4),
        }
        record("ablations", f"{name}: {corpus.name} {options.split}", figures)


if __name__ == "__main__":
    main()
