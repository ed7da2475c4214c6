"""The unit of work: one shard, made from its input files by whichever process is given it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from bioee.bulk.citations import CitationLog
from bioee.bulk.folder import Receipt, ShardFolder
from bioee.bulk.settings import Settings
from bioee.errors import InputError
from bioee.formats import write_documents


@dataclass(frozen=True)
class Tasks:
    """The shards still to be made. It is small, for an engine sends it to every worker."""

    folder: ShardFolder
    shards: list[str]
    settings: Settings
    model_digest: str

    def run(self, number: int) -> None:
        shard, log = self.shards[number], CitationLog()
        errors: list[InputError] = []
        documents = chain.from_iterable(
            log.reading(file, self.settings.read([Path(path)], errors.append, log.hear))
            for file, path in enumerate(self.folder.inputs(shard))
        )
        results = self.settings.extract(documents, self.model_digest, errors.append)
        output = self.folder.path / shard
        self.folder.drop_receipt(shard)
        write_documents(log.writing(results), output)
        log.save(self.folder.citations_file(shard))
        receipt = Receipt(log.rows, output.stat().st_size, list(map(str, errors)))
        self.folder.save_receipt(shard, receipt)
        outcome = f"{log.rows:,} documents" + (f", {len(errors):,} error(s)" if errors else "")
        sys.stderr.write(f"[{number + 1}/{len(self.shards)}] {shard}: {outcome}\n")


Engine = Callable[[Tasks], None]  # returns once each task has been run


def in_this_process(tasks: Tasks) -> None:
    for number in range(len(tasks.shards)):
        tasks.run(number)
