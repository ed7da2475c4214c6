import json
import os
import subprocess
import sys

import pytest
from sample_documents import RESULT

from bioee.formats import read_documents, to_record, write_documents

# Fails the command if it loads what only a model needs.
PROGRAM = (
    "import sys; sys.modules.update(torch=None, transformers=None); import bioee.cli as c; c.main()"
)


@pytest.fixture
def bioee(tmp_path):
    write_documents([RESULT], tmp_path / "in.jsonl")

    def run(arguments, input="", stdout=subprocess.PIPE):
        command = [sys.executable, "-c", PROGRAM, *arguments.split()]
        options = {"stdout": stdout, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.run(command, input=input, cwd=tmp_path, **options)

    return run


def test_a_pipe_gets_json_lines(bioee):
    done = bioee("data convert", input=json.dumps(to_record(RESULT)))
    assert (json.loads(done.stdout), done.stderr) == (to_record(RESULT), "")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_terminal_gets_the_listing(bioee):
    screen, terminal = os.openpty()
    bioee("data convert in.jsonl", stdout=terminal)
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as stream:
        assert b"Entities" in stream.read(4096)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.parquet", b"PAR1"), ("a.CSV", b"\xef\xbb\xbfdocument,"), ("a.html", b"<!doctype html")],
)
def test_the_extension_chooses_the_format(bioee, tmp_path, name, start):
    assert bioee(f"data convert in.jsonl -o {name}").returncode == 0
    assert (tmp_path / name).read_bytes().lower().startswith(start.lower())


def test_standoff_gets_sentences_as_evidence(bioee, tmp_path):
    write_documents([RESULT], tmp_path / "gold", "standoff")
    rows = bioee("data convert gold --to csv").stdout.splitlines()
    assert rows[1].endswith(",VEGF did not induce angiogenesis.")


def test_table_options_reach_the_reader(bioee, tmp_path):
    (tmp_path / "a.txt").write_text("PMID\tAbstract\n7\té\n", "utf-16")
    options = "--from tsv --encoding utf-16 --text_column Abstract --id_column PMID"
    record = json.loads(bioee(f"data convert a.txt {options}").stdout)
    assert (record["id"], record["text"]) == ("7", "é")


def test_a_bad_file_among_several_is_named_and_the_rest_written(bioee, tmp_path):
    (tmp_path / "bad.xml").write_text("<PubmedArticleSet>")
    done = bioee("data convert bad.xml in.jsonl -o out.jsonl")
    assert done.returncode == 1
    assert done.stderr.startswith("bioee: bad.xml:1: the XML is truncated")
    assert list(read_documents(tmp_path / "out.jsonl")) == [RESULT]


def test_a_failed_run_leaves_the_earlier_output(bioee, tmp_path):
    (tmp_path / "half.jsonl").write_text('{"text": "Good."}\nbroken\n')
    for name in ("a.xml", "b.xml", "out.jsonl"):
        (tmp_path / name).write_text("earlier")
    for inputs in ("half.jsonl", "a.xml b.xml"):
        assert bioee(f"data convert {inputs} -o out.jsonl").returncode == 1
        assert (tmp_path / "out.jsonl").read_text() == "earlier"
    assert bioee("data convert half.jsonl --keep_going -o out.jsonl").returncode == 1
    assert [document.text for document in read_documents(tmp_path / "out.jsonl")] == ["Good."]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.txt", "absent.txt: no such file or folder"),
        ("in.jsonl --text hello", "not both"),
        ("in.jsonl --from docx", "unknown input format"),
        ("in.jsonl --from bioc --encoding utf-9", "not a known text encoding"),
        ("in.jsonl --from csv", "no column 'text'"),
        ("in.jsonl --to docx", "unknown output format"),
        ("in.jsonl -o out.docx", "choose with --to"),
        ("in.jsonl --to brat", "name one with -o"),
        ("in.jsonl --to csv -o .", "this is a folder"),
        ("in.jsonl -o in.jsonl", "would replace the input"),
    ],
)
def test_extract_refuses_bad_arguments_before_loading_a_model(bioee, arguments, message):
    done = bioee(f"extract {arguments}")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert message in line


def test_a_file_on_standard_input_is_not_replaced(tmp_path):
    path = tmp_path / "in.csv"
    path.write_text("text\nVEGF\n")
    with path.open() as stream:
        command = [sys.executable, "-c", PROGRAM, "data", "convert", "--from", "csv", "-o", path]
        done = subprocess.run(command, stdin=stream, capture_output=True, text=True)
    assert (done.returncode, path.read_text()) == (1, "text\nVEGF\n")
    assert "would replace the file on standard input" in done.stderr


def test_an_a2_is_not_put_beside_a_brat_file(bioee, tmp_path):
    write_documents([RESULT], tmp_path / "gold", "brat")
    assert "would replace the input" in bioee("data convert gold --to a2 -o gold").stderr
    assert not list(tmp_path.glob("gold/*.a2"))
