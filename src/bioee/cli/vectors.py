"""`bioee data vectors`: train word vectors."""

import os
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from bioee.cli.inputs import Encoding
from bioee.errors import BioeeError
from bioee.formats.files import list_files

_CORPUS_WEIGHT = 3  # annotated corpora are small, and the closest to what the model will read


def vectors(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...",
            exists=True,
            help="Text files, which may be compressed, and whatever `bioee extract` reads. "
            "Name one twice to give it more weight.",
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .vec or .bin file to write.")],
    corpus: Annotated[
        list[str] | None,
        typer.Option(help="Add the text of this corpus's training documents. May be repeated."),
    ] = None,
    window: Annotated[int, typer.Option(min=1, help="Words of context on each side.")] = 3,
    size: Annotated[int, typer.Option(min=1, help="Numbers in a vector.")] = 128,
    epochs: Annotated[int, typer.Option(min=1)] = 12,
    min_count: Annotated[
        int, typer.Option("--min_count", min=1, help="Rarer words get no vector of their own.")
    ] = 3,
    workers: Annotated[
        int | None, typer.Option(min=1, help="By default, all cores. Only one repeats exactly.")
    ] = None,
    seed: int = 1,
    encoding: Encoding = "utf-8",
) -> None:
    """Train FastText word vectors on unlabelled text, for `bioee train --word_vectors`."""
    from tqdm import tqdm

    from bioee.formats.paragraphs import read_paragraphs
    from bioee.text.vector_training import train_vectors

    if output.exists():
        raise BioeeError(f"{output} exists: remove it or name another file")
    files = [file for path in paths for file in (list_files(path) if path.is_dir() else [path])]
    texts = _training_texts(corpus) if corpus else []
    with tqdm(total=epochs, unit="epoch", disable=None) as progress:
        words = train_vectors(
            chain(*(read_paragraphs(file, encoding) for file in files), texts * _CORPUS_WEIGHT),
            output,
            window=window,
            size=size,
            epochs=epochs,
            min_count=min_count,
            workers=workers or os.cpu_count() or 1,
            seed=seed,
            after_epoch=progress.update,
        )
    print(f"Wrote vectors for {words:,} words to {output}")


def _training_texts(corpora: list[str]) -> list[str]:
    """What `bioee train` would learn from, so that no evaluation text gets in."""
    from bioee.training.arguments import DataArguments
    from bioee.training.data import gather

    parts = gather(DataArguments(corpus=corpora[0], extra_corpus=corpora[1:]))
    return [document.text for part in parts for document in part.train]
