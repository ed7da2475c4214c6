"""The paper's third stage: events from roles, by rule."""

import torch
from torch import Tensor
from torch.nn import functional

from bioee.decoding.frames import COMBINED_LINKS, Frames, Links
from bioee.decoding.grammar import Grammar, structure_keys


def completeness(
    mentions: Tensor, links: Links, frames: Frames, schema_ids: Tensor, grammar: Grammar
) -> Tensor:
    """The rule: an event takes every argument that its structure has room for.

    This is the probability, `[F]`, that each of the trigger's best links that a frame has room
    for, and leaves out, is false. Only the usual structures count, so that two Themes make one
    Binding but two Regulations.
    """
    steps = torch.arange(COMBINED_LINKS, device=mentions.device)
    firsts = torch.searchsorted(links.triggers, frames.triggers)[:, None]
    stops = torch.searchsorted(links.triggers, frames.triggers, right=True)[:, None]
    best = firsts + steps
    is_left_out = (best < stops) & (best[:, :, None] != frames.links[:, None]).all(2)
    left_out = Frames(frames.triggers, torch.where(is_left_out, best, -1))

    # The frame as it is, then with each of those links added.
    added = functional.pad(left_out.gather(links.roles), (1, 0))
    own_roles = frames.gather(links.roles)[:, None].expand(-1, added.shape[1], -1)
    roles = torch.cat([own_roles, added[..., None]], 2)
    sentences, _, _, types = mentions[frames.triggers].repeat_interleave(added.shape[1], 0).T
    keys = structure_keys(schema_ids[sentences], types, roles.flatten(0, 1))
    fits = torch.isin(keys, grammar.usual_structures).view_as(added)
    return fits[:, 0] * (1 - left_out.gather(links.scores) * fits[:, 1:]).prod(1)
