"""Resumable extraction from many files into a folder of shards. See docs/bulk.md."""

from bioee.bulk.current import write_current
from bioee.bulk.job import Summary, extract_to_shards
from bioee.bulk.settings import Settings

__all__ = ["Settings", "Summary", "extract_to_shards", "write_current"]
