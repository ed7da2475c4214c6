"""Negation as people write it, on the model-written and model-labelled sentences of negation.tsv.

    python benchmarks/negation.py development

Each sentence brackets one trigger. Work against the development half and report the other.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

from recording import record

from bioee import Document
from bioee.inference import Extractor


def outcome(extractor: Extractor, sentence: str, is_negated: bool) -> str:
    start = sentence.index("[")
    [result] = extractor.extract([Document("", sentence.replace("[", "").replace("]", ""))])
    events = [event for event in result.events if event.trigger.start <= start < event.trigger.end]
    if not events:
        return "no event"
    return "right" if all(event.negated == is_negated for event in events) else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=["development", "held-out"])
    parser.add_argument("--model", help="By default the bundled one, whose figures are recorded.")
    options = parser.parse_args()
    extractor = Extractor.from_pretrained(options.model)
    counts: dict[str, Counter[str]] = {"negated": Counter(), "affirmed": Counter()}
    with Path(__file__).with_suffix(".tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["half"] == options.half:
                is_negated = row["negated"] == "yes"
                found = outcome(extractor, row["sentence"], is_negated)
                counts["negated" if is_negated else "affirmed"][found] += 1
                if found != "right" and options.half == "development":
                    print(f"{found}: {row['sentence']}")
    if options.model:
        print(counts)
    else:
        record("negation", options.half, counts)


if __name__ == "__main__":
    main()
