"""Which trigger each element belongs to."""

import torch
from torch import Tensor

from bioee.decoding.frames import Frames, Links
from bioee.layers.indexing import pair_up, rank_within
from bioee.models.batch import Batch, Gold

_OTHER_EXTENT = 1 << 16  # farther than any token of the same extent


def gold_extents(gold: Gold) -> Tensor:
    """For each event, the span of type 0 that holds its trigger and its elements."""
    extents = gold.mentions[gold.events[:, 0]]
    events, elements = gold.arguments[:, 0], gold.mentions[gold.arguments[:, 1]]
    extents[:, 1].scatter_reduce_(0, events, elements[:, 1], "amin")
    extents[:, 2].scatter_reduce_(0, events, elements[:, 2], "amax")
    extents[:, 3] = 0
    return extents


def group_elements(batch: Batch, mentions: Tensor, extent_tags: Tensor) -> tuple[Links, Frames]:
    """A frame for each trigger. An element goes to the nearest trigger of its predicted extent.

    If that has none, it goes to the nearest of the sentence. Its role follows from its type.
    """
    sentences, firsts, lasts, types = mentions.unbind(1)
    is_trigger = types >= batch.grammar.first_event_type
    fills = batch.grammar.roles.any(1)[batch.schema_ids[sentences], types]
    fills[:, 0] = False
    roles = fills.byte().argmax(1) * (types >= 0)
    triggers, elements = is_trigger.nonzero()[:, 0], (~is_trigger & (roles > 0)).nonzero()[:, 0]

    element, trigger = pair_up(sentences[elements], sentences[triggers])
    element, trigger = elements[element], triggers[trigger]
    extents = (extent_tags == 1).cumsum(1)[sentences, firsts]
    gaps = torch.maximum(firsts[trigger] - lasts[element], firsts[element] - lasts[trigger])
    costs = gaps + _OTHER_EXTENT * (extents[element] != extents[trigger])
    order = (element * 4 * _OTHER_EXTENT + costs).argsort(stable=True)
    nearest = order[rank_within(element[order]) == 0]
    nearest = nearest[trigger[nearest].argsort(stable=True)]
    element, trigger = element[nearest], trigger[nearest]

    links = Links(nearest, trigger, element, roles[element], torch.ones_like(element).float())
    slots = rank_within(trigger)
    members = triggers.new_full((len(triggers), int(slots.max()) + 1 if len(slots) else 0), -1)
    members[torch.searchsorted(triggers, trigger), slots] = torch.arange(len(slots)).to(slots)
    return links, Frames(triggers, members)
