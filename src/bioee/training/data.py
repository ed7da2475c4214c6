"""Which documents train a model and which choose its epoch and thresholds."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bioee.corpora import Corpus, digests, drop_overlap, hold_out, read_corpus
from bioee.document import Document
from bioee.errors import BioeeError
from bioee.schema import Schema
from bioee.training.arguments import DataArguments
from bioee.training.retyping import in_schema, without_types

logger = logging.getLogger(__name__)

_EXTRA_HOLD_OUT = 0.1


@dataclass(frozen=True)
class Part:
    """One corpus's share of a run."""

    corpus: Corpus
    train: list[Document]
    validation: list[Document]
    split_name: str  # what `validation` is called where its scores are shown

    @property
    def reserved(self) -> list[Document]:
        """The documents that a model may be scored on."""
        return [*self.validation, *_evaluation_documents([self.corpus])]

    def without_types(self, types: Collection[str]) -> "Part":
        train, validation = (
            [without_types(document, types) for document in split]
            for split in (self.train, self.validation)
        )
        return replace(self, train=train, validation=validation)

    def with_validation_in_train(self) -> "Part":
        """For the final fit. A validation document that is also a test document stays out."""
        test = self.corpus.splits.get("test", [])
        return replace(self, train=_guarded(self.corpus, self.train + self.validation, test))


def gather(data: DataArguments, seen: Collection[str] = ()) -> list[Part]:
    """The main corpus, then the extra ones. `seen` holds the digests that an ancestor trained on.

    The main corpus's evaluation documents are dropped from all training; an extra corpus's are
    dropped from the extra corpora.
    """
    assert data.corpus
    corpora = [
        read_corpus(name, data_dir=data.data_dir) for name in (data.corpus, *data.extra_corpus)
    ]
    if len({corpus.name for corpus in corpora}) < len(corpora):
        raise BioeeError("two corpora have the same name, which also names their schema")
    main = _divide(corpora[0], corpora[0].labelled("train"), data.hold_out)
    reserved = main.reserved
    parts = [replace(main, train=_guarded(main.corpus, main.train, reserved))]
    reserved += _evaluation_documents(corpora[1:])
    for corpus in corpora[1:]:
        train = _guarded(corpus, corpus.labelled("train"), reserved)
        is_merged = data.merge_corpora
        parts.append(
            Part(corpus, train, [], "") if is_merged else _divide(corpus, train, _EXTRA_HOLD_OUT)
        )
    parts = [part.without_types(data.ignore_types) for part in parts]
    for part in parts:
        if not any(document.events or document.relations for document in part.train):
            logger.warning("%s has no events, so only its entities are learned", part.corpus.name)

    trained = set(seen).union(*(digests(document) for part in parts for document in part.train))
    return [_with_unseen_validation(part, trained) for part in parts]


def by_schema(parts: Sequence[Part], data: DataArguments) -> dict[str, list[Document]]:
    """The training documents of each schema."""
    main, *extra = (part.train for part in parts)
    if not data.merge_corpora:
        return dict(zip((part.corpus.name for part in parts), (main, *extra), strict=True))
    schema, own = Schema.learn(main), [document for documents in extra for document in documents]
    mapped = [in_schema(document, schema) for document in own]
    if lost := sum(map(_annotations, own)) - sum(map(_annotations, mapped)):
        name = parts[0].corpus.name
        logger.warning("Left out %d annotations whose types have no counterpart in %s", lost, name)
    return {parts[0].corpus.name: main + mapped}


def _annotations(document: Document) -> int:
    return len(document.entities) + len(document.events) + len(document.relations)


def _divide(corpus: Corpus, train: list[Document], fraction: float | None) -> Part:
    if fraction is None:
        return Part(corpus, train, corpus.labelled("validation"), "validation")
    return Part(corpus, *hold_out(train, fraction), "held-out slice of train")


def _evaluation_documents(corpora: Sequence[Corpus]) -> list[Document]:
    splits = [corpus.splits.get(name, []) for corpus in corpora for name in ("validation", "test")]
    return [document for split in splits for document in split]


def _guarded(corpus: Corpus, train: list[Document], reserved: list[Document]) -> list[Document]:
    kept, dropped = drop_overlap(train, reserved)
    if dropped:
        logger.warning(
            "%s: dropped %d of %d training documents that are also in an evaluation split",
            *(corpus.name, len(dropped), len(train)),
        )
    if not kept:
        raise BioeeError(f"every training document of {corpus.name} is also in an evaluation split")
    return kept


def _with_unseen_validation(part: Part, trained: set[str]) -> Part:
    unseen = [document for document in part.validation if trained.isdisjoint(digests(document))]
    if len(unseen) < len(part.validation):
        logger.warning(
            "%s: %d of %d validation documents are in this or an earlier run's training data; %s",
            *(part.corpus.name, len(part.validation) - len(unseen), len(part.validation)),
            "they are not scored" if unseen else "their scores are not held-out scores",
        )
    if not unseen:
        return replace(part, split_name=f"{part.split_name}, not held out")
    return replace(part, validation=unseen)
