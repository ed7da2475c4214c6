import pytest
from tiny_training import cooking_documents

from bioee.inference import Extractor
from bioee.layers.precision import has_native_bf16
from bioee.scoring import score_documents


@pytest.mark.skipif(not has_native_bf16(), reason="this CPU has no bfloat16")
def test_bf16_lstms_round_scores_but_alike_in_any_batch(tiny_checkpoint):
    extractor = Extractor.from_pretrained(tiny_checkpoint, device="cpu")
    documents = cooking_documents(40, 4)

    def scores(results):
        return [event.score for result in results for event in result.events]

    plain = list(extractor.extract(documents))
    extractor.model.config.bf16_lstm = True
    together = list(extractor.extract(documents))
    alone = [next(extractor.extract([document])) for document in documents]
    assert score_documents(plain, together).events.f1 == 100
    assert scores(together) != scores(plain)
    assert scores(together) == pytest.approx(scores(alone), abs=1.01e-4)
