"""A corpus: its documents by split, and what is known about them."""

from dataclasses import dataclass, field

from bioee.document import Document
from bioee.errors import BioeeError
from bioee.scoring.report import Protocol

SPLITS = ("train", "validation", "test")
Splits = dict[str, list[Document]]


@dataclass(frozen=True)
class Corpus:
    name: str
    splits: Splits = field(repr=False)  # only those that hold documents
    unlabelled: frozenset[str] = frozenset()  # splits whose gold is not public
    protocol: Protocol = "bionlp"
    language: str = "en"
    terms: str = "not stated"
    credit: str = "not stated"
    source: str = "a local folder"  # goes into published cards, so it is never a path

    def labelled(self, split: str) -> list[Document]:
        """The documents of a split that can be trained on or scored against."""
        if split not in self.splits:
            raise BioeeError(f"{self.name} has no '{split}' split, only {', '.join(self.splits)}")
        if split in self.unlabelled:
            raise BioeeError(
                f"the {split} split of {self.name} has no public gold annotation, so it cannot be "
                "scored or trained on. Use another split, or write predictions for this one with "
                "`bioee extract --to a2`"
            )
        return self.splits[split]
