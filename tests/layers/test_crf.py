from itertools import pairwise, product

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from bioee.decoding.bio import allowed_steps
from bioee.features.labels import IGNORED
from bioee.layers.crf import CRF

TAGS = 5  # outside, and B- and I- of two types
ALLOWED = allowed_steps(2, torch.device("cpu"))


@st.composite
def chains(draw):
    """A CRF, a padded batch's emissions, and its mask. Some sentences lack the second type."""
    lengths = draw(st.lists(st.integers(1, 4), min_size=1, max_size=3))
    torch.manual_seed(draw(st.integers(0, 999)))
    crf, width = CRF(TAGS), max(lengths) + draw(st.integers(0, 2))
    torch.nn.init.normal_(crf.transitions)
    emissions = torch.randn(len(lengths), width, TAGS) * draw(st.sampled_from([1, 6]))
    emissions[torch.rand(len(lengths)) < 0.4, :, 3:] = -torch.inf
    return crf, emissions.requires_grad_(), torch.arange(width) < torch.tensor(lengths)[:, None]


def enumerated(crf, emissions, mask):
    """For each sentence, all its possible paths and their log-probabilities."""
    for sentence, length in zip(emissions, mask.sum(1).tolist(), strict=True):
        tags = sentence[0].isfinite().nonzero()[:, 0].tolist()
        paths = torch.tensor(
            [
                (0, *path, 0)
                for path in product(tags, repeat=length)
                if all(b not in (2, 4) or a in (b - 1, b) for a, b in pairwise((0, *path)))
            ]
        )
        scores = crf.transitions[paths[:, :-1], paths[:, 1:]].double().sum(1)
        scores = scores + sentence[torch.arange(length), paths[:, 1:-1]].double().sum(1)
        yield paths[:, 1:-1], scores.log_softmax(0)


@given(chains())
def test_the_loss_and_its_gradients_equal_enumeration(chain):
    crf, emissions, mask = chain
    tags, expected = torch.full(mask.shape, IGNORED), 0
    for row, (paths, scores) in enumerate(enumerated(*chain)):
        chosen = torch.randint(len(paths), ())
        tags[row, : paths.shape[1]], expected = paths[chosen], expected - scores[chosen]
    loss, weights = crf.loss(emissions, mask, ALLOWED, tags), (emissions, crf.transitions)
    torch.testing.assert_close(loss, expected.float(), atol=1e-4, rtol=1e-5)
    gradients = [torch.autograd.grad(total, weights) for total in (loss, expected)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


@given(chains())
def test_marginals_and_the_best_path_equal_enumeration(chain):
    crf, emissions, mask = chain
    expected_marginals, expected_path = torch.zeros(emissions.shape), torch.zeros(mask.shape).long()
    expected_marginals[..., 0] = 1  # padding is outside
    for row, (paths, scores) in enumerate(enumerated(*chain)):
        weighted = torch.eye(TAGS)[paths] * scores.detach().exp()[:, None, None]
        expected_marginals[row, : paths.shape[1]] = weighted.sum(0)
        expected_path[row, : paths.shape[1]] = paths[scores.argmax()]
    torch.testing.assert_close(crf.marginals(emissions, mask, ALLOWED), expected_marginals)
    assert crf.best_path(emissions, mask, ALLOWED).equal(expected_path)


@pytest.mark.parametrize("scale", [30, 1000])
def test_a_long_sentence_with_extreme_emissions_stays_finite_and_allowed(scale):
    torch.manual_seed(0)
    crf, mask = CRF(TAGS), torch.ones(2, 300, dtype=torch.bool)
    emissions = (scale * torch.randn(2, 300, TAGS)).requires_grad_()
    loss = crf.loss(emissions, mask, ALLOWED, torch.zeros(2, 300).long())
    loss.backward()
    assert all(part.isfinite().all() for part in (loss, emissions.grad, crf.transitions.grad))
    torch.testing.assert_close(crf.marginals(emissions, mask, ALLOWED).sum(2), mask.float())
    path = crf.best_path(emissions, mask, ALLOWED)
    assert ALLOWED[0, path[:, 0]].all() and ALLOWED[path[:, :-1], path[:, 1:]].all()


def test_a_gold_tag_far_below_the_best_is_still_pulled_up():
    emissions = torch.tensor([[[80.0, 0, 0, 0, 0]]], requires_grad=True)
    CRF(TAGS).loss(emissions, torch.tensor([[True]]), ALLOWED, torch.tensor([[1]])).backward()
    torch.testing.assert_close(emissions.grad[0, 0], torch.tensor([1.0, -1, 0, 0, 0]))
