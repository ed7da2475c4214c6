"""CoNLL-U treebanks, cut again into this package's tokens."""

import io
import tarfile
from collections.abc import Iterator
from itertools import accumulate, groupby
from pathlib import Path

from bioee.errors import InputError
from bioee.formats.files import read_text
from bioee.text.parsing import Parse
from bioee.text.tokens import tokenize

_PIECE_LABEL = "dep"


def read_treebank(path: Path) -> list[tuple[list[str], Parse]]:
    """The sentences of a `.conllu` file, or of a folder or tar archive of them."""
    sentences = [sentence for source, text in _files(path) for sentence in _sentences(text, source)]
    if not sentences:
        raise InputError("holds no CoNLL-U sentence", path)
    return sentences


def _files(path: Path) -> Iterator[tuple[str, str]]:
    if path.is_file() and tarfile.is_tarfile(path):
        with tarfile.open(path) as archive:
            for member in archive:
                if member.name.endswith(".conllu") and (file := archive.extractfile(member)):
                    yield member.name, file.read().decode("utf-8-sig")
    else:
        for file_path in sorted(path.rglob("*.conllu")) if path.is_dir() else [path]:
            yield str(file_path), read_text(file_path, "utf-8-sig")


def _sentences(text: str, source: str) -> Iterator[tuple[list[str], Parse]]:
    lines = enumerate(io.StringIO(text, newline=None), 1)
    for is_sentence, block in groupby(lines, lambda line: bool(line[1].strip())):
        rows = [(number, line.rstrip("\n").split("\t")) for number, line in block]
        rows = [(number, row) for number, row in rows if row[0].isdecimal()]
        for number, row in rows:
            if len(row) < 8 or not row[6].isdecimal() or int(row[6]) > len(rows):
                raise InputError(
                    "expected ten columns, with a head in the sentence", source, number
                )
        if is_sentence and rows:
            yield _retokenize([(row[1], int(row[6]), row[7]) for _, row in rows])


def _retokenize(rows: list[tuple[str, int, str]]) -> tuple[list[str], Parse]:
    """A word's last piece takes its place in the tree, and its other pieces hang from that."""
    pieces = [tokenize(form)[0] or ["_"] for form, _, _ in rows]
    last_piece = [stop - 1 for stop in accumulate(map(len, pieces))]
    heads, labels = [], []
    for word, own, (_, head, label) in zip(pieces, last_piece, rows, strict=True):
        heads += [own] * (len(word) - 1) + [last_piece[head - 1] if head else own]
        labels += [_PIECE_LABEL] * (len(word) - 1) + [label]
    return [piece for word in pieces for piece in word], Parse(heads, labels)
