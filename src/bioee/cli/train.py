"""`bioee train`: train a model."""

import typer

# The flags are transformers' own and the architecture's, so their parser reads them.
PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True}


def train(context: typer.Context) -> None:
    """Train a model on a named corpus or on your own folder."""
    from bioee.training.run import main

    main(context.args)
