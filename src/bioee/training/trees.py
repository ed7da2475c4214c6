"""Where the dependency trees of training sentences come from."""

import logging
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import torch

from bioee.errors import BioeeError
from bioee.features.collator import TokenGraphCollator, batches_by_length
from bioee.features.table import SentenceTable, Words
from bioee.inference import load_model
from bioee.models import BioeeModel
from bioee.models.record import Source
from bioee.text.parsing import Parse, StanzaParser
from bioee.text.treebank import read_treebank
from bioee.training.arguments import DataArguments

logger = logging.getLogger(__name__)

_BATCH_TOKENS = 4096
_TREEBANK = "treebank"


class TreeSource:
    """A treebank, stanza, or a model with builtin syntax. `kind` is the configuration's `trees`."""

    def __init__(
        self, kind: str | None, data: DataArguments, language: str, ancestor: BioeeModel | None
    ) -> None:
        if data.treebank and kind != "builtin":
            raise BioeeError("--treebank teaches builtin syntax, which this model would not have")
        self.kind, self.data, self.language, self.ancestor = kind, data, language, ancestor

    @cached_property
    def treebank(self) -> list[tuple[list[str], Parse]]:
        return read_treebank(Path(self.data.treebank)) if self.data.treebank else []

    @property
    def needed_parser(self) -> str | None:
        """The identity of the parser that the new model will need in prediction."""
        return self._parser.identity if self._parser and self.kind == "stanza" else None

    @property
    def word_joiner(self) -> StanzaParser | None:
        """A Chinese parser expects words. A model that goes on from characters keeps to those."""
        joins = self.ancestor.processor.joins_words if self.ancestor else self.language == "zh"
        return self._parser if joins and self.kind == "stanza" else None

    def parses(self, sentences: Sequence[Sequence[str]]) -> list[Parse] | None:
        """Trees for training sentences. With a treebank, the new model will supply its own."""
        if self._model:
            return parse_with(self._model, sentences)
        return self._parser.parse(sentences) if self._parser else None

    def labels(self, parses: Iterable[Parse] | None) -> set[str]:
        trees = parses or (parse for _, parse in self.treebank)
        return {label for parse in trees for label in parse.labels}

    def sources(self) -> list[Source]:
        if self.data.treebank:
            used = f"{len(self.treebank):,} sentences"
            return [Source(_TREEBANK, used, source=Path(self.data.treebank).name)]
        if self._parser:
            return [Source("parser", "its trees", source=f"stanza {self._parser.identity}")]
        known = self._model.record.sources if self._model else []
        return [source for source in known if source.name == _TREEBANK]

    @cached_property
    def _parser(self) -> StanzaParser | None:
        package = self.data.parser_package
        if not self.kind or (self.kind == "builtin" and not package):
            return None
        if not package and self.ancestor and self.ancestor.processor.parser_identity:
            return self.ancestor.processor.parser
        return StanzaParser(package, self.language)

    @cached_property
    def _model(self) -> BioeeModel | None:
        if self.data.treebank or self._parser or not self.kind:
            return None
        if self.ancestor and self.ancestor.config.trees == "builtin":
            return self.ancestor
        if self.language != "en":
            logger.warning("The bundled trees are English: give --parser_package or --treebank")
        return load_model()


@torch.inference_mode()
def parse_with(model: BioeeModel, sentences: Sequence[Sequence[str]]) -> list[Parse]:
    """The trees that a model with builtin syntax gives these sentences."""
    model.eval()
    table = SentenceTable(Words.of_sentences(sentences, model.processor.vocabulary))
    names = ["dep", *model.labels.dependency_labels]
    parses = {}
    for numbers in batches_by_length(table.lengths, _BATCH_TOKENS):
        batch = TokenGraphCollator(table)(numbers)
        output = model(**{name: tensor.to(model.device) for name, tensor in batch.items()})
        rows = zip(numbers, output.heads.tolist(), output.dependency_labels.tolist(), strict=True)
        for number, heads, labels in rows:
            length = len(sentences[number])
            parses[number] = Parse(heads[:length], [names[label] for label in labels[:length]])
    return [parses[number] for number in range(len(sentences))]
