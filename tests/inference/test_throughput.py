import gc

import pytest
import torch
from tiny_training import cooking_documents

from bioee.inference import Extractor
from bioee.inference.throughput import collector_paused, map_in_lanes
from bioee.scoring import score_documents


@pytest.fixture
def two_threads():
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(before)


def test_lanes_keep_the_order_share_the_threads_and_give_them_back(two_threads):
    results = map_in_lanes(lambda number: (number, torch.get_num_threads()), range(6))
    assert results == [(number, 1) for number in range(6)]
    assert torch.get_num_threads() == 2


def test_lanes_give_the_results_of_one_thread(tiny_checkpoint, two_threads):
    extractor, documents = Extractor.from_pretrained(tiny_checkpoint), cooking_documents(300, 8)
    in_lanes = list(extractor.extract(documents))
    torch.set_num_threads(1)
    assert list(extractor.extract(documents)) == in_lanes
    # Batches this large also take the convolution kernel, which a single document does not.
    alone = [next(extractor.extract([document])) for document in documents[:5]]
    assert score_documents(alone, in_lanes[:5], match="strict").events.f1 == 100


def test_the_collector_runs_again_after_an_error():
    with pytest.raises(KeyError), collector_paused():
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()


def test_a_model_in_bfloat16_extracts(tiny_checkpoint):
    extractor, gold = Extractor.from_pretrained(tiny_checkpoint), cooking_documents(3, 8)
    extractor.model.bfloat16()
    assert score_documents(gold, list(extractor.extract(gold, entities="find"))).events.f1 > 90
