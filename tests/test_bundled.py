"""The bundled event model, as users meet it."""

import json
import re
import textwrap

import pytest
from transformers import pipeline

from bioee.cli import main
from bioee.formats import from_record, read_documents, to_record
from bioee.tasks import BUNDLED_MODELS

SENTENCES = [
    "Bevacizumab blocked the growth of colon tumors.",
    "TGF-beta enhances the expression of collagen in fibroblasts.",
    "Curcumin prevented neovascularization in rats.",
    "VEGF induces angiogenesis in tumors.",
]


@pytest.fixture(scope="module")
def extract():
    return pipeline("biomedical-event-extraction")


def regulated(result):
    """The triggers of the events that are the Theme of a regulation."""
    events = {event["id"]: event for event in result["events"]}
    return [
        events[argument["ref"]]["trigger"]["text"]
        for event in events.values()
        for argument in event["arguments"]
        if "egulation" in event["type"]
        and argument["role"] == "Theme"
        and argument["ref"] in events
    ]


def themes(result):
    names = {entity["id"]: entity["text"] for entity in result["entities"]}
    links = (argument for event in result["events"] for argument in event["arguments"])
    return {names.get(link["ref"]) for link in links if link["role"] == "Theme"}


def test_it_finds_nested_events_in_raw_text(extract):
    found = [regulated(result) for result in extract(SENTENCES)]
    assert found == [["growth"], ["expression"], ["neovascularization"], ["angiogenesis"]]


def test_it_is_the_default_of_the_command(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["extract", "--text", SENTENCES[-1]])
    assert stop.value.code == 0
    assert regulated(json.loads(capsys.readouterr().out)) == ["angiogenesis"]


@pytest.mark.parametrize("task", BUNDLED_MODELS)
def test_each_fits_its_size_and_holds_no_pickle(task):
    files = list(BUNDLED_MODELS[task].glob("*.*"))
    megabytes = 25 if BUNDLED_MODELS[task].name == "eegcn-mlee" else 10
    assert sum(file.stat().st_size for file in files) <= megabytes * 1_000_000
    assert {file.suffix for file in files} == {".json", ".md", ".py", ".safetensors", ".txt"}


@pytest.mark.parametrize(
    ("schema", "kind"), [("mlee", "Gene_or_gene_product"), ("ge11", "Protein")]
)
def test_a_schema_has_its_own_types(extract, schema, kind):
    result = extract("IL-4 inhibits the expression of IL-2.", schema=schema)
    assert [entity["type"] for entity in result["entities"]] == [kind, kind]
    assert regulated(result) == ["expression"]


@pytest.mark.parametrize(
    ("sentence", "negated"),
    [
        ("VEGF failed to induce angiogenesis in these mice.", True),
        ("Aspirin had no effect on the expression of VEGF.", True),
        ("VEGF not only induces angiogenesis but also increases the expression of MMP-2.", False),
    ],
)
def test_negation(extract, sentence, negated):
    regulations = [event for event in extract(sentence)["events"] if "egulation" in event["type"]]
    assert {event["negated"] for event in regulations} == {negated}


def test_hard_wrapped_text_gives_the_events_of_the_unwrapped_text(extract):
    text = " ".join(SENTENCES) + " VEGF-induced migration of endothelial cells was reduced."
    wrapped = "\r\n".join(textwrap.wrap(text, 28)).replace("angiogenesis", "angio-\r\ngenesis")
    plain, pasted = (
        [(e["type"], e["arguments"]) for e in r["events"]] for r in extract([text, wrapped])
    )
    assert pasted == plain


def test_the_far_end_of_a_5000_word_sentence_is_read(extract):
    text = "the samples were kept on ice and then counted again, " * 500 + SENTENCES[-1]
    assert "angiogenesis" in regulated(extract(text))


def test_a_500_character_name_disturbs_nothing(extract):
    name = "methyl" * 83 + "ol"
    assert regulated(extract(f"{name} inhibits angiogenesis.")) == ["angiogenesis"]


def test_events_reach_the_end_of_a_list_of_200_entities(extract):
    names = [f"GEN{number}" for number in range(200)]
    text = f"We measured the expression of {', '.join(names)} and the phosphorylation of Akt."
    entities = [
        {"type": "Gene_or_gene_product", "start": name.start(), "end": name.end()}
        for name in re.finditer(r"GEN\d+|Akt", text)
    ]
    result = extract({"text": text, "entities": entities})
    assert len(result["entities"]) == 201
    assert {*names, "Akt"} <= themes(result)


def test_every_sample_extracts_with_matching_offsets(extract, shared):
    records = [to_record(document) for document in read_documents(shared / "samples")]
    results = extract(records, entities="find")
    assert len(results) == 99
    assert sum(len(from_record(result).events) for result in results) > 300  # which checks offsets
