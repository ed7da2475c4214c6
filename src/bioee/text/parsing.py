"""Dependency parses from stanza, cached on disk by tokens and parser identity."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Sequence, Sized
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from filelock import FileLock

from bioee.cache import cache_folder
from bioee.errors import BioeeError

# English "genia" was trained on GE11's development and test abstracts.
DEFAULT_PACKAGES = {"en": "craft", "zh": "gsdsimp"}
_SENTENCES_PER_COMMIT = 500
_LOCK_WAIT_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Parse:
    """`heads[i]` is the position of token `i`'s head. The root is its own head."""

    heads: Sequence[int]
    labels: Sequence[str]
    tags: Sequence[str] = ()  # universal parts of speech


class StanzaParser:
    """Parses given tokens. Models are fetched once into `STANZA_RESOURCES_DIR`."""

    def __init__(self, package: str | None = None, language: str = "en") -> None:
        self.package = package or DEFAULT_PACKAGES.get(language, "default")
        self.language = language

    @cached_property
    def identity(self) -> str:
        """The package's name and a digest of its model files, such as `en/craft@1f0c…`."""
        digest = hashlib.sha256()
        for _, processor in sorted(self._pipeline.processors.items()):
            path = Path((processor.config or {}).get("model_path") or "")
            if path.is_file():  # the identity lemmatiser has none
                digest.update(path.read_bytes())
        return f"{self.language}/{self.package}@{digest.hexdigest()[:16]}"

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        keys = [self._key(*words) for words in sentences]
        return [Parse(*columns) for columns in _cached(self._run, keys, sentences)]

    def word_starts(self, sentences: Sequence[str]) -> list[list[int]]:
        """Where each word begins, in sentences that are written without spaces."""
        return _cached(self._split, [self._key(None, text) for text in sentences], sentences)

    def _key(self, *parts: str | None) -> bytes:
        return hashlib.sha256(json.dumps([self.identity, *parts]).encode()).digest()

    def _split(self, sentences: list[str]) -> list[str]:
        return [
            json.dumps([token.start_char for token in document.iter_tokens()])
            for document in self._splitter.bulk_process(sentences)
        ]

    def _run(self, sentences: list[Sequence[str]]) -> list[str]:
        parsed = self._pipeline([list(words) for words in sentences])
        return [
            json.dumps(
                [
                    [word.head - 1 if word.head else i for i, word in enumerate(sentence.words)],
                    [word.deprel for word in sentence.words],
                    [word.upos for word in sentence.words],
                ]
            )
            for sentence in parsed.sentences
        ]

    @cached_property
    def _pipeline(self) -> Any:
        return self._load(["tokenize", "pos", "lemma", "depparse"], tokenize_pretokenized=True)

    @cached_property
    def _splitter(self) -> Any:
        return self._load(["tokenize"], tokenize_no_ssplit=True)

    def _load(self, processors: list[str], **options: bool) -> Any:
        import stanza  # slow, and most checkpoints need no parser
        from stanza.resources.common import DEFAULT_MODEL_DIR

        def build(download_method: stanza.DownloadMethod) -> Any:
            pipeline = stanza.Pipeline(
                self.language,
                package=self.package,
                processors=",".join(processors),
                download_method=download_method,
                logging_level="ERROR",
                **options,
            )
            if processors[-1] not in pipeline.processors:
                raise ValueError(f"it has no {processors[-1]} model")
            return pipeline

        # stanza raises many kinds of error for a missing model. Only then is the network used.
        with FileLock(cache_folder("parses") / "download.lock"):
            with suppress(Exception):
                return build(stanza.DownloadMethod.NONE)
            try:
                return build(stanza.DownloadMethod.REUSE_RESOURCES)
            except Exception as error:
                raise BioeeError(
                    f"stanza's package {self.package!r} is not in {DEFAULT_MODEL_DIR} and could "
                    f"not be fetched ({error!r}). Check the name, or point STANZA_RESOURCES_DIR "
                    f"at a folder filled by stanza.download({self.language!r}, "
                    f"package={self.package!r})."
                ) from error


def _cached(
    work: Callable[[list[Any]], list[str]], keys: list[bytes], sentences: Sequence[Sized]
) -> list[Any]:
    """What `work` gives, as JSON, for each sentence. Only those never seen before go to it."""
    database = cache_folder("parses") / "parses.sqlite"
    with closing(sqlite3.connect(database, timeout=_LOCK_WAIT_SECONDS)) as cache:
        cache.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse TEXT)")

        def stored(key: bytes) -> tuple[str] | None:
            return cache.execute("SELECT parse FROM parses WHERE key = ?", (key,)).fetchone()

        pending = dict(zip(keys, sentences, strict=True))
        missing = [key for key in pending if stored(key) is None]
        missing.sort(key=lambda key: len(pending[key]))
        for first in range(0, len(missing), _SENTENCES_PER_COMMIT):
            chunk = missing[first : first + _SENTENCES_PER_COMMIT]
            rows = zip(chunk, work([pending[key] for key in chunk]), strict=True)
            with cache:
                cache.executemany("INSERT OR IGNORE INTO parses VALUES (?, ?)", rows)
        return [json.loads(row[0]) for row in map(stored, keys) if row]
