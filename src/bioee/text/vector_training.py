"""FastText vectors from unlabelled text."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from gensim.models import FastText
from gensim.models.callbacks import CallbackAny2Vec

from bioee.errors import BioeeError
from bioee.text.tokens import lookup_key, tokenize


class _AfterEpoch(CallbackAny2Vec):
    def __init__(self, report: Callable[[], object]) -> None:
        self.report = report

    def on_epoch_end(self, model: FastText) -> None:
        self.report()


def train_vectors(
    paragraphs: Iterable[str],
    output: Path,
    *,
    size: int = 128,
    window: int = 3,
    epochs: int = 12,
    min_count: int = 3,
    workers: int = 1,
    seed: int = 1,
    after_epoch: Callable[[], object] = lambda: None,
) -> int:
    """Train skip-gram FastText, write it in word2vec format, and return the number of words."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".") as folder:
        corpus = Path(folder) / "tokens.txt"
        with corpus.open("w", encoding="utf-8") as file:
            for paragraph in paragraphs:
                if words := tokenize(paragraph)[0]:
                    print(*map(lookup_key, words), file=file)
        model = FastText(
            vector_size=size,
            window=window,
            sg=1,
            min_count=min_count,
            sample=1e-4,
            alpha=0.05,
            bucket=500_000,
            workers=workers,
            seed=seed,
        )
        model.build_vocab(corpus_file=str(corpus))
        if not len(model.wv):
            raise BioeeError(f"too little text: no word occurs {min_count} times")
        model.train(
            corpus_file=str(corpus),
            total_words=model.corpus_total_words,
            epochs=epochs,
            callbacks=[_AfterEpoch(after_epoch)],
        )
        whole = Path(folder) / f"whole-{output.name}"
        model.wv.save_word2vec_format(str(whole), binary=".bin" in output.suffixes)
        whole.replace(output)
    return len(model.wv)
