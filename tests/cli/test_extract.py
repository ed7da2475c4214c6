import csv
import gzip
import json
import shutil
from pathlib import Path

import networkx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from command_runs import oversized_entity, pubmed_xml, run_bioee

from bioee.formats import read_documents

TEXT = "Ada stops the boiling of rice and beans."
EVENTS = [("Boil", "boiling")] * 2 + [("Stop", "stops")] * 2
RICE = "T7\tFood 25 29\trice\n"
PUBTATOR = f"d|t|{TEXT}\nd\t25\t29\trice\tFood\tFOOD:1\n"
BIOC = f"""<collection><document><id>d</id><passage><offset>0</offset><text>{TEXT}</text>
  <annotation id="0"><infon key="type">food</infon><infon key="identifier">FOOD:1</infon>
  <location offset="25" length="4"/><text>rice</text></annotation>
</passage></document></collection>"""
JATS = f"<article><front><article-meta/></front><body><p>{TEXT}</p></body></article>"


@pytest.fixture
def extract(tiny_checkpoint, tmp_path, monkeypatch):
    """Writes the files, then runs the command beside them."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, files=None, **options):
        for name, content in (files or {}).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        words = arguments.split() if isinstance(arguments, str) else arguments
        return run_bioee("extract", "--model", tiny_checkpoint, *words, **options)

    return run


def events(record):
    return sorted((event["type"], event["trigger"]["text"]) for event in record["events"])


def entities(record):
    return {entity["text"]: entity["given"] for entity in record["entities"]}


def graph(document):
    """The events with their arguments' words, which renumbering leaves as they are."""
    words = {entity.id: entity.text for entity in document.entities}
    words |= {event.id: event.trigger.text for event in document.events}
    return sorted(
        (event.type, [(argument.role, words[argument.ref]) for argument in event.arguments])
        for event in document.events
    )


def parquet_table():
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table({"text": [TEXT]}), sink)
    return sink.getvalue().to_pybytes()


def test_text_and_standard_input(extract):
    for done in (extract(["--text", TEXT]), extract("", stdin=TEXT.encode())):
        [record] = done.records()
        assert (done.status, record["text"], events(record)) == (0, TEXT, EVENTS)


