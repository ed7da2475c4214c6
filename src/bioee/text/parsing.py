"""Dependency parses from stanza, cached on disk by tokens and parser identity."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from filelock import FileLock

from bioee.cache import cache_folder
from bioee.errors import BioeeError

DEFAULT_PACKAGE = "craft"  # "genia" was trained on GE11's development and test abstracts
_SENTENCES_PER_COMMIT = 500
_LOCK_WAIT_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Parse:
    """`heads[i]` is the position of token `i`'s head. The root is its own head."""

    heads: Sequence[int]
    labels: Sequence[str]
    tags: Sequence[str] = ()


class StanzaParser:
    """Parses given tokens. Models are fetched once into `STANZA_RESOURCES_DIR`."""

    def __init__(self, package: str = DEFAULT_PACKAGE, language: str = "en") -> None:
        self.package, self.language = package, language

    @cached_property
    def identity(self) -> str:
        """The package's name and a digest of its model files, such as `en/craft@1f0c…`."""
        digest = hashlib.sha256()
        for _, processor in sorted(self._pipeline.processors.items()):
            if path := (processor.config or {}).get("model_path"):
                try:
                    with open(path, "rb") as file:  # noqa: PTH123
                        digest.update(hashlib.file_digest(file, "sha256").digest())
                except FileNotFoundError:  # the identity lemmatiser has a path but no file
                    continue
        return f"{self.language}/{self.package}@{digest.hexdigest()[:16]}"

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        keys = [self._key(words) for words in sentences]
        database = cache_folder("parses") / "parses.sqlite"
        with closing(sqlite3.connect(database, timeout=_LOCK_WAIT_SECONDS)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse TEXT)")

            def cached(key: bytes) -> tuple[str] | None:
                return cache.execute("SELECT parse FROM parses WHERE key = ?", (key,)).fetchone()

            pending = {key: words for key, words in zip(keys, sentences, strict=True)}
            missing = [key for key in pending if cached(key) is None]
            missing.sort(key=lambda key: len(pending[key]))
            for first in range(0, len(missing), _SENTENCES_PER_COMMIT):
                chunk = missing[first : first + _SENTENCES_PER_COMMIT]
                rows = zip(chunk, self._run([pending[key] for key in chunk]), strict=True)
                with cache:
                    cache.executemany("INSERT OR IGNORE INTO parses VALUES (?, ?)", rows)
            return [Parse(*json.loads(row[0])) for row in map(cached, keys) if row]

    def _key(self, words: Sequence[str]) -> bytes:
        return hashlib.sha256(json.dumps([self.identity, *words]).encode()).digest()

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
        try:
            import stanza
            from stanza.resources.common import DEFAULT_MODEL_DIR
        except ImportError as error:
            raise BioeeError("parsing needs stanza: pip install stanza") from error

        def build(download_method: stanza.DownloadMethod) -> Any:
            return stanza.Pipeline(
                self.language,
                package=self.package,
                processors="tokenize,pos,lemma,depparse",
                tokenize_pretokenized=True,
                download_method=download_method,
                logging_level="ERROR",
            )

        try:
            # Reusing the list of resources keeps every run after the first offline.
            with FileLock(cache_folder("parses") / "download.lock"):
                pipeline = build(stanza.DownloadMethod.REUSE_RESOURCES)
            if "depparse" not in pipeline.processors:
                raise ValueError("it has no dependency parser")
        except Exception as error:  # stanza raises many kinds for a missing model
            raise BioeeError(
                f"cannot load stanza's {self.language!r} package {self.package!r} from "
                f"{DEFAULT_MODEL_DIR} ({error}). Check the name, or fetch it with "
                f"stanza.download({self.language!r}, package={self.package!r}) and point "
                "STANZA_RESOURCES_DIR at it."
            ) from error
        return pipeline
