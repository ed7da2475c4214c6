import csv
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sample_documents import RESULT
from strategies import documents

from bioee.document import Argument, Document, Event, Mention, Trigger
from bioee.errors import BioeeError, InputError
from bioee.formats import OUTPUT_FORMATS, read_documents, write_documents

FORMULA = "=cmd() & <script>"
HOSTILE = Document(
    "@id",
    FORMULA,
    (Mention("T1", "+Gene", 0, 17, FORMULA),),
    (Event("E1", "Growth", Trigger(0, 6, "=cmd()"), (Argument("Theme", "T1"),)),),
)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz", "a.parquet", "a.parquet.gz"])
@given(batch=st.lists(documents(), max_size=3))
def test_results_read_back_whole(tmp_path_factory, name, batch):
    path = tmp_path_factory.getbasetemp() / name
    write_documents([*batch, RESULT], path)
    assert list(read_documents(path)) == [*batch, RESULT]


def test_a_jsonl_record_is_one_line_however_lines_are_split(tmp_path):
    write_documents([Document("d", "a\u2028b\x85c\u2029")], tmp_path / "a.jsonl")
    assert len((tmp_path / "a.jsonl").read_text("utf-8").splitlines()) == 1


@pytest.mark.parametrize("format", ["brat", "standoff"])
def test_folders_read_back_their_events(tmp_path, format):
    write_documents([RESULT], tmp_path / "out", format)
    [document] = read_documents(tmp_path / "out")
    assert document.events == tuple(
        replace(e, score=None, negation_score=None) for e in RESULT.events
    )
    assert (tmp_path / "out" / "annotation.conf").exists() == (format == "brat")


def test_csv_has_a_row_for_each_event_and_relation(tmp_path):
    write_documents([RESULT], tmp_path / "a.csv")
    _, outer, relation = table(tmp_path / "a.csv")
    assert outer == {
        "document": "d1",
        "id": "E2",
        "type": "Regulation",
        "trigger": "induce",
        "start": "28",
        "end": "34",
        "theme": "angiogenesis [E1]",
        "cause": "VEGF",
        "arguments": "Cause: VEGF (Gene); Theme: angiogenesis [E1] (Development)",
        "negated": "True",
        "speculated": "False",
        "score": "0.75",
        "sentence": "VEGF did not induce angiogenesis.",
    }
    assert relation["arguments"] == "head: TNF-α (Gene, 7124); tail: VEGF (Gene)"
    assert relation["sentence"] == "TNF-α signals VEGF did not induce angiogenesis."


def test_text_stays_text(tmp_path):
    write_documents([HOSTILE], tmp_path / "a.csv")
    [row] = table(tmp_path / "a.csv")
    assert [row[key] for key in ("document", "trigger", "theme", "sentence")] == [
        "'@id",
        "'=cmd()",
        f"'{FORMULA}",
        f"'{FORMULA}",
    ]
    write_documents([HOSTILE], tmp_path / "a.graphml")
    labels = nx.get_node_attributes(nx.read_graphml(tmp_path / "a.graphml"), "label")
    assert list(labels.values()) == [FORMULA, "=cmd()"]


def test_the_network_shares_entities_between_documents(tmp_path):
    other = replace(
        RESULT, id="d2", text=RESULT.text.replace("TNF-α", "TNFSF").replace("VEGF", "Vegf")
    )
    write_documents([RESULT, other], tmp_path / "a.graphml")
    graph = nx.read_graphml(tmp_path / "a.graphml")
    label = nx.get_node_attributes(graph, "label")
    assert sorted(label.values()) == ["TNF-α", "VEGF", *["angiogenesis"] * 2, *["induce"] * 2]
    edges = [(label[a], name, label[b]) for a, b, name in graph.edges(data="label")]
    expected = [
        ("induce", "Cause", "VEGF"),
        ("induce", "Theme", "angiogenesis"),
        ("TNF-α", "effect", "VEGF"),
    ]
    assert sorted(edges) == sorted(expected * 2)
    assert [label[node] for node, flag in graph.nodes(data="negated") if flag] == ["induce"] * 2


@pytest.mark.parametrize("format", OUTPUT_FORMATS)
def test_a_failed_run_leaves_the_earlier_output(tmp_path, format):
    def failing():
        yield replace(RESULT, events=())
        raise InputError("broken")

    write_documents([RESULT], tmp_path / "out", format)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="broken"):
        write_documents(failing(), tmp_path / "out", format, overwrite=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("output", "format"),
    [("d1.txt", "jsonl"), ("d1.a2", "csv"), ("../link", "jsonl"), (".", "a2"), (".", "brat")],
)
def test_inputs_and_their_gold_are_never_replaced(tmp_path, output, format):
    gold = tmp_path / "gold"
    write_documents([RESULT], gold, "standoff")
    (tmp_path / "link").symlink_to(gold / "d1.txt")
    for inputs in ([gold], [gold / "d1.txt"]):
        with pytest.raises(BioeeError, match="would replace the input"):
            write_documents([HOSTILE], gold / output, format, inputs=inputs, overwrite=True)


def test_a_folder_keeps_differing_files_unless_told(tmp_path):
    write_documents([RESULT], tmp_path, "a2")
    write_documents([RESULT], tmp_path, "a2")
    changed = replace(RESULT, events=())
    with pytest.raises(BioeeError, match="--overwrite"):
        write_documents([changed], tmp_path, "a2")
    assert "E2" in (tmp_path / "d1.a2").read_text()
    write_documents([changed], tmp_path, "a2", overwrite=True)
    assert "E2" not in (tmp_path / "d1.a2").read_text()


@pytest.mark.parametrize("format", ["brat", "standoff", "a2"])
def test_ids_neither_escape_the_folder_nor_collide(tmp_path, format):
    write_documents([replace(RESULT, id="../x")], tmp_path / "out", format)
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    with pytest.raises(InputError, match="same file"):
        write_documents([RESULT, RESULT], tmp_path / "twice", format)
