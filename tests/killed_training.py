"""Training in a process that is killed, with no chance to tidy up."""

import os
import signal
from pathlib import Path

from tiny_training import train_tiny

from bioee.training.trainer import BioeeTrainer


def train_until_killed(data, folder, stage, method, step, **changes):
    """Die on entering a method of the trainer once a stage has taken `step` steps."""
    original = getattr(BioeeTrainer, method)

    def fatal(trainer, *args, **kwargs):
        if Path(trainer.args.output_dir) == folder / stage and trainer.state.global_step == step:
            os.kill(os.getpid(), signal.SIGKILL)
        return original(trainer, *args, **kwargs)

    setattr(BioeeTrainer, method, fatal)
    train_tiny(data, folder, **changes)
