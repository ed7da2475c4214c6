"""A training run from start to finish."""

import logging
import math
from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import create_repo
from huggingface_hub.utils import httpx

from bioee.document import Document
from bioee.errors import BioeeError
from bioee.features.ragged import Ints
from bioee.features.table import SentenceTable, Trees, Words
from bioee.models import BioeeModel
from bioee.training import output_folder
from bioee.training.arguments import BioeeTrainingArguments, Run
from bioee.training.command_line import parse_arguments
from bioee.training.data import Part, by_schema
from bioee.training.evaluation import card_scores, evaluate, held_out
from bioee.training.examples import Examples
from bioee.training.ranks import main_first
from bioee.training.starting_point import StartingPoint
from bioee.training.trainer import BioeeTrainer
from bioee.training.transfer import copy_weights
from bioee.training.trees import parse_with
from bioee.training.tuning import Tuner

logger = logging.getLogger(__name__)

_DEFAULT_SENTENCES = 60_000  # read in a run whose number of epochs is not set
_DEFAULT_EPOCHS = (20, 150)
_TREEBANK_BATCH = 48
_UNVALIDATED = {
    "eval_strategy": "no",
    "eval_on_start": False,
    "load_best_model_at_end": False,
    "metric_for_best_model": None,
}


def main(argv: Sequence[str]) -> None:
    logging.basicConfig(format="%(message)s")
    run = parse_arguments(argv)
    is_main = run.training.process_index == 0
    logging.getLogger("bioee").setLevel(logging.INFO if is_main else logging.ERROR)
    try:
        train(run)
    except httpx.TransportError as error:
        raise BioeeError(f"cannot reach the Hub: {error}") from error


def train(run: Run) -> BioeeModel:
    """Train, choose the epoch and the thresholds, fit again if asked, and save."""
    args = run.training
    repo_id = args.hub_model_id or run.folder.resolve().name
    with main_first(args):  # whatever can be refused is, before anything is replaced or trained
        start = StartingPoint(run)
        folder = output_folder.OutputFolder(run, start.parts)
        if args.should_save:
            folder.check()
        if args.do_predict:
            held_out(start.parts[0].corpus, "test", start.record.document_digests)
        start.load()
        if args.should_save:
            if args.push_to_hub:
                create_repo(
                    repo_id, token=args.hub_token, private=args.hub_private_repo, exist_ok=True
                )
            folder.claim()
    if args.eval_strategy != "no" and not args.load_best_model_at_end:
        logger.warning("Keeping the last weights; the best needs a save at every evaluation")

    stages = _Stages(start)
    model = stages.fit()
    for part in start.parts[: len(start.schemas)]:
        tuner = Tuner(model, part)
        thresholds, *reports = tuner.all_thresholds()
        model.config.thresholds = model.config.thresholds | {part.corpus.name: asdict(thresholds)}
        model.record.scores += card_scores(
            tuner.extractor, part.corpus.name, part.split_name, *reports
        )
    if run.data.final_fit:
        model = stages.fit_again(model)
    if args.do_predict:
        corpus, extractor = start.parts[0].corpus, Tuner(model, start.parts[0]).extractor
        reports = [evaluate(extractor, corpus, "test", entities=mode) for mode in ("given", "find")]
        model.record.scores += card_scores(extractor, corpus.name, "test", *reports)

    if args.should_save:
        model.save_pretrained(run.folder)
        folder.release()
        for score in model.record.scores:
            logger.info("%s %s: %s: F1 %.2f", score.corpus, score.split, score.measure, score.f1)
        logger.info("Saved the model in %s", run.folder)
        if args.push_to_hub:
            model.push_to_hub(repo_id, token=args.hub_token, revision=args.hub_revision)
    return model


