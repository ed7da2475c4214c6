"""Training that scores and saves a running average of the weights, which generalises better."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from transformers import Trainer, TrainerCallback, TrainerState

from bioee.models import BioeeModel
from bioee.training.arguments import BioeeTrainingArguments

_LATEST_FILE = "latest_weights.safetensors"  # resuming needs them beside the average


class WeightAverage(TrainerCallback):
    """The model holds either its latest weights or their average, and this holds the other."""

    def __init__(self, model: torch.nn.Module, share: float) -> None:
        self.weights = {n: weight for n, weight in model.named_parameters() if weight.requires_grad}
        self.share = share
        self.restart()

    def restart(self) -> None:
        self.other = {name: weight.detach().clone() for name, weight in self.weights.items()}
        self.is_in_model = True

    @torch.no_grad()
    def put_in_model(self, wanted: bool) -> None:
        if wanted != self.is_in_model:
            for name, weight in self.weights.items():
                held = weight.clone()
                weight.copy_(self.other[name])
                self.other[name] = held
            self.is_in_model = wanted

    def on_step_begin(self, *_: Any, **__: Any) -> None:
        self.put_in_model(False)

    @torch.no_grad()
    def on_optimizer_step(self, args: Any, state: TrainerState, *_: Any, **__: Any) -> None:
        rate = 1 / (1 + self.share * state.global_step)
        torch._foreach_lerp_(list(self.other.values()), list(self.weights.values()), rate)


class AveragingTrainer(Trainer):
    """The average reaches back over about `args.averaging` of the steps so far; 0 turns it off."""

    model: BioeeModel
    args: BioeeTrainingArguments

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.average = WeightAverage(self.model, self.args.averaging)
        self.add_callback(self.average)

    def _maybe_log_save_evaluate(self, *args: Any, **kwargs: Any) -> None:
        if self.control.should_evaluate or self.control.should_save:
            self.average.put_in_model(True)
        super()._maybe_log_save_evaluate(*args, **kwargs)

    def _finalize_training(self, *args: Any, **kwargs: Any) -> Any:
        self.average.put_in_model(True)
        return super()._finalize_training(*args, **kwargs)

    def _save_optimizer_and_scheduler(self, output_dir: str) -> None:
        super()._save_optimizer_and_scheduler(output_dir)
        if self.args.should_save:
            save_file(self.average.other, Path(output_dir, _LATEST_FILE))

    def _load_optimizer_and_scheduler(self, checkpoint: str | None) -> None:
        super()._load_optimizer_and_scheduler(checkpoint)
        if checkpoint:
            self.average.restart()
            if Path(checkpoint, _LATEST_FILE).is_file():  # --save_only_model leaves it out
                latest = load_file(Path(checkpoint, _LATEST_FILE))
                for name, weight in self.average.other.items():
                    weight.copy_(latest[name])
