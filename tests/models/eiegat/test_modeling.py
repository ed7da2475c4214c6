import torch

from bioee.inference import load_model


def test_attention_weights_lie_on_the_arcs_of_the_tree(trained):
    model = load_model(trained("eiegat"))
    batch = model.processor(["Ada never boils rice.", "Bo boils"])
    assert model(**batch).attentions is None
    [weights] = model(**batch, output_attentions=True).attentions
    assert weights[1].nonzero().tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]

    model.config.reverse_edges = model.config.self_loops = False
    [weights] = model(**batch, output_attentions=True).attentions
    assert weights[0].nonzero().tolist() == [[1, 0], [1, 2], [2, 3], [3, 4]]
    assert weights[1].nonzero().tolist() == [[1, 0]]
    torch.testing.assert_close(weights[0].sum(1), torch.tensor([0.0, 1, 1, 1, 0]))