class _Stages:
    """Each stage has its own checkpoints, so an interrupted run loses at most an epoch."""

    def __init__(self, start: StartingPoint) -> None:
        self.start, self.run = start, start.run
        self.epochs = self.run.training.num_train_epochs
        self.parser: BioeeModel | None = None  # what the treebank taught

    def fit(self) -> BioeeModel:
        model, table, sentences = self._prepare(self.start.parts)
        if not self.epochs:
            self.epochs = int(
                np.clip(math.ceil(_DEFAULT_SENTENCES / len(sentences)), *_DEFAULT_EPOCHS)
            )
        args = self._arguments("", num_train_epochs=self.epochs)
        trainer = BioeeTrainer(model, args, table, sentences, self.start.parts[0])
        _resume_or_start(trainer, self.run.training.resume_from_checkpoint)
        return trainer.accelerator.unwrap_model(model, keep_fp32_wrapper=False)

    def fit_again(self, chosen: BioeeModel) -> BioeeModel:
        """The same schedule on training and validation documents, with the chosen thresholds."""
        parts = [part.with_validation_in_train() for part in self.start.parts]
        model, table, sentences = self._prepare(parts)
        model.config.thresholds = chosen.config.thresholds
        model.record.scores = [
            replace(score, split=f"{score.split}, before the final fit")
            for score in chosen.record.scores
        ]
        args = self._arguments(
            output_folder.FINAL_STAGE, num_train_epochs=self.epochs, **_UNVALIDATED
        )
        trainer = BioeeTrainer(model, args, table, sentences)
        _resume_or_start(trainer)
        return trainer.accelerator.unwrap_model(model, keep_fp32_wrapper=False)

    def _prepare(self, parts: Sequence[Part]) -> tuple[BioeeModel, SentenceTable, Ints]:
        start, vocabulary = self.start, self.start.words.vocabulary
        corpora, repeats = self._documents(parts)
        examples = Examples.of(corpora, vocabulary, start.trees.word_joiner)
        examples.add_rewordings(self.run.data.negation_share, self.run.training.seed)
        logger.info("Training on %d sentences", len(examples.words))
        for reason, count in (+examples.losses).items():
            logger.warning("Cannot be learned as annotated: %d %s", count, reason)
        with main_first(self.run.training):
            parses = start.trees.parses(examples.words)
        labels = examples.labels(start.trees.labels(parses))
        if start.trees.treebank and not self.parser:
            self.parser = self._learn_syntax(start.new_model(labels, parts))
        model = start.new_model(labels, parts)
        if self.parser:  # its own first parses then keep it from forgetting the treebank
            copy_weights(self.parser, model)
            parses = parse_with(self.parser, examples.words)
        table = examples.table(vocabulary, labels, parses)
        model.learn_from_text(table)
        return model, table, np.repeat(np.arange(len(table)), repeats[examples.documents])

    def _documents(self, parts: Sequence[Part]) -> tuple[dict[str, list[Document]], Ints]:
        """Each schema's documents and, for all in turn, how often an epoch reads them."""
        data, corpora, repeats = self.run.data, {}, []
        for schema, gold in by_schema(parts, data).items():
            taught = self.start.taught.get(schema, [])
            corpora[schema] = gold + taught
            repeats += [data.gold_repeats] * len(gold) + [1] * len(taught)
        counts = np.array(repeats)
        counts[: len(parts[0].train)] *= data.corpus_repeats
        return corpora, counts

    def _learn_syntax(self, model: BioeeModel) -> BioeeModel:
        sentences, parses = zip(*self.start.trees.treebank, strict=True)
        words = Words.of_sentences(sentences, model.processor.vocabulary)
        table = SentenceTable(words, trees=Trees.of(parses, model.labels))
        args = self._arguments(
            output_folder.TREEBANK_STAGE,
            num_train_epochs=self.run.data.treebank_epochs,
            max_steps=-1,
            per_device_train_batch_size=_TREEBANK_BATCH,
            **_UNVALIDATED,
        )
        _resume_or_start(BioeeTrainer(model, args, table, np.arange(len(table))))
        return model

    def _arguments(self, subfolder: str, **changes: Any) -> BioeeTrainingArguments:
        args = copy(self.run.training)
        # The trainer's own pushing would publish pickles and a card of its own.
        vars(args).update(changes, output_dir=str(self.run.folder / subfolder), push_to_hub=False)
        if args.eval_strategy == "no" and args.save_strategy == "best":
            args.save_strategy = "epoch"
        return args


def _resume_or_start(trainer: BioeeTrainer, requested: str | None = None) -> None:
    checkpoint = output_folder.checkpoint_to_resume(Path(trainer.args.output_dir or "."), requested)
    if checkpoint:
        logger.info("Resuming from %s", checkpoint)
    trainer.train(resume_from_checkpoint=checkpoint)
    if not all(weight.isfinite().all() for weight in trainer.model.parameters()):
        raise BioeeError("training diverged to weights that are not finite: lower --learning_rate")
