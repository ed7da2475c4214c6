import json

import pytest
from standoff_corpora import unpack, unpack_corpus

from bioee.scoring import read_gold_folder, read_predicted_folder, score_documents


@pytest.mark.parametrize(
    "name", ["ge11-dev-model", "ge11-dev-perturbed", "mlee-dev-perturbed", "pc-dev-perturbed"]
)
def test_counts_equal_those_of_the_organisers_programs(shared, tmp_path, name):
    expected = json.loads((shared / "scoring/expected.json").read_text())[name]
    corpus = name.split("-")[0]
    split = "standoff/development/test" if corpus == "mlee" else "original-data/devel"
    gold = read_gold_folder(unpack_corpus(shared, corpus, tmp_path / "gold", split))
    folder = unpack(shared / "scoring/predictions.tar.gz", tmp_path / "predicted", name)
    predicted = read_predicted_folder(folder, gold)

    for match in ("approximate", "strict"):
        report = score_documents(gold, predicted, match=match, protocol=expected["protocol"])
        ours = report.to_dict()
        totals = {key: row for key, row in expected[match].items() if key != "by_type"}
        assert {key: official_form(ours[key]) for key in totals} == totals
        by_type = {key: official_form(row) for key, row in ours["by_type"].items()}
        assert by_type == expected[match]["by_type"]


def official_form(row):
    return {
        key: round(value, 2) for key, value in row.items() if key not in ("precision", "recall")
    }
