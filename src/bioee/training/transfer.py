"""Starting a model from a checkpoint that may have other types."""

import torch

from bioee.models import BioeeModel


@torch.no_grad()
def copy_weights(source: BioeeModel, target: BioeeModel) -> list[str]:
    """Copy all that fits, and return the names of the rest.

    Rows that stand for labels are matched by name; new labels start fresh.
    """
    weights, unfit = source.state_dict(), []
    old_rows, new_rows = source.labelled_rows(), target.labelled_rows()
    for name, weight in target.state_dict().items():
        if name not in weights or weights[name].shape[1:] != weight.shape[1:]:
            unfit.append(name)
        elif owner := next((part for part in new_rows if part in name), None):
            old = {label: row for row, label in enumerate(old_rows[owner])}
            for row, label in enumerate(new_rows[owner]):
                if label in old:
                    weight[row] = weights[name][old[label]]
                elif "schema" in owner:  # the network has never run without one
                    weight[row] = weights[name][0]
        elif weights[name].shape == weight.shape:
            weight.copy_(weights[name])
        else:
            unfit.append(name)
    return unfit
