"""Turns a finished run of bundled.yaml into the checkpoint that ships in the package.

    python modeling/eegcn/bundle.py runs/bundled

It halves the weights, scores exactly those on the reported splits, and completes the card.
"""

import sys
from dataclasses import replace

from bioee.corpora import read_corpus
from bioee.inference import Extractor, load_model
from bioee.models.base import BUNDLED_MODEL
from bioee.training.evaluation import card_scores, evaluate

REPORTED = {"mlee": "test", "ge11": "validation", "pc": "validation"}

CREDITS = {
    "treebank": {
        "credit": "CRAFT; University of Colorado",
        "terms": "CC BY 3.0",
        "source": "https://github.com/UCDenver-ccp/CRAFT",
    },
    "word vectors": {
        "credit": "About 1,900 eLife articles, by their authors; the abstracts of the Hallmarks of "
        "Cancer corpus (Baker et al.); the training text of MLEE, CG, PC and GE11",
        "terms": "eLife: CC BY or CC0. The abstracts and corpora: their own.",
        "source": "https://github.com/elifesciences/elife-articles, "
        "https://github.com/sb895/Hallmarks-of-Cancer",
    },
}

NOTES = """\
## Use

MLEE and GE11 are for non-commercial use only, so this model is too. It was trained on English
abstracts and articles about angiogenesis, cancer, pathways and transcription factors, and does
worse elsewhere. MLEE's validation split, and the parts of CG that repeat MLEE, are among its
training data, so it has no held-out score on them. GE11's and PC's validation splits guided no
choice: their thresholds come from a slice of train. Its word vectors saw no labels.

## Rebuilding

From a checkout of `bioee`, in about an hour on one core. The corpora download by themselves.
`elife.txt.xz` holds the body text of eLife articles without methods, captions and citations, a
paragraph a line. `cancer-abstracts.txt.xz` holds the Hallmarks of Cancer abstracts, and
`craft-conllu.tar.xz` CRAFT's 97 `.conllu` files. Folders of the sources' own files serve too; they
give similar weights, not the same ones.

```bash
bioee data vectors elife.txt.xz cancer-abstracts.txt.xz cancer-abstracts.txt.xz \\
  cancer-abstracts.txt.xz --corpus mlee --corpus cg --corpus pc --corpus ge11 \\
  --epochs 10 --workers 1 -o words.vec
bioee train --recipe modeling/eegcn/bundled.yaml --word_vectors words.vec \\
  --treebank craft-conllu.tar.xz --output_dir runs/bundled
python modeling/eegcn/bundle.py runs/bundled
```"""


def main(run_folder: str) -> None:
    model = load_model(run_folder).half().float()
    record, extractor = model.record, Extractor(model)
    record.scores = []
    for name, split in REPORTED.items():
        corpus = read_corpus(name)
        reports = [evaluate(extractor, corpus, split, entities=mode) for mode in ("given", "find")]
        record.scores += card_scores(name, split, *reports)
    record.sources = [replace(source, **CREDITS.get(source.name, {})) for source in record.sources]
    record.notes = NOTES
    half = {name: weight.half() for name, weight in model.state_dict().items()}
    model.save_pretrained(BUNDLED_MODEL, state_dict=half, repo_id="org/eegcn-mlee")


if __name__ == "__main__":
    main(sys.argv[1])
