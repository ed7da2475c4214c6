import gzip
from pathlib import Path

import pytest
from command_runs import pubmed_xml, run_bioee
from tiny_training import cooking_documents


@pytest.fixture
def extract(tiny_checkpoint, tmp_path, monkeypatch):
    """Runs `bioee extract` in a folder where `in` holds four PubMed files of five records."""
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for file in range(1, 5):
        entries = enumerate((document.text for document in cooking_documents(5, file)), 10 * file)
        Path(f"in/n{file}.xml.gz").write_bytes(gzip.compress(pubmed_xml(*entries)))

    def run(arguments="in -o out --files_per_shard 1"):
        return run_bioee("extract", "--model", tiny_checkpoint, *arguments.split())

    return run
