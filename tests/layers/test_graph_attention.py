import torch
from hypothesis import given
from hypothesis import strategies as st
from strategies import trees
from torch.nn import functional

from bioee.layers.graph import Tree
from bioee.layers.graph_attention import Arcs, GraphAttention
from bioee.layers.indexing import distance_buckets

SIZE, LABELS = 6, 4


def dense(layer, nodes, heads, labels, reverse, loops):
    """One sentence's new states and weights, from a table of all its pairs of tokens."""
    count = len(nodes)
    kinds = torch.full((count, count), -1)
    for token, (head, label) in enumerate(zip(heads, labels, strict=False)):
        if head != token:
            kinds[head, token] = 3 * label
            kinds[token, head] = 3 * label + 1 if reverse else -1
        if loops:
            kinds[token, token] = 3 * label + 2
    messages = layer.filter(nodes).expand(count, -1, -1)
    evidence = [messages.transpose(0, 1), messages]
    if layer.edges:
        as_reader, as_source = layer.edges.ends(nodes).chunk(2, 1)
        offsets = torch.arange(count) - torch.arange(count)[:, None]
        edges = as_reader[:, None] + as_source + layer.edges.arc_labels(kinds.clamp(min=0))
        evidence.append((edges + layer.edges.distances(distance_buckets(offsets, 8))).tanh())
        messages = messages + layer.from_edge(evidence[-1])
    scores = torch.zeros(count, count)
    if layer.score:
        scores = functional.leaky_relu(layer.score(torch.cat(evidence, 2))[..., 0], 0.2)
    weights = scores.masked_fill(kinds < 0, -torch.inf).softmax(1).nan_to_num()
    return nodes + functional.elu((weights[..., None] * messages).sum(1)), weights


@given(st.lists(trees(6), min_size=1, max_size=3), *[st.booleans()] * 4)
def test_it_equals_dense_attention(sentences, reverse, loops, attends, has_edges):
    torch.manual_seed(0)
    layer, width = GraphAttention(SIZE, LABELS, 3 * has_edges, attends), 7
    heads = torch.tensor([tree + [0] * (width - len(tree)) for tree in sentences])
    labels, nodes = torch.randint(LABELS, heads.shape), torch.randn(*heads.shape, SIZE)
    mask = torch.arange(width) < torch.tensor(list(map(len, sentences)))[:, None]
    arcs = Arcs.of(Tree(heads, labels), mask, reverse, loops)
    states, weights = layer(nodes.flatten(0, 1), arcs)
    matrix = torch.zeros(len(states), len(states)).index_put_((arcs.readers, arcs.sources), weights)
    for row, tree in enumerate(sentences):
        own = slice(row * width, row * width + len(tree))
        expected = dense(layer, nodes[row, : len(tree)], tree, labels[row], reverse, loops)
        torch.testing.assert_close((states[own], matrix[own, own]), expected)


def test_a_leaf_keeps_its_own_state_and_a_finite_gradient():
    torch.manual_seed(0)
    tree = Tree(torch.tensor([[1, 1, 1]]), torch.tensor([[1, 0, 2]]))
    arcs = Arcs.of(tree, torch.ones(1, 3, dtype=torch.bool), reverse=False, loops=False)
    nodes = (1000 * torch.randn(3, SIZE)).requires_grad_()
    states, _ = GraphAttention(SIZE, LABELS, 3, attends=True)(nodes, arcs)
    assert (states == nodes).all(1).tolist() == [True, False, True]
    assert torch.autograd.grad(states.sum(), nodes)[0].isfinite().all()
