import pytest
import torch
from dense_graph import dense_forward
from hypothesis import given, settings
from hypothesis import strategies as st

from bioee.layers.graph import EdgeEnhancedGCN, Tree


@pytest.mark.parametrize("average", [True, False])
@settings(max_examples=15)
@given(lengths=st.lists(st.integers(1, 9), min_size=1, max_size=4), layers=st.integers(1, 3))
def test_the_factored_layers_equal_the_dense_equations(average, lengths, layers):
    torch.manual_seed(sum(lengths))
    gcn = EdgeEnhancedGCN(6, labels=4, channels=5, layers=layers, average=average).double()
    lengths = torch.tensor(lengths)
    mask = torch.arange(lengths.max()) < lengths[:, None]
    heads = (torch.rand(mask.shape) * lengths[:, None]).long()  # any graph, cycles included
    tree = Tree(heads, torch.randint(4, mask.shape))
    nodes = torch.randn(*mask.shape, 6, dtype=torch.double, requires_grad=True)
    direction = torch.randn(layers, int(lengths.sum()), 6, dtype=torch.double)

    def outputs_and_gradients(outputs):
        real = torch.stack([output[mask] for output in outputs])
        return real, torch.autograd.grad((real * direction).sum(), [nodes, *gcn.parameters()])

    torch.testing.assert_close(
        outputs_and_gradients(gcn(nodes, tree, mask)),
        outputs_and_gradients(dense_forward(gcn, nodes, tree, mask)),
    )
