"""The `bioee` command run in this process, which saves importing torch for each test."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

import pytest

from bioee.cli import main


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str

    def records(self):
        return [json.loads(line) for line in self.stdout.splitlines()]


def run_bioee(*arguments, stdin=b""):
    """An exception that would reach the user as a traceback fails the test."""
    stdout, stderr = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with (
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        redirect_stdout(stdout),
        redirect_stderr(stderr),
        pytest.raises(SystemExit) as ending,
    ):
        main(list(map(str, arguments)))
    stdout.seek(0)
    return Run(ending.value.code, stdout.read(), stderr.getvalue())


def pubmed_xml(*entries):
    """An entry is (PMID, text), with None for a deletion. The PMID "7.2" is version 2 of 7."""
    records = []
    for name, text in entries:
        number, _, version = str(name).partition(".")
        pmid = f'<PMID Version="{version or 1}">{number}</PMID>'
        article = f"<Article><ArticleTitle>{text}</ArticleTitle></Article>"
        citation = f"<MedlineCitation>{pmid}{article}</MedlineCitation>"
        records.append(
            f"<DeleteCitation>{pmid}</DeleteCitation>"
            if text is None
            else f"<PubmedArticle>{citation}</PubmedArticle>"
        )
    return f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>".encode()


def oversized_entity(document_id):
    """A line of JSON that reads well, but that no model can cut into sentences."""
    text = "rice " * 3000
    entities = [{"type": "Food", "start": 0, "end": len(text) - 1}]
    return json.dumps({"id": document_id, "text": text, "entities": entities}) + "\n"
