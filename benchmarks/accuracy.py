"""Scores checkpoints, with given entities and from raw text, and records the figures.

    python benchmarks/accuracy.py --corpus mlee --split test "eegcn, stanza parses=runs/mlee"

A name without `=FOLDER` stands for the task's bundled model. Score a reported split once for each
frozen recipe.
"""

import argparse

from recording import record

from bioee.corpora import Corpus, read_corpus
from bioee.inference import Extractor
from bioee.scoring import Counts
from bioee.tasks import DETECTION_TASK, ELEMENT_TASK, EVENT_TASK, INTERACTION_TASK
from bioee.training.evaluation import evaluate

# The types in the EE-GCN paper's MLEE table; the files have ten more.
PAPER_TYPES = """
    Cell_proliferation Development Blood_vessel_development Growth Death Breakdown Remodeling
    Synthesis Gene_expression Transcription Catabolism Phosphorylation Dephosphorylation
    Localization Binding Regulation Positive_regulation Negative_regulation Planned_process
"""


def measures(extractor: Extractor, corpus: Corpus, split: str) -> dict[str, Counts]:
    rows, given = {}, evaluate(extractor, corpus, split)
    if extractor.task == ELEMENT_TASK:
        rows = {"elements": given.elements, **given.elements_by_type}
        return rows | {"typed triggers": given.triggers, "arguments": given.arguments}
    from_text = evaluate(extractor, corpus, split, entities="find")
    if extractor.task == INTERACTION_TASK:
        rows = {"relations": given.relations, **given.relations_by_type}
        rows["relations from raw text"] = from_text.relations
    if extractor.task == EVENT_TASK:
        rows = {"events": given.events, "events from raw text": from_text.events}
        rows |= {"negation": given.negations, "speculation": given.speculations}
        if corpus.name == "mlee":
            listed = (given.by_type.get(name, Counts()) for name in PAPER_TYPES.split())
            rows["events of the paper's 19 types"] = sum(listed, Counts())
        given = evaluate(Extractor(extractor.model, task=DETECTION_TASK), corpus, split)
    if extractor.task != INTERACTION_TASK:
        rows |= {"triggers": given.triggers, "exact triggers": given.strict_triggers}
    return rows | {"entities from raw text": from_text.entities}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", metavar="NAME[=FOLDER]")
    parser.add_argument("--corpus", required=True)
    parser.add_argument("--split", required=True)
    parser.add_argument("--task", help="By default, each model's own.")
    parser.add_argument("--minutes", nargs="+", type=float, default=[], help="Each one's training.")
    options = parser.parse_args()
    models = [model.partition("=") for model in options.models]
    minutes = {name: time for (name, *_), time in zip(models, options.minutes, strict=False)}
    corpus = read_corpus(options.corpus)
    for name, _, folder in models:
        extractor = Extractor.from_pretrained(folder or None, task=options.task)
        history = extractor.model.record
        entry: dict = {"commands": history.commands}
        if name in minutes:
            entry["training_minutes"] = minutes[name]
        chosen_on = (s for s in history.scores if s.corpus == corpus.name and s.split != "test")
        if score := next(chosen_on, None):
            entry[f"{score.split}: {score.measure}"] = score.f1
        for measure, c in measures(extractor, corpus, options.split).items():
            entry[measure] = f"P {c.precision:.2f} R {c.recall:.2f} F1 {c.f1:.2f}"
        record("accuracy", f"{name}: {corpus.name} {options.split}", entry)


if __name__ == "__main__":
    main()
