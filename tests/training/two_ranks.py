"""What each of the two processes of `test_processes.py` does."""

import json
import sys
from pathlib import Path

from killed_training import train_until_killed
from tiny_training import train_tiny
from torch import distributed

from bioee.errors import BioeeError
from bioee.training.trainer import BioeeTrainer

data, folder, changes = Path(sys.argv[1]), Path(sys.argv[2]), json.loads(sys.argv[3])
facts = {"batches without events": 0}
training_step = BioeeTrainer.training_step


def counting(trainer, model, inputs, *rest):
    facts["batches without events"] += "events" in inputs and not len(inputs["events"])
    return training_step(trainer, model, inputs, *rest)


BioeeTrainer.training_step = counting
train_tiny(data, folder / "unbroken", **changes)
try:  # only the main process looks at the folder
    train_tiny(data, folder / "unbroken", **changes)
except BioeeError as error:
    facts["refusal"] = str(error)
facts["processes"] = distributed.get_world_size()
(folder / f"rank-{distributed.get_rank()}.json").write_text(json.dumps(facts))
train_until_killed(data, folder / "killed", "", "training_step", 33, **changes)
