"""A linear-chain conditional random field, for whole batches."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# The recursions multiply probabilities, and this keeps the products within float32.
_LEAST_LOGIT = -60.0


class CRF(nn.Module):
    """`p(y) ∝ exp(sum_t emissions[t, y_t] + transitions[y_{t-1}, y_t])`, over allowed paths.

    `emissions` is `[B, T, tags]`, with `-inf` for a tag that is ruled out; `mask` is `[B, T]`;
    `allowed[i, j]` says whether tag `j` may follow tag `i`. Tag 0, "outside", stands before and
    after every sentence, and may follow any tag.
    """

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.empty(tags, tags))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.transitions)

    def loss(self, emissions: Tensor, mask: Tensor, allowed: Tensor, tags: Tensor) -> Tensor:
        """`-log p(tags)`, summed over the sentences."""
        emissions, transitions = self._scores(emissions, mask, allowed)
        _, norms = _forward(emissions.exp(), transitions.exp(), mask)
        path = functional.pad(tags * mask, (1, 1))
        steps = transitions[path[:, :-1], path[:, 1:]] * functional.pad(mask, (1, 0), value=True)
        return norms.log().sum() - emissions.gather(2, path[:, 1:, None]).sum() - steps.sum()

    @torch.no_grad()
    def marginals(self, emissions: Tensor, mask: Tensor, allowed: Tensor) -> Tensor:
        """`p(y_t = tag)`, as `[B, T, tags]`. Padding is certain to be outside."""
        emissions, transitions = (part.exp() for part in self._scores(emissions, mask, allowed))
        prefixes, _ = _forward(emissions, transitions, mask)
        suffixes = [torch.ones_like(emissions[:, 0])]
        with torch.autocast(mask.device.type, enabled=False):
            for emission in emissions.unbind(1)[:0:-1]:
                suffix = (emission * suffixes[-1]) @ transitions.T
                suffixes.append(suffix / suffix.sum(1, keepdim=True))
        joint = (prefixes * torch.stack(suffixes[::-1], 1))[:, :-1]
        return joint / joint.sum(2, keepdim=True)

    @torch.no_grad()
    def best_path(self, emissions: Tensor, mask: Tensor, allowed: Tensor) -> Tensor:
        """The likeliest tags, `[B, T]`, by Viterbi's algorithm."""
        emissions, transitions = self._scores(emissions, mask, allowed)
        first, *rest = emissions.unbind(1)
        scores, pointers = transitions[0] + first, []
        for emission in rest:
            scores, pointer = (scores[:, None] + transitions.T).max(2)
            scores = scores + emission
            pointers.append(pointer)
        path = [pointers[-1][:, :1]]
        for pointer in pointers[-2::-1]:
            path.append(pointer.gather(1, path[-1]))
        return torch.cat(path[::-1], 1)

    def _scores(self, emissions: Tensor, mask: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """One more position closes the longest sentence, as padding closes the others."""
        emissions = emissions.float()
        scaled = emissions - emissions.detach().amax(2, keepdim=True)
        lift = (_LEAST_LOGIT - scaled.detach()).clamp(min=0).nan_to_num(posinf=0)
        scaled = functional.pad(scaled + lift, (0, 0, 0, 1))
        outside = scaled.new_full(scaled.shape[2:], -torch.inf)
        outside[0] = 0
        return (
            torch.where(functional.pad(mask, (0, 1))[..., None], scaled, outside),
            self.transitions.float().masked_fill(~allowed, -torch.inf),
        )


def _forward(emissions: Tensor, transitions: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Each prefix's last tag as a distribution, and the factors of the sum over all paths."""
    prefixes, norms = [], []
    reach = transitions[0]
    with torch.autocast(mask.device.type, enabled=False):
        for emission in emissions.unbind(1):
            prefix = reach * emission
            norms.append(prefix.sum(1, keepdim=True))
            prefixes.append(prefix / norms[-1])
            reach = prefixes[-1] @ transitions
    return torch.stack(prefixes, 1), torch.cat(norms, 1)[functional.pad(mask, (1, 0), value=True)]
