"""The part of speed.py that times an MLEE epoch, with factored and with dense edges."""

import sys
from functools import partial
from pathlib import Path

import torch
from recording import seconds

from bioee.corpora import read_corpus
from bioee.features.collator import TokenGraphCollator
from bioee.inference import load_model
from bioee.training.examples import Examples
from bioee.training.sampling import LengthSampler
from bioee.training.trees import parse_with

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from dense_graph import dense_forward

BATCH_SIZE = 16


def epoch() -> dict:
    """Collating, forward, backward and the optimiser's step, on the bundled model's network."""
    model = load_model()
    vocabulary = model.processor.vocabulary
    examples = Examples.of({"mlee": read_corpus("mlee").splits["train"]}, vocabulary)
    table = examples.table(vocabulary, model.labels, parse_with(model, examples.words))
    order = list(LengthSampler(table.lengths, BATCH_SIZE, seed=0))
    optimizer = torch.optim.AdamW(model.train().parameters(), lr=0, fused=True)

    def run_epoch() -> None:
        for first in range(0, len(order), BATCH_SIZE):
            model(**TokenGraphCollator(table)(order[first : first + BATCH_SIZE])).loss.backward()
            optimizer.step()
            optimizer.zero_grad()

    run_epoch()
    factored = seconds(run_epoch)
    graph = model.encoders[0].graph
    graph.forward = partial(dense_forward, graph)
    dense = seconds(run_epoch)
    graph.forward = lambda *_: []
    without = seconds(run_epoch)
    return {
        "sentences": len(order),
        "factored_s": round(factored, 1),
        "dense_s": round(dense, 1),
        "without_graph_layers_s": round(without, 1),
        "times_faster": round(dense / factored, 1),
    }
