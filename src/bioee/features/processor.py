"""The processor: documents in, sentence tables and batches out."""

import json
import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from torch import Tensor

from bioee.document import Document, EntityMode, Mention
from bioee.errors import CheckpointError
from bioee.features.annotation import locate
from bioee.features.checkpoint_files import REMOTE_MODULE, fetch, write_remote_module
from bioee.features.collator import TokenGraphCollator
from bioee.features.given import model_input, type_in_schema
from bioee.features.labels import UNKNOWN, Labels
from bioee.features.ragged import Ints, Ragged
from bioee.features.table import SentenceTable, Trees, Words
from bioee.formats.records import from_record
from bioee.formats.validation import validate
from bioee.text.chinese import join_words
from bioee.text.parsing import StanzaParser
from bioee.text.pieces import PieceTokenizer
from bioee.text.segmentation import Segmentation, segment
from bioee.text.vocabulary import Vocabulary

PROCESSOR_FILE = "processor_config.json"
VOCABULARY_FILE = "vocabulary.txt"
PIECES_FILE = "pieces.json"

Input = str | Mapping | Document

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Prepared:
    """Documents as a model sees them, with what it takes to turn its answers back into offsets."""

    documents: list[Document]
    segmentations: list[Segmentation]
    table: SentenceTable
    given_entities: list[Mention]  # one for each row of `table.given`


