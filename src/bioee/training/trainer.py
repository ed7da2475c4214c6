"""`transformers.Trainer`, taught to read sentence tables and to score whole documents."""

from dataclasses import asdict, replace
from typing import Any

import torch

from bioee.errors import BioeeError
from bioee.features.collator import TokenGraphCollator
from bioee.features.ragged import Ints
from bioee.features.table import SentenceTable
from bioee.inference import load_model
from bioee.models import BioeeModel
from bioee.tasks import DETECTION_TASK
from bioee.training.arguments import BioeeTrainingArguments
from bioee.training.averaging import AveragingTrainer
from bioee.training.data import Part
from bioee.training.encoders import with_encoder_states
from bioee.training.evaluation import main_measures
from bioee.training.sampling import LengthSampler
from bioee.training.tuning import Tuner

_TIE_BREAK = 1e-9  # of equal scores, the better trained one is the best


class BioeeTrainer(AveragingTrainer):
    """Trains on the table's `sentences`, which may repeat, and validates on `part`."""

    model: BioeeModel
    args: BioeeTrainingArguments

    def __init__(
        self,
        model: BioeeModel,
        args: BioeeTrainingArguments,
        table: SentenceTable,
        sentences: Ints,
        part: Part | None = None,
    ) -> None:
        self.lengths, self.part = table.lengths[sentences], part
        if model.pretrained and not args.encoder_learning_rate:
            model.pretrained.requires_grad_(False)
            table = with_encoder_states(table, model.to(args.device), args.bf16)
        elif model.pretrained:  # few of its rows would be met, and updating them all is slow
            model.pretrained.model.get_input_embeddings().requires_grad_(False)
        super().__init__(
            model,
            args,
            data_collator=TokenGraphCollator(table),
            train_dataset=sentences.tolist(),
            eval_dataset=part and part.validation,
        )

    def evaluate(self, *_: Any, metric_key_prefix: str = "eval", **__: Any) -> dict[str, float]:
        """Scores at the best threshold, which the next checkpoint keeps."""
        assert self.part
        tuner = Tuner(self.model, self.part)
        threshold, report = tuner.event_threshold()
        measure, *_others = main_measures(report, tuner.extractor.task).values()
        schema = self.part.corpus.name
        thresholds = replace(self.model.thresholds(schema), event=threshold)
        if tuner.extractor.task == DETECTION_TASK:
            thresholds = replace(thresholds, trigger=threshold)
        self.model.config.thresholds = self.model.config.thresholds | {schema: asdict(thresholds)}
        scores = {
            "f1": tuner.headline(report) + _TIE_BREAK * self.state.global_step,
            "precision": measure.precision,
            "recall": measure.recall,
            "trigger_f1": report.triggers.f1,
            "threshold": threshold,
        }
        metrics = {f"{metric_key_prefix}_{name}": value for name, value in scores.items()}
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(
            self.args, self.state, self.control, metrics
        )
        return metrics

    def create_optimizer(self, *args: Any, **kwargs: Any) -> torch.optim.Optimizer:
        if self.optimizer is not None:
            return self.optimizer
        if self.args.adadelta:
            weights = [weight for weight in self.model.parameters() if weight.requires_grad]
            self.optimizer = torch.optim.Adadelta(
                weights, self.args.learning_rate, weight_decay=self.args.weight_decay
            )
        optimizer = super().create_optimizer(*args, **kwargs)
        if self.model.pretrained:
            _give_own_rate(optimizer, self.model.pretrained, self.args.encoder_learning_rate)
        return optimizer

    def _get_train_sampler(self, *_: Any) -> LengthSampler:
        seed = self.args.seed if self.args.data_seed is None else self.args.data_seed
        batch_size = self.args.train_batch_size * self.args.world_size
        self.sampler = LengthSampler(self.lengths, batch_size, seed)
        return self.sampler

    def _load_from_checkpoint(self, resume_from_checkpoint: str, *_: Any) -> None:
        # The stock method would read a pickle, and pass over weights that are missing.
        saved = load_model(resume_from_checkpoint)
        if saved.labels != self.model.labels or _shapes(saved) != _shapes(self.model):
            raise BioeeError(
                f"{resume_from_checkpoint} has other labels or sizes than this run: "
                "use --init_from to start from it"
            )
        self.model.load_state_dict(saved.state_dict())

    def _run_epoch(self, **kwargs: Any) -> None:  # type: ignore[override]
        # With several processes, a loader that skips batches does not pass the epoch on.
        self.sampler.set_epoch(kwargs["epoch"])
        # Resumed at --max_steps within an epoch, the stock loop would take one step more.
        if self.state.global_step < self.state.max_steps:
            super()._run_epoch(**kwargs)

    def _save_rng_state(self, output_dir: str) -> None:
        super()._save_rng_state(output_dir)
        self.accelerator.wait_for_everyone()  # the next file marks the checkpoint as whole

    def _save(self, output_dir: str | None = None, state_dict: dict | None = None) -> None:
        # The stock method also pickles the arguments, the Hub token among them.
        if self.args.should_save:
            self.model.save_pretrained(
                output_dir or self.args.output_dir or ".", state_dict=state_dict
            )

    def floating_point_ops(self, inputs: Any) -> int:
        """The stock estimate suits transformers only, and walks all parameters at every step."""
        return 0


def _give_own_rate(optimizer: torch.optim.Optimizer, part: torch.nn.Module, rate: float) -> None:
    own = set(part.parameters())
    for group in list(optimizer.param_groups):
        moved = [weight for weight in group["params"] if weight in own]
        group["params"] = [weight for weight in group["params"] if weight not in own]
        optimizer.add_param_group(group | {"params": moved, "lr": rate})


def _shapes(model: BioeeModel) -> dict[str, torch.Size]:
    return {name: weight.shape for name, weight in model.state_dict().items()}
