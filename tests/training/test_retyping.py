from dataclasses import replace

import pytest
from tiny_architectures import SETUPS, train_setup
from tiny_corpora import remedy_documents, write_corpus
from tiny_training import cooking_documents

from bioee.formats.standoff import parse_standoff
from bioee.formats.validation import validate
from bioee.schema import EventType, Schema
from bioee.training.retyping import in_schema, without_types
from bioee.training.trainer import BioeeTrainer

DOCUMENT = parse_standoff(
    "Abl stirs metastasis near moss, and blocks glowing.",
    a1="T1\tProtein 0 3\tAbl\nT2\tPlant 26 30\tmoss\n",
    a2="T3\tMetastasis 10 20\tmetastasis\nT4\tRegulation 36 42\tblocks\nT5\tGlow 43 50\tglowing\n"
    "E1\tMetastasis:T3 Theme:T1 AtLoc:T2\nE2\tGlow:T5\nE3\tRegulation:T4 Cause:T1 Theme:E2\n",
)


def schema(entity_types, event_types):
    return Schema(entity_types, [], [], dict.fromkeys(event_types, EventType([[]], {}, [])))


def outline(document):
    events = [(event.type, *(a.ref for a in event.arguments)) for event in document.events]
    return [entity.type for entity in validate(document).entities], events


def test_types_take_the_schemas_names_and_the_rest_go():
    mapped = in_schema(DOCUMENT, schema(["Gene_or_gene_product"], ["Localization", "Regulation"]))
    events = [("Localization", "T1"), ("Regulation", "T1")]
    assert outline(mapped) == (["Gene_or_gene_product"], events)


def test_a_type_that_the_schema_has_is_not_broadened():
    mapped = in_schema(DOCUMENT, schema(["Protein"], ["Localization", "Metastasis"]))
    assert outline(mapped) == (["Protein"], [("Metastasis", "T1")])


def test_an_entity_takes_no_event_type_and_an_event_no_entity_type():
    assert outline(in_schema(DOCUMENT, schema(["Glow"], ["Plant"]))) == ([], [])


def test_an_ignored_type_goes_with_the_arguments_and_relations_that_name_it():
    events = [("Metastasis", "T1"), ("Regulation", "T1")]
    assert outline(without_types(DOCUMENT, ["Plant", "Glow"])) == (["Protein"], events)
    [remedies] = remedy_documents(1, 1)
    assert {link.type for link in without_types(remedies, ["dull"]).relations} == {"boost"}
    assert without_types(remedies, ["Remedy"]).relations == ()
    assert without_types(remedies, []) == remedies


@pytest.fixture(scope="module")
def bakery(tmp_path_factory):
    """The cooking corpus's kind of text. One type has another case, and one another name."""

    def renamed(items):
        names = {"Food": "FOOD", "Mix": "Knead"}
        return tuple(replace(item, type=names.get(item.type, item.type)) for item in items)

    documents = [
        replace(document, entities=renamed(document.entities), events=renamed(document.events))
        for document in cooking_documents(10, 7)
    ]
    return write_corpus(tmp_path_factory.mktemp("extra") / "bakery", documents, [])


@pytest.fixture
def train(invented, tmp_path):
    return lambda **flags: train_setup(SETUPS["crfattn"], invented, tmp_path, max_steps=1, **flags)


def test_crfattn_merges_an_extra_corpus_into_the_main_schema(train, bakery, caplog):
    labels = train(extra_corpus=bakery).labels
    assert list(labels.schemas) == ["cooking"]
    assert labels.mention_types == ["Cook", "Food", "Pot", "Boil", "Mix", "Overdo", "Stop"]
    assert "annotations whose types have no counterpart in cooking" in caplog.text


def test_unmerged_corpora_keep_their_types_but_for_the_ignored_ones(train, bakery):
    labels = train(extra_corpus=bakery, merge_corpora=False, ignore_types=["Pot", "Stop"]).labels
    assert list(labels.schemas) == ["cooking", "bakery"]
    assert labels.mention_types == ["Cook", "FOOD", "Food", "Boil", "Knead", "Mix", "Overdo"]
    assert "Vessel" not in labels.role_ids


def test_corpus_repeats_leaves_a_merged_corpus_at_one_reading(train, bakery, monkeypatch):
    epochs = []
    monkeypatch.setattr(BioeeTrainer, "train", lambda self, **_: epochs.append(self.train_dataset))
    train(extra_corpus=bakery, corpus_repeats=3)
    [sentences] = epochs
    assert len(sentences) - len(set(sentences)) == 2 * 12 * 7  # twice more the main corpus's
