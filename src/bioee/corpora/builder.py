"""The `datasets` builder: one schema for every corpus, with optional parses."""

import hashlib
import json
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

import datasets

from bioee.cache import cache_folder
from bioee.corpora.corpus import Corpus
from bioee.corpora.exported import description
from bioee.document import Document
from bioee.formats.parquet import ARROW_SCHEMA
from bioee.formats.records import Record, to_record
from bioee.text.parsing import StanzaParser
from bioee.text.segmentation import segment

_STANZA_LANGUAGES = {"zh": "zh-hans"}
_NUMBERS, _STRINGS = (datasets.List(datasets.Value(kind)) for kind in ("int32", "string"))
_PARSES = datasets.List(
    {
        "words": _STRINGS,
        "starts": _NUMBERS,
        "ends": _NUMBERS,
        "heads": _NUMBERS,
        "labels": _STRINGS,
        "tags": _STRINGS,
    }
)


class CorpusBuilder(datasets.GeneratorBasedBuilder):
    """Caches a corpus as Arrow files, under a digest of the rows themselves.

    `datasets` notices neither a changed source file nor a changed reader, tokeniser or parser.
    Each of those changes the rows, and making them is quick, as parses have their own cache.
    """

    def __init__(self, corpus: Corpus, parser_package: str | None = None) -> None:
        self._corpus = corpus
        self._rows = {
            split: [to_record(document) for document in documents]
            for split, documents in corpus.splits.items()
        }
        self.parser_identity = None
        if parser_package:
            language = _STANZA_LANGUAGES.get(corpus.language, corpus.language)
            parser = StanzaParser(parser_package, language)
            self.parser_identity = parser.identity
            for split, documents in corpus.splits.items():
                for row, parses in zip(self._rows[split], _parses(documents, parser), strict=True):
                    row["parses"] = parses
        content = json.dumps([description(corpus), self.parser_identity, self._rows])
        self.digest = hashlib.sha256(content.encode()).hexdigest()[:32]
        super().__init__(
            cache_dir=str(cache_folder("datasets")), dataset_name="bioee", config_name=self.digest
        )

    def _info(self) -> datasets.DatasetInfo:
        features = datasets.Features.from_arrow_schema(ARROW_SCHEMA)
        if self.parser_identity:
            features["parses"] = _PARSES
        return datasets.DatasetInfo(
            description=f"{self._corpus.name}, annotated by {self._corpus.credit}",
            features=features,
            homepage=self._corpus.source,
            license=self._corpus.terms,
        )

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(split, {"split": split}) for split in self._rows]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, Record]]:
        yield from enumerate(self._rows[split])


def _parses(documents: list[Document], parser: StanzaParser) -> Iterator[list[Record]]:
    """For each document, its sentences' tokens and trees. One call lets the parser batch them."""
    segmentations = [segment(document) for document in documents]
    trees = iter(parser.parse([words for cut in segmentations for words in cut.sentence_words()]))
    for cut in segmentations:
        bounds = list(pairwise(cut.bounds.tolist()))
        yield [
            {
                "words": cut.words[first:stop],
                "starts": cut.starts[first:stop].tolist(),
                "ends": cut.ends[first:stop].tolist(),
                "heads": list(tree.heads),
                "labels": list(tree.labels),
                "tags": list(tree.tags),
            }
            for (first, stop), tree in zip(bounds, islice(trees, len(bounds)), strict=True)
        ]
