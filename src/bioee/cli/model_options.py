"""The options of the commands that run a model."""

from typing import Annotated

import typer

from bioee.tasks import BUNDLED_MODELS

PANEL = "Model"

Task = Annotated[
    str | None,
    typer.Option(
        help=f"One of {', '.join(BUNDLED_MODELS)}. By default the model's own, or else the first.",
        rich_help_panel=PANEL,
    ),
]
Schema = Annotated[
    str | None,
    typer.Option(
        help="Whose types to extract. The bundled model knows mlee, cg, pc and ge11.",
        rich_help_panel=PANEL,
    ),
]
MinScore = Annotated[
    float | None,
    typer.Option(
        "--min_score",
        min=0,
        max=1,
        help="Keep the events or relations that score at least this. By default, a tuned value.",
        rich_help_panel=PANEL,
    ),
]
Device = Annotated[str | None, typer.Option(help="Such as cpu or cuda:0.", rich_help_panel=PANEL)]
AcceptParser = Annotated[
    str | None,
    typer.Option(
        "--accept_parser",
        metavar="PACKAGE",
        help="Parse with this stanza package, though the model was trained with another.",
        rich_help_panel=PANEL,
    ),
]
