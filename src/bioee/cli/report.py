"""Printing scores, for every command that gives them."""

import json
import sys
from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bioee.scoring import Comparison, Counts, Report

_FEW_DOCUMENTS = 30


def print_report(report: Report, as_json: bool = False) -> None:
    """Print a report as JSON, or as tables of whatever the documents hold."""
    if as_json:
        print(json.dumps(report.to_dict(), indent=2))
        return
    totals = {
        "Events": report.events,
        "Modifications": report.modifications,
        "  Negation": report.negations,
        "  Speculation": report.speculations,
        "Triggers": report.triggers,
        "  Exact span": report.strict_triggers,
        "Arguments": report.arguments,
        "Entities": report.entities,
        "Relations": report.relations,
        "Elements": report.elements,
    }
    sections: dict[str, Mapping[str, Counts]]
    if report.protocol in ("ace", "cec"):
        del totals["Events"], totals["  Exact span"]
        sections = {"Trigger type": report.triggers_by_type, "Role": report.arguments_by_role}
    else:
        sections = {"Event type": report.by_type}
    sections |= {
        "Entity type": report.entities_by_type,
        "Relation type": report.relations_by_type,
        "Element": report.elements_by_type,
        "Total": {name: row for name, row in totals.items() if row.gold or row.predicted},
    }
    _print_tables(sections)
    print(_conditions(report))


def print_comparison(comparison: Comparison, as_json: bool = False) -> None:
    """Print a comparison as JSON, or as both systems' scores and the test of their difference."""
    if as_json:
        print(json.dumps(comparison.to_dict(), indent=2))
    else:
        heading = comparison.measure.replace("_", " ").capitalize()
        _print_tables({heading: {"First": comparison.first, "Second": comparison.second}})
        low, high = comparison.interval
        print(
            f"Second minus first: {comparison.difference:+.2f} F1, "
            f"95% interval {low:+.2f} to {high:+.2f}, p = {comparison.p_value:.3g}"
        )
        print(f"{_conditions(comparison)}, {comparison.samples:,} samples, seed {comparison.seed}")
    if comparison.documents < _FEW_DOCUMENTS:
        warning = "the interval tends to be too narrow, and p too small"
        print(f"bioee: with only {comparison.documents} documents, {warning}", file=sys.stderr)


def _conditions(result: Report | Comparison) -> str:
    documents = f"{result.documents:,} document{'' if result.documents == 1 else 's'}"
    return f"{documents}, {result.match} matching, {result.protocol} protocol"


def _print_tables(sections: Mapping[str, Mapping[str, Counts]]) -> None:
    # Wider than any terminal: rich would otherwise cut names and figures short to fit.
    console = Console(width=sys.maxsize, highlight=False)
    for heading, rows in sections.items():
        if rows:
            console.print(_table(heading, rows))


def _table(heading: str, rows: Mapping[str, Counts]) -> Table:
    table = Table(heading, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for column in ("Gold", "Match", "Pred.", "Match", "Prec.", "Recall", "F1"):
        table.add_column(column, justify="right")
    for name, row in rows.items():
        counts = (row.gold, row.gold_matched, row.predicted, row.predicted_matched)
        scores = (row.precision, row.recall, row.f1)
        table.add_row(Text(name), *map(str, counts), *(f"{score:.2f}" for score in scores))
    return table
