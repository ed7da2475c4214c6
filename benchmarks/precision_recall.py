"""Scores a checkpoint's events at each threshold, records the table and draws the curve.

    python benchmarks/precision_recall.py runs/mlee --corpus mlee --split validation

Choose a threshold on a validation split, never on a test one.
"""

import argparse
import math
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

from recording import record

from bioee.corpora import Corpus, read_corpus
from bioee.document import EntityMode
from bioee.errors import BioeeError
from bioee.inference import Extractor
from bioee.scoring import Counts, score_documents
from bioee.tasks import EVENT_TASK
from bioee.training.evaluation import held_out, predict
from bioee.training.tuning import scoring_at_least

THRESHOLDS = [step / 10 for step in range(1, 10)]
IMAGE = Path(__file__).parents[1] / "docs" / "images" / "precision_recall.svg"
SETTINGS = {"given": "given entities", "find": "from raw text"}

WIDTH, HEIGHT = 560, 400
LEFT, RIGHT, TOP, BOTTOM = 60, 530, 64, 348  # the edges of the plot
# A page's theme need not be the browser's, so these have 4:1 contrast with white and near-black.
INK, CURVE = "#737b85", "#2f7ddb"


def sweep(
    extractor: Extractor, corpus: Corpus, split: str, entities: EntityMode
) -> dict[float, Counts]:
    """The model runs once: an event never outscores its arguments, so any cut is a whole graph."""
    gold = held_out(corpus, split, extractor.model.record.document_digests)
    if not any(document.events for document in gold):
        raise BioeeError(f"the {split} split of {corpus.name} has no events")
    schema = corpus.name if corpus.name in extractor.model.labels.schemas else None
    predicted = predict(extractor, gold, entities=entities, schema=schema, min_score=THRESHOLDS[0])
    return {
        threshold: score_documents(
            gold, [scoring_at_least(d, threshold) for d in predicted], protocol=corpus.protocol
        ).events
        for threshold in THRESHOLDS
    }


def draw(curve: Mapping[float, Counts], title: str) -> str:
    """Precision against recall, as an SVG with no background of its own."""
    across = _ticks([counts.recall for counts in curve.values()])
    up = _ticks([counts.precision for counts in curve.values()])

    def x(recall: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (recall - across[0]) / (across[-1] - across[0]), 1)

    def y(precision: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (precision - up[0]) / (up[-1] - up[0]), 1)

    points = {threshold: (x(c.recall), y(c.precision)) for threshold, c in curve.items()}
    best = max(curve, key=lambda threshold: curve[threshold].f1)
    grid = [f"M{x(tick)} {TOP}V{BOTTOM}" for tick in across]
    grid += [f"M{LEFT} {y(tick)}H{RIGHT}" for tick in up]
    line = " ".join(f"{a},{b}" for a, b in points.values())
    note = f"Labels are thresholds. The ring marks the best F1, {curve[best].f1:.1f}."
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="sans-serif" font-size="13" '
        f'fill="{INK}">',
        f"<title>{escape(title)}</title>",
        _text(LEFT, 22, title, "start", 'font-size="15" font-weight="bold"'),
        _text(LEFT, 42, note, "start"),
        f'<path d="{"".join(grid)}" fill="none" stroke="{INK}" stroke-opacity="0.25"/>',
        *(_text(x(tick), BOTTOM + 18, tick) for tick in across),
        *(_text(LEFT - 8, y(tick) + 4, tick, "end") for tick in up),
        _text((LEFT + RIGHT) / 2, BOTTOM + 40, "Recall (%)"),
        _text(-(TOP + BOTTOM) / 2, 20, "Precision (%)", style='transform="rotate(-90)"'),
        f'<g fill="none" stroke="{CURVE}" stroke-width="2">',
        f'<polyline points="{line}"/>',
        f'<circle cx="{points[best][0]}" cy="{points[best][1]}" r="7.5"/>',
        f'</g><g fill="{CURVE}" font-weight="bold">',
        *(f'<circle cx="{a}" cy="{b}" r="3.5"/>' for a, b in points.values()),
        *(_text(a + 7, b - 7, threshold, "start") for threshold, (a, b) in points.items()),
        "</g></svg>",
    ]
    return "\n".join(parts) + "\n"


def _ticks(scores: Sequence[float]) -> range:
    """Two or more multiples of ten, from 0 to 100, that enclose the scores."""
    low = min(10 * math.floor(min(scores) / 10), 90)
    return range(low, max(10 * math.ceil(max(scores) / 10), low + 10) + 1, 10)


def _text(x: float, y: float, words: object, anchor: str = "middle", style: str = "") -> str:
    attributes = f'x="{x:g}" y="{y:g}" text-anchor="{anchor}" {style}'.rstrip()
    return f"<text {attributes}>{escape(str(words))}</text>"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", help="By default, the bundled one.")
    parser.add_argument("--corpus", required=True)
    parser.add_argument("--split", required=True)
    parser.add_argument("--entities", choices=SETTINGS, default="given")
    parser.add_argument("-o", "--output", type=Path, default=IMAGE, help="Where the SVG goes.")
    options = parser.parse_args()
    extractor = Extractor.from_pretrained(options.model, task=EVENT_TASK)
    corpus = read_corpus(options.corpus)
    curve = sweep(extractor, corpus, options.split, options.entities)
    figures = {
        str(threshold): f"P {c.precision:.2f} R {c.recall:.2f} F1 {c.f1:.2f}"
        for threshold, c in curve.items()
    }
    name = Path(options.model).name if options.model else "bundled"
    setting = f"{options.split}, {SETTINGS[options.entities]}"
    entry = {"commands": extractor.model.record.commands, **figures}
    record("precision_recall", f"{name}: {corpus.name} {setting}", entry)
    # Where nothing is predicted there is no precision to plot.
    if not (plotted := {threshold: c for threshold, c in curve.items() if c.predicted}):
        raise SystemExit("the model found no events, so there is no curve to draw")
    options.output.write_text(draw(plotted, f"Events on {corpus.name.upper()} {setting}"), "utf-8")


if __name__ == "__main__":
    main()