@pytest.mark.parametrize(
    ("arguments", "files"),
    [
        ("d.txt", {"d.txt": f"\ufeff{TEXT}"}),
        ("d.txt --encoding utf-16", {"d.txt": TEXT.encode("utf-16")}),
        ("in", {"in/文 1.TXT": TEXT, "in/.DS_Store": b"\0"}),
        ("d.txt --entities merge", {"d.txt": TEXT, "d.ann": RICE}),
        ("d.ANN --entities merge", {"d.TXT": TEXT, "d.ANN": RICE}),
        ("d.jsonl", {"d.jsonl": json.dumps({"text": TEXT})}),
        ("d.json", {"d.json": json.dumps([{"text": TEXT}], indent=1)}),
        ("d.parquet", {"d.parquet": parquet_table()}),
        ("d.csv --text_column Abstract", {"d.csv": f"Year,Abstract\r\n2020,{TEXT}\r\n"}),
        ("d.tsv", {"d.tsv": f"id\ttext\n1\t{TEXT}\n"}),
        ("d.xml.gz", {"d.xml.gz": gzip.compress(pubmed_xml((1, TEXT), (2, None)))}),
        ("d.nxml", {"d.nxml": JATS}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_kind_of_input(extract, arguments, files):
    [record] = extract(arguments, files).records()
    assert (record["text"], events(record)) == (TEXT, EVENTS)


@pytest.mark.parametrize("files", [{"d.xml": BIOC}, {"d.pubtator": PUBTATOR}], ids=list)
def test_identifiers_are_carried_and_missing_types_found(extract, files):
    [record] = extract(list(files), files).records()
    rice = record["entities"][0]
    assert (rice["type"], rice["identifiers"]) == ("Food", ["FOOD:1"])
    assert entities(record) == {"rice": True, "Ada": False, "beans": False}
    assert {"role": "Item", "ref": rice["id"]} in [
        argument for event in record["events"] for argument in event["arguments"]
    ]


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("", {"rice": True}),
        ("--entities given", {"rice": True}),
        ("--entities merge", {"rice": True, "Ada": False, "beans": False}),
        ("--entities find", {"rice": False, "Ada": False, "beans": False}),
    ],
)
def test_an_a1_beside_the_text_supplies_entities(extract, option, expected):
    [record] = extract(f"d.txt {option}", {"d.txt": TEXT, "d.a1": RICE}).records()
    assert entities(record) == expected


@pytest.mark.parametrize(
    "output", ["o.jsonl.gz", "o.parquet", "o.xml", "o --to brat", "o --to standoff", "o --to a2"]
)
def test_outputs_that_read_back(extract, output):
    extract("d.xml -o expected.jsonl", {"d.xml": BIOC})
    if "a2" in output:
        run_bioee("data", "convert", "d.xml", "--to", "standoff", "-o", "o")
    assert extract(f"d.xml --overwrite -o {output}").status == 0
    [expected], [found] = read_documents("expected.jsonl"), read_documents(output.split()[0])
    assert len(found.events) == 4
    assert graph(found) == graph(expected)
    assert found.entities[0].identifiers == ("FOOD:1",)


@pytest.mark.parametrize("entities", ["given", "find"])
@pytest.mark.parametrize("output", ["o --to a2", "o --to brat", "o.parquet", "o", "o --to parquet"])
def test_whatever_is_extracted_can_be_scored(extract, cooking, output, entities):
    gold = cooking / "cooking/test"
    extract([gold, "--entities", entities, "-o", "expected.jsonl"])
    extract([gold, "--entities", entities, "-o", *output.split()])
    expected, found = (
        json.loads(run_bioee("score", gold, name, "--json").stdout)
        for name in ("expected.jsonl", output.split()[0])
    )
    assert found == expected
    assert found["events"]["f1"] > 90


def test_outputs_for_people_and_other_tools(extract):
    for name in ("o.csv", "o.graphml", "o.html"):
        assert extract(f"d.txt -o {name}", {"d.txt": TEXT}).status == 0
    rows = csv.DictReader(Path("o.csv").read_text("utf-8-sig").splitlines())
    assert sorted((row["type"], row["trigger"], row["sentence"]) for row in rows) == [
        (*event, TEXT) for event in EVENTS
    ]
    network = networkx.read_graphml("o.graphml")
    assert (len(network.nodes), len(network.edges)) == (7, 6)
    page = Path("o.html").read_text("utf-8")
    assert TEXT in page and '"Stop"' in page
    assert extract("d.txt --to listing").stdout.count('Stop "stops"') == 2


def test_blank_documents_keep_their_places(extract):
    lines = "\n".join(json.dumps({"text": text}) for text in ("", TEXT, " \n"))
    assert [events(r) for r in extract("d.jsonl", {"d.jsonl": lines}).records()] == [[], EVENTS, []]


def test_every_sample_extracts_with_matching_offsets(extract, shared):
    done = extract([shared / "samples"])
    records = done.records()
    assert (done.status, len(records)) == (0, 99)
    assert [r["text"] for r in records] == [d.text for d in read_documents(shared / "samples")]
    mentions = [
        (record["text"], mention)
        for record in records
        for mention in record["entities"] + [event["trigger"] for event in record["events"]]
    ]
    assert len(mentions) > 100
    assert [m for text, m in mentions if text[m["start"] : m["end"]] != m["text"]] == []


def test_a_bad_file_or_document_does_not_stop_the_rest(extract):
    files = {"a.txt": TEXT, "b.txt": b"%PDF-1.7", "c.jsonl": oversized_entity("c"), "d.txt": TEXT}
    done = extract(list(files), files)
    assert [(r["id"], events(r)) for r in done.records()] == [("a", EVENTS), ("d", EVENTS)]
    assert done.status == 1
    for message in ("b.txt: this is a PDF", "document c: given entities cover", "2 bad file(s)"):
        assert message in done.stderr


def nested(depth):
    lines = [f"E{n}\tStop:T1 Action:E{n + 1}" for n in range(depth)]
    return "\n".join(["T1\tStop 4 9\tstops", *lines, f"E{depth}\tStop:T1"])


def beside_text(annotation):
    return {"d.txt": TEXT, "d.ann": annotation}


REFUSALS = {
    "--encoding": {"d.txt": "café".encode("cp1252")},
    "is a PDF": {"d.pdf": b"%PDF-1.7"},
    "is an archive": {"d.zip": b"PK\3\4"},
    "binary file": {"d.txt": b"\0\1\2"},
    "gzip data ends early": {"d.xml.gz": gzip.compress(pubmed_xml((1, TEXT)))[:-20]},
    "XML is truncated": {"d.xml": pubmed_xml((1, TEXT))[:-5]},
    "T9, which is not defined": beside_text("T1\tStop 4 9\tstops\nE1\tStop:T1 Agent:T9"),
    "form a cycle": beside_text("T1\tStop 4 9\tstops\nE1\tStop:T1 Action:E1"),
    "outside the text": beside_text("T1\tFood 90 94\trice"),
    "d.ann:1: T1 quotes 'rice'": beside_text("T1\tFood 24 28\trice"),
    "deeper than the limit": beside_text(nested(101)),
    "over the limit of 10,000,000": {"d.txt": "x" * 10_000_001},
    "expands past the limit": {"d.txt.gz": gzip.compress(b"x" * 2**20) * 65},
    "without a break": {"d.jsonl": oversized_entity("d")},
}


@pytest.mark.parametrize("message", REFUSALS)
def test_bad_input_is_refused_with_its_cause(extract, message):
    refused = extract([next(iter(REFUSALS[message])), "-o", "out.jsonl"], REFUSALS[message])
    assert refused.status == 1
    assert message in refused.stderr.splitlines()[-1]
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize(
    ("damage", "option", "message"),
    [
        ("vocabulary.txt", "", "no vocabulary.txt"),
        ("model.safetensors", "", "model.safetensors"),
        ("README.md", "--task drug-interaction-extraction", "cannot do drug-interaction"),
        ("README.md", "--schema mlee", "no schema 'mlee'"),
    ],
)
def test_an_unfit_checkpoint_is_refused(extract, tiny_checkpoint, damage, option, message):
    shutil.copytree(tiny_checkpoint, "copy", ignore=shutil.ignore_patterns(damage))
    refused = extract(f"--text Hello --model copy {option}")
    assert (refused.status, refused.stdout) == (1, "")
    assert message in refused.stderr
