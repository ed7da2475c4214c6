"""The paper's graph layers, written as its equations are, with the whole edge tensor."""

import torch


def dense_forward(gcn, nodes, tree, mask):
    """What `gcn(nodes, tree, mask)` must return, from the same weights."""
    sentences, length, _ = nodes.shape
    sentence, token = mask.nonzero(as_tuple=True)
    head = tree.heads[sentence, token]
    vectors = gcn.label_vectors[tree.labels[sentence, token]]
    edges = nodes.new_zeros(sentences, length, length, vectors.shape[1])
    edges = edges.index_put((sentence, token, head), vectors, accumulate=True)
    arc = head != token
    edges = edges.index_put((sentence[arc], head[arc], token[arc]), vectors[arc], accumulate=True)
    is_real = (mask[:, :, None] & mask[:, None])[..., None]
    scale = 1 / mask.sum(1).to(nodes.dtype)[:, None, None, None] if gcn.average else 1

    outputs = []
    for layer, node_update in enumerate(gcn.node_updates):
        if layer:  # E_ij = W [E_ij; h_i; h_j] + b
            update = gcn.edge_updates[layer - 1]
            pairs = torch.broadcast_tensors(nodes[:, :, None], nodes[:, None])
            weight = torch.cat([update.from_row.weight, update.from_column.weight], dim=1)
            from_nodes = torch.cat(pairs, dim=-1) @ weight.T + update.from_row.bias
            edges = (update.from_edge(edges) + scale * from_nodes) * is_real
        # H = relu(mean over channels of E[:, :, c] H W)
        nodes = torch.einsum("bijc,bjd->bcid", edges, node_update.filter(nodes)).mean(1).relu()
        outputs.append(nodes)
    return outputs
