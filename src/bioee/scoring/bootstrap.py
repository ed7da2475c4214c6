"""Whether two sets of predictions differ by more than the choice of documents explains."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, astuple, dataclass
from numbers import Integral
from typing import Any

from bioee.document import Document
from bioee.errors import BioeeError, InputError
from bioee.scoring.report import Counts, Match, Measure, Protocol, Report
from bioee.scoring.scorer import check_choice, pair_documents, score_documents

DEFAULT_SAMPLES = 10_000
_MIN_SAMPLES = 100  # with fewer, a 95% interval is little more than the two extremes
_BLOCK_DRAWS = 250_000  # bounds memory, whatever the number of documents


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two systems' scores. `difference` is the second's F1 minus the first's, in points."""

    measure: Measure
    match: Match
    protocol: Protocol
    documents: int
    samples: int
    seed: int
    first: Counts
    second: Counts
    difference: float
    interval: tuple[float, float]  # the middle 95% of the resampled differences
    p_value: float  # two-sided

    def to_dict(self) -> dict[str, Any]:
        """The comparison as plain JSON data."""
        scores = {"first": self.first.to_dict(), "second": self.second.to_dict()}
        return asdict(self) | scores | {"interval": list(self.interval)}


def compare_documents(
    gold: Iterable[Document],
    first: Iterable[Document],
    second: Iterable[Document],
    *,
    measure: Measure | None = None,
    match: Match = "approximate",
    protocol: Protocol = "bionlp",
    samples: int = DEFAULT_SAMPLES,
    seed: int = 0,
) -> Comparison:
    """Compare the F1 of two sets of predictions, by a paired bootstrap over documents.

    The measure is by default what the gold annotates: elements under the cec protocol, or else
    the first of events, relations and entities that it has.
    """
    import numpy as np  # here, so that no other command waits for it

    if measure is not None:
        check_choice("measure", measure, Measure)
    for name, value, least in (("samples", samples, _MIN_SAMPLES), ("seed", seed, 0)):
        if not isinstance(value, Integral) or value < least:
            raise BioeeError(f"{name} must be a whole number, at least {least}, not {value!r}")
    if measure == "elements" and protocol != "cec":
        raise BioeeError("elements are counted only under the cec protocol")
    answers = sorted(gold, key=lambda document: document.id)  # so the inputs' order cannot matter
    pair_documents(answers, answers)  # a fault in the gold is not to be blamed on a prediction
    if len(answers) == 1:
        raise InputError("a comparison resamples documents, so it needs more than one")
    reports = [
        [score_documents([a], [b], match=match, protocol=protocol) for a, b in pairs]
        for pairs in (_paired(answers, first, "first"), _paired(answers, second, "second"))
    ]
    measure = measure or _annotated(reports[0])
    counts = [[getattr(report, measure) for report in side] for side in reports]
    before, after = (sum(side, Counts()) for side in counts)
    if not before.gold:
        raise InputError(f"the gold has no {measure.replace('_', ' ')} to compare on")

    differences = np.fromiter((b.f1 - a.f1 for a, b in _resampled(counts, samples, seed)), float)
    low, high = np.percentile(differences, [2.5, 97.5]).tolist()
    # A tie counts on both sides, and the added 1 keeps p above what the samples can resolve.
    tail = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return Comparison(
        measure,
        reports[0][0].match,  # some protocols overrule the one asked for
        protocol,
        len(answers),
        int(samples),
        int(seed),
        before,
        after,
        difference=after.f1 - before.f1,
        interval=(low, high),
        p_value=min(1.0, 2 * (tail + 1) / (len(differences) + 1)),
    )


def _paired(
    gold: Sequence[Document], predicted: Iterable[Document], side: str
) -> list[tuple[Document, Document]]:
    documents = list(predicted)  # an error in reading them already names its file
    try:
        return pair_documents(gold, documents)
    except InputError as error:
        raise InputError(error.cause, f"the {side} predictions") from None


def _annotated(reports: Sequence[Report]) -> Measure:
    if reports[0].protocol == "cec":
        return "elements"
    if any(report.events.gold for report in reports):
        return "events"
    return "relations" if any(report.relations.gold for report in reports) else "entities"


def _resampled(
    counts: Sequence[Sequence[Counts]], samples: int, seed: int
) -> Iterator[tuple[Counts, Counts]]:
    """Both systems' totals over each draw of the documents, with replacement."""
    import numpy as np

    # Floats multiply faster than integers, and are exact for counts.
    table = np.array([astuple(a) + astuple(b) for a, b in zip(*counts, strict=True)], float)
    documents, generator = len(table), np.random.default_rng(seed)
    block = max(1, _BLOCK_DRAWS // documents)
    for done in range(0, samples, block):
        rows = min(block, samples - done)
        drawn = generator.integers(documents, size=(rows, documents))
        drawn += documents * np.arange(rows)[:, None]  # one `bincount` then serves every row
        copies = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape)
        for first, second in (copies @ table).astype(np.int64).reshape(rows, 2, -1).tolist():
            yield Counts(*first), Counts(*second)
