"""Candidate events: which mentions may be linked, and which sets of links may form an event."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from bioee.decoding.grammar import Grammar, structure_keys
from bioee.decoding.mentions import Mentions
from bioee.layers.indexing import expand, pair_up, rank_within, scramble

# A frame is any one link of a trigger plus any of its best few, so the number of frames grows
# linearly with the number of links, and a long list of arguments is never cut short.
COMBINED_LINKS = 5


class Pairs(NamedTuple):
    triggers: Tensor  # [P], positions among the mentions
    arguments: Tensor  # [P]
    allowed_roles: Tensor  # [P, 1 + roles]


class Links(NamedTuple):
    """Sorted by trigger, and within a trigger from best to worst."""

    pairs: Tensor  # [L], positions among the pairs
    triggers: Tensor
    arguments: Tensor
    roles: Tensor
    scores: Tensor


class Frames(NamedTuple):
    triggers: Tensor  # [F], positions among the mentions
    links: Tensor  # [F, 1 + COMBINED_LINKS], positions among the links, padded with -1

    def where(self, chosen: Tensor) -> "Frames":
        return Frames(self.triggers[chosen], self.links[chosen])

    def gather(self, per_link: Tensor, padding: float = 0) -> Tensor:
        """A value of each link, laid out as `links` is."""
        return functional.pad(per_link, (0, 1), value=padding)[self.links]


def candidate_pairs(mentions: Tensor, schema_ids: Tensor, grammar: Grammar) -> Pairs:
    """Each trigger with every other mention of its sentence that could be its argument."""
    sentences, types = mentions[:, 0], mentions[:, 3]
    triggers = (types >= grammar.first_event_type).nonzero()[:, 0]
    owners, arguments = pair_up(sentences[triggers], sentences)
    triggers = triggers[owners]
    allowed = grammar.roles[schema_ids[sentences[triggers]], types[triggers], types[arguments]]
    kept = (allowed[:, 1:].any(1) & (triggers != arguments)).nonzero()[:, 0]
    return Pairs(triggers[kept], arguments[kept], allowed[kept])


def choose_links(pairs: Pairs, probabilities: Tensor, floor: float) -> Links:
    """The pairs whose likeliest role reaches `floor`, from `[P, 1 + roles]`."""
    scores, roles = functional.pad(probabilities[:, 1:], (1, 0)).max(1)
    chosen = (scores >= floor).nonzero()[:, 0]
    chosen = chosen[scores[chosen].argsort(descending=True, stable=True)]
    # The best link of each role comes first, so many Themes cannot crowd out the one Cause.
    groups, order = (pairs.triggers * probabilities.shape[1] + roles)[chosen].sort(stable=True)
    turns = torch.empty_like(order).scatter_(0, order, rank_within(groups))
    chosen = chosen[(pairs.triggers[chosen] * len(chosen) + turns).argsort(stable=True)]
    return Links(
        chosen, pairs.triggers[chosen], pairs.arguments[chosen], roles[chosen], scores[chosen]
    )


def candidate_frames(
    mentions: Tensor, links: Links, schema_ids: Tensor, grammar: Grammar
) -> Frames:
    """Every set of one trigger's links, the empty set too, that fits an event structure."""
    ranks = rank_within(links.triggers)
    worst, subsets = expand(1 << ranks.clamp(max=COMBINED_LINKS))
    slots = torch.arange(COMBINED_LINKS, device=mentions.device)
    better = torch.where(
        subsets[:, None] >> slots & 1 > 0, (worst - ranks[worst])[:, None] + slots, -1
    )
    bare = (mentions[:, 3] >= grammar.first_event_type).nonzero()[:, 0]
    members = functional.pad(
        torch.cat([better, worst[:, None]], dim=1), (0, 0, 0, len(bare)), value=-1
    )
    frames = Frames(torch.cat([links.triggers[worst], bare]), members)

    sentences, _, _, types = mentions[frames.triggers].unbind(1)
    keys = structure_keys(schema_ids[sentences], types, frames.gather(links.roles))
    return frames.where(torch.isin(keys, grammar.structures))


def support(mentions: Mentions, links: Links, frames: Frames, grammar: Grammar) -> Tensor:
    """The product of the scores of each frame's trigger, links and entities."""
    is_entity = mentions.rows[:, 3] < grammar.first_event_type  # an inner event counts in nesting
    arguments = torch.where(is_entity, mentions.scores, 1)[links.arguments]
    return mentions.scores[frames.triggers] * frames.gather(links.scores * arguments, 1).prod(1)


def gold_roles(pairs: Pairs, events: Tensor, arguments: Tensor) -> Tensor:
    """Each pair's annotated role, or 0. `events` and `arguments` are as the collator gives them."""
    annotated = (events[arguments[:, 0], 0] << 32) + arguments[:, 1]
    pair, argument = pair_up((pairs.triggers << 32) + pairs.arguments, annotated)
    return torch.zeros_like(pairs.triggers).scatter_reduce(0, pair, arguments[argument, 2], "amax")


def gold_frames(frames: Frames, links: Links, events: Tensor, arguments: Tensor) -> Tensor:
    """Whether each frame is an annotated event, a negated one, and a speculated one: `[F, 3]`."""

    def link_keys(mentions: Tensor, roles: Tensor) -> Tensor:
        return scramble((roles << 32) + mentions)

    keys = scramble(frames.triggers) + frames.gather(link_keys(links.arguments, links.roles)).sum(1)
    annotated = scramble(events[:, 0])
    annotated.index_add_(0, arguments[:, 0], link_keys(arguments[:, 1], arguments[:, 2]))
    frame, event = pair_up(keys, annotated)
    facts = events[event][:, [3, 1, 2]] * events[event, 3:]
    return facts.new_zeros(len(keys), 3).index_add_(0, frame, facts).clamp(max=1)
