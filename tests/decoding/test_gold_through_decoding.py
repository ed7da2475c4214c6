from tiny_training import cooking_documents

from bioee.corpora import read_corpus
from bioee.formats.standoff import parse_standoff
from bioee.scoring import score_documents
from bioee.training.ceiling import NO_VOCABULARY, decode_gold
from bioee.training.examples import Examples


def ceiling(train, gold, **options):
    labels = Examples.of({"corpus": train}, NO_VOCABULARY).labels()
    return score_documents(gold, decode_gold(gold, labels), **options)


def test_nested_shared_and_modified_events_come_back_whole():
    report = ceiling(cooking_documents(2, 1), cooking_documents(3, 2), match="strict")
    assert (report.events.f1, report.modifications.f1, report.entities.f1) == (100, 100, 100)


def test_a_site_keeps_its_theme():
    document = parse_standoff(
        "Abl binds the tail of Crk.",
        a1="T1\tProtein 0 3\tAbl\nT2\tProtein 22 25\tCrk\n",
        a2="T3\tBinding 4 9\tbinds\nT4\tEntity 14 18\ttail\n"
        "E1\tBinding:T3 Theme:T1 Theme2:T2 Site2:T4\n",
    )
    assert ceiling([document], [document], match="strict").events.f1 == 100


def test_mlee_loses_under_five_points_to_features_and_decoding(shared):
    splits = read_corpus("mlee", data_dir=shared / "corpora").splits
    assert ceiling(splits["train"], splits["validation"]).events.f1 >= 95