@dataclass
class TokenGraphProcessor:
    """Cuts, parses and numbers text for a model.

    >>> processor = AutoProcessor.from_pretrained("org/eegcn-mlee")
    >>> model(**processor("VEGF induces angiogenesis. It is a protein.")).mentions.shape[1]
    4
    """

    vocabulary: Vocabulary
    labels: Labels
    parser_identity: str | None = None  # None if the model parses for itself
    joins_words: bool = False  # Chinese words from the parser, in place of characters
    accepted_package: str | None = None
    _warnings: set[str] = field(default_factory=set, init=False, repr=False, compare=False)

    def __call__(
        self,
        inputs: Input | Sequence[Input],
        *,
        entities: EntityMode | None = None,
        schema: str | None = None,
        return_tensors: str = "pt",
    ) -> dict[str, Tensor]:
        """One batch of all the inputs' sentences."""
        items = [inputs] if isinstance(inputs, Input) else inputs
        documents = [as_document(item, position) for position, item in enumerate(items)]
        table = self.prepare(documents, entities=entities, schema=schema).table
        return TokenGraphCollator(table)(np.arange(len(table)))

    def prepare(
        self,
        documents: Sequence[Document],
        *,
        entities: EntityMode | None = None,
        schema: str | None = None,
    ) -> Prepared:
        name = self.labels.schema_name(schema)
        inputs = [model_input(item, self.labels.schemas[name], entities) for item in documents]
        if entities is None and self.labels.schemas[name].given_types:
            self._warn_if_none_is_given(inputs)
        cuts = [segment(document, self.vocabulary.ranks) for document in inputs]
        if self.joins_words:
            cuts = join_words(inputs, cuts, self.parser)
        lengths = np.concatenate([cut.bounds[1:] - cut.bounds[:-1] for cut in cuts])
        tokens = list(chain.from_iterable(cut.words for cut in cuts))
        counts = np.array([len(cut.bounds) - 1 for cut in cuts])
        given, given_entities = self._given(inputs, cuts, counts, name)
        table = SentenceTable(
            Words.of(tokens, lengths, self.vocabulary),
            schema_ids=np.full(len(lengths), list(self.labels.schemas).index(name)),
            finds_all_types=np.repeat(
                [int(item.entity_mode != "given") for item in inputs], counts
            ),
            given=given,
        )
        if self.parser_identity:
            parses = self.parser.parse([words for cut in cuts for words in cut.sentence_words()])
            table = replace(table, trees=Trees.of(parses, self.labels))
        return Prepared(inputs, cuts, table, given_entities)

    def _warn_if_none_is_given(self, inputs: Sequence[Document]) -> None:
        """Earlier results and converted text have an `entities` key, though none was supplied."""
        if any(document.entities for document in inputs):
            return
        if any(document.entity_mode == "given" and document.text.strip() for document in inputs):
            self._warn_once(
                "The input has an `entities` key or an annotation file but no given entity, so "
                "events and relations will lack them. To have entities found, pass entities='find' "
                "(--entities find)."
            )

    def _warn_once(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            logger.warning(message)

    def _given(
        self, documents: list[Document], cuts: list[Segmentation], counts: Ints, schema_name: str
    ) -> tuple[Ragged, list[Mention]]:
        schema, ids = self.labels.schemas[schema_name], self.labels.entity_ids
        entity_at: dict[tuple[int, int, int, int], Mention] = {}  # of repeats, the first
        for document, cut, origin in zip(documents, cuts, counts.cumsum() - counts, strict=True):
            for entity, place in zip(
                document.entities, locate(document.entities, cut), strict=True
            ):
                type_id = ids.get(type_in_schema(entity.type, schema) or "", UNKNOWN)
                if type_id == UNKNOWN and schema.relation_types:  # a disease is no drug
                    self._warn_once(
                        f"Given entities of type {entity.type!r} take no part in relations, which "
                        f"join only {', '.join(schema.entity_types)}."
                    )
                elif place:
                    row = int(origin) + place.sentence, place.first, place.last, type_id
                    entity_at.setdefault(row, entity)
        order = sorted(entity_at)
        rows = np.array(order, np.int64).reshape(-1, 4)
        given = Ragged.from_counts(rows[:, 1:], np.bincount(rows[:, 0], minlength=counts.sum()))
        return given, [entity_at[row] for row in order]

    @cached_property
    def parser(self) -> StanzaParser:
        assert self.parser_identity
        language, package = self.parser_identity.partition("@")[0].split("/")
        parser = StanzaParser(self.accepted_package or package, language)
        if not self.accepted_package and parser.identity != self.parser_identity:
            raise CheckpointError(
                f"the model was trained on parses by {self.parser_identity}, but the installed "
                f"parser is {parser.identity}. To use it anyway, pass accept_parser={package!r} "
                f"(--accept_parser {package})."
            )
        return parser

    def accepting(self, parser_package: str | None) -> Self:
        """A processor that parses with this stanza package, whichever the model was trained on."""
        return replace(self, accepted_package=parser_package) if parser_package else self

    def save_pretrained(self, save_directory: str | os.PathLike) -> None:
        folder = Path(save_directory)
        folder.mkdir(parents=True, exist_ok=True)
        name = type(self).__name__
        settings = {
            "processor_class": name,
            "auto_map": {"AutoProcessor": f"{REMOTE_MODULE}.{name}"},
            "parser_identity": self.parser_identity,
            "joins_words": self.joins_words,
            "has_pieces": bool(self.vocabulary.pieces),
            "subword_buckets": self.vocabulary.buckets,
            "labels": self.labels.to_dict(),
        }
        (folder / PROCESSOR_FILE).write_text(json.dumps(settings) + "\n")
        (folder / VOCABULARY_FILE).write_text("\n".join(self.vocabulary.words), encoding="utf-8")
        if self.vocabulary.pieces:
            self.vocabulary.pieces.save(folder / PIECES_FILE)
        write_remote_module(folder)

    @classmethod
    def from_pretrained(
        cls, name_or_path: str | os.PathLike, *, accept_parser: str | None = None, **hub: Any
    ) -> Self:
        settings = json.loads(fetch(name_or_path, PROCESSOR_FILE, hub).read_bytes())
        words = fetch(name_or_path, VOCABULARY_FILE, hub).read_text(encoding="utf-8").split("\n")
        vocabulary = Vocabulary(words, settings["subword_buckets"])
        if settings.get("has_pieces"):
            vocabulary.pieces = PieceTokenizer.load(fetch(name_or_path, PIECES_FILE, hub))
        labels = Labels.from_dict(settings["labels"])
        joins_words = settings.get("joins_words", False)
        return cls(vocabulary, labels, settings["parser_identity"], joins_words, accept_parser)

    @classmethod
    def register_for_auto_class(cls, auto_class: str = "AutoProcessor") -> None:
        """Does nothing: a checkpoint imports the installed package and holds no copy of it."""


def as_document(item: Input, position: int) -> Document:
    """A text, a record or a `Document`. One without an id is named by its position."""
    if isinstance(item, Document):
        return validate(item)
    return from_record({"text": item} if isinstance(item, str) else item, default_id=str(position))
