"""Turns a finished run into one of the checkpoints that ship in the package.

    python modeling/bundle.py runs/bundled

It halves the weights, scores exactly those on the reported splits, and completes the card with
the notes in cards/, which give the commands that come before this one.
"""

import sys
from dataclasses import replace
from pathlib import Path

from bioee.corpora import read_corpus
from bioee.inference import Extractor, load_model
from bioee.tasks import BUNDLED_MODELS
from bioee.training.evaluation import card_scores, evaluate

REPORTED = {
    "mlee": "test",
    "ge11": "validation",
    "pc": "validation",
    "ddi2013": "test",
    "cec": "test",
}

ELIFE = {
    "credit": "About 1,900 eLife articles, by their authors",
    "terms": "CC BY or CC0",
    "source": "https://github.com/elifesciences/elife-articles",
}
HALLMARKS = {
    "credit": "The abstracts of the Hallmarks of Cancer corpus (Baker et al.)",
    "terms": "their own",
    "source": "https://github.com/sb895/Hallmarks-of-Cancer",
}
CREDITS = {
    "craft-conllu.tar.xz": {
        "credit": "CRAFT; University of Colorado",
        "terms": "CC BY 3.0",
        "source": "https://github.com/UCDenver-ccp/CRAFT",
    },
    "elife.txt.xz": ELIFE,
    "cancer-abstracts.txt.xz": HALLMARKS,
    "words.vec": {
        "credit": "About 1,900 eLife articles, by their authors; the abstracts of the Hallmarks of "
        "Cancer corpus (Baker et al.); the training text of MLEE, CG, PC and GE11",
        "terms": "eLife: CC BY or CC0. The abstracts and corpora: their own.",
        "source": f"{ELIFE['source']}, {HALLMARKS['source']}",
    },
    "google-bert/bert-base-chinese": {"used": "its input embeddings", "credit": "Google"},
}


def main(run_folder: str) -> None:
    model = load_model(run_folder).half().float()
    record, extractor = model.record, Extractor(model)
    folder = BUNDLED_MODELS[extractor.task]
    record.scores = []
    for name in filter(REPORTED.get, model.labels.schemas):
        corpus, split = read_corpus(name), REPORTED[name]
        reports = [evaluate(extractor, corpus, split, entities=mode) for mode in ("given", "find")]
        record.scores += card_scores(extractor, name, split, *reports)
    credited = (replace(source, **CREDITS.get(source.source, {})) for source in record.sources)
    # Of a corpus that several stages read, the last stage read the most.
    record.sources = list({(source.name, source.source): source for source in credited}.values())
    record.notes = (
        (Path(__file__).parent / "cards" / f"{folder.name}.md").read_text("utf-8").strip()
    )
    half = {name: weight.half() for name, weight in model.state_dict().items()}
    model.save_pretrained(folder, state_dict=half, repo_id=f"org/{folder.name}")


if __name__ == "__main__":
    main(sys.argv[1])
