import json

from command_runs import run_bioee

TEXT = "Bo boils rice. Ada stops it."
ENTITIES = "T1\tCook 0 2\tBo\nT2\tFood 9 13\trice\nT3\tCook 15 18\tAda\n"
BOIL = "T4\tBoil 3 8\tboils\nE1\tBoil:T4 Item:T2\n"
STOP = "T5\tStop 19 24\tstops\nE2\tStop:T5 Action:E1\nR1\tHelps Arg1:T1 Arg2:T3\n"


def stats(folder, **annotations):
    for split, annotation in annotations.items():
        (folder / split).mkdir()
        (folder / split / "d.txt").write_text(TEXT)
        (folder / split / "d.ann").write_text(annotation)
    return json.loads(run_bioee("data", "stats", folder, "--json").stdout)


def test_it_counts_each_split(cooking):
    splits = json.loads(run_bioee("data", "stats", cooking / "cooking", "--json").stdout)
    assert [split["counts"]["documents"] for split in splits.values()] == [12, 4, 4]
    assert splits["test"]["counts"]["sentences"] == 28
    assert splits["test"]["event_types"] == {"Boil": 20, "Stop": 8, "Mix": 4, "Overdo": 4}
    assert splits["test"]["cannot_be_learned"]["F1 of a model that made no mistake"] == 100

    table = run_bioee("data", "stats", cooking / "cooking").stdout
    assert ["Boil", "60", "20", "20"] in [line.split() for line in table.splitlines()]


def test_it_says_what_cannot_be_learned(tmp_path):
    splits = stats(tmp_path, train=ENTITIES + BOIL, dev=ENTITIES + BOIL + STOP)
    assert {why: n for why, n in splits["validation"]["cannot_be_learned"].items() if n} == {
        "events with an argument in another sentence": 1,
        "relations, which are learned only from a corpus without events": 1,
        "events of a type or structure that train lacks": 1,
        "F1 of a model that made no mistake": 66.67,
    }


def test_a_corpus_without_events_or_without_train_is_counted(tmp_path):
    splits = stats(tmp_path, test=ENTITIES)
    assert splits["test"]["entity_types"] == {"Cook": 2, "Food": 1}


def test_a_malformed_file_is_named(tmp_path):
    (tmp_path / "d.txt").write_text(TEXT)
    (tmp_path / "d.ann").write_text(BOIL)
    run = run_bioee("data", "stats", tmp_path)
    assert run.status == 1 and "d.ann:2" in run.stderr
