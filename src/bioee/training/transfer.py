"""Starting a model from a checkpoint that may have other types."""

import torch

from bioee.features.labels import Labels
from bioee.models import BioeeModel


@torch.no_grad()
def copy_weights(source: BioeeModel, target: BioeeModel) -> list[str]:
    """Copy all that fits, and return the names of the rest.

    Rows that stand for labels are matched by name; new labels start fresh.
    """
    weights, unfit = source.state_dict(), []
    old_rows, new_rows = _labelled_rows(source.labels), _labelled_rows(target.labels)
    for name, weight in target.state_dict().items():
        owner = next((part for part in new_rows if part in name), None)
        if name.startswith("pretrained."):  # its names are another library's
            owner = None
        if name == "word_vectors.table":  # it may have been cut down
            continue
        if name.startswith("pretrained.") and not source.pretrained:  # newly added, and loaded
            continue
        if name not in weights:
            unfit.append(name)
        elif owner and name.endswith("transitions"):
            old, new = _shared_rows(old_rows[owner], new_rows[owner])
            weight[new[:, None], new] = weights[name][old[:, None], old]
        elif owner and weights[name].shape[1:] == weight.shape[1:]:
            if "schema" in owner:  # the network has never run without one
                weight[:] = weights[name][0]
            old, new = _shared_rows(old_rows[owner], new_rows[owner])
            weight[new] = weights[name][old]
        elif weights[name].shape == weight.shape:
            weight.copy_(weights[name])
        else:
            unfit.append(name)
    return unfit


def _shared_rows(old: list, new: list) -> torch.Tensor:
    """Two rows of numbers: where each label that both have is in the one, and in the other."""
    row_of = {label: row for row, label in enumerate(old)}
    rows = [(row_of[label], row) for row, label in enumerate(new) if label in row_of]
    return torch.tensor(rows, dtype=torch.long).view(-1, 2).T


def _labelled_rows(labels: Labels) -> dict[str, list]:
    """For the weights that have a row for each label: part of their name, and those labels."""
    types = [
        (name, number >= len(labels.entity_ids)) for number, name in enumerate(labels.mention_types)
    ]
    tags = [(name, part) for name in types for part in "BI"]
    dependencies, roles = ["", *labels.dependency_labels], ["", *labels.role_ids]
    return {
        "entity_tag_embeddings.": tags,
        "mention_tags.": ["", *tags],
        "mention_crf.": ["", *tags],
        "extent_crf.": [*"OBI"],
        "type_embeddings.": types,
        "schema_embeddings.": list(labels.schemas),
        "label_vectors": dependencies,
        "path.arcs_": dependencies,
        "parser.label.": dependencies,
        "arc_labels.": [(name, kind) for name in dependencies for kind in range(3)],
        "spans.schema.": list(labels.schemas),
        "spans.width.": list(range(labels.max_entity_tokens)),
        "spans.output.": ["", *labels.entity_ids],
        "triggers.": list(labels.tag_ids),
        "crf.": list(labels.tag_ids),
        "roles.": roles,
        "role_embeddings.": roles,
        "relation_types.": ["", *labels.relation_ids],
    }
