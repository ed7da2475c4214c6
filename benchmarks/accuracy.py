"""Scores a checkpoint, with given entities and from raw text, and records the figures.

    python benchmarks/accuracy.py "eegcn, stanza parses" runs/mlee-stanza --corpus mlee --split test

Score a reported split once for each frozen recipe.
"""

import argparse

from recording import record

from bioee.corpora import read_corpus
from bioee.inference import Extractor
from bioee.scoring import Counts
from bioee.training.evaluation import evaluate

# The types in the EE-GCN paper's MLEE table; the files have ten more.
PAPER_TYPES = """
    Cell_proliferation Development Blood_vessel_development Growth Death Breakdown Remodeling
    Synthesis Gene_expression Transcription Catabolism Phosphorylation Dephosphorylation
    Localization Binding Regulation Positive_regulation Negative_regulation Planned_process
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="What the result is called.")
    parser.add_argument("model", nargs="?", help="By default, the bundled one.")
    parser.add_argument("--corpus", required=True)
    parser.add_argument("--split", required=True)
    options = parser.parse_args()
    extractor, corpus = Extractor.from_pretrained(options.model), read_corpus(options.corpus)
    given = evaluate(extractor, corpus, options.split)
    from_text = evaluate(extractor, corpus, options.split, entities="find")
    rows = {
        "events": given.events,
        "triggers": given.triggers,
        "negation": given.negations,
        "speculation": given.speculations,
        "events from raw text": from_text.events,
        "entities from raw text": from_text.entities,
    }
    if corpus.name == "mlee":
        listed = (given.by_type.get(name, Counts()) for name in PAPER_TYPES.split())
        rows["events of the paper's 19 types"] = sum(listed, Counts())
    figures = {
        name: f"P {c.precision:.2f} R {c.recall:.2f} F1 {c.f1:.2f}" for name, c in rows.items()
    }
    key = f"{options.name}: {corpus.name} {options.split}"
    record("accuracy", key, {"commands": extractor.model.record.commands, **figures})


if __name__ == "__main__":
    main()
