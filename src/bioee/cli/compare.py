"""`bioee compare`: test whether one set of predictions is better than another."""

from pathlib import Path
from typing import Annotated

import typer

from bioee.cli.corpus_options import AsJson
from bioee.cli.report import print_comparison
from bioee.cli.score import Encoding, Gold, Matching, Predicted, Rules, read_inputs
from bioee.scoring import Measure, compare_documents
from bioee.scoring.bootstrap import DEFAULT_SAMPLES


def compare(
    gold: Gold,
    first: Predicted,
    second: Annotated[Path, typer.Argument(help="Other predictions for the same documents.")],
    measure: Annotated[
        Measure | None,
        typer.Option(help="Which F1 to compare. By default, what the gold annotates."),
    ] = None,
    match: Matching = "approximate",
    protocol: Rules = "bionlp",
    samples: Annotated[int, typer.Option(help="How many times to resample.")] = DEFAULT_SAMPLES,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 0,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Test whether two sets of predictions differ in F1, by a paired bootstrap over documents.

    The difference is the second's F1 minus the first's, so put the baseline first.
    """
    comparison = compare_documents(
        *read_inputs(gold, first, second, encoding=encoding),
        measure=measure,
        match=match,
        protocol=protocol,
        samples=samples,
        seed=seed,
    )
    print_comparison(comparison, as_json)
