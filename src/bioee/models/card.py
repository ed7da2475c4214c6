"""The model card that every saved checkpoint gets."""

from importlib.resources import files
from typing import TYPE_CHECKING

import jinja2

if TYPE_CHECKING:
    from bioee.models.base import BioeeModel


def model_card(model: "BioeeModel", name: str) -> str:
    """`name` is what the card's example passes as `model=`."""
    environment = jinja2.Environment(trim_blocks=True, keep_trailing_newline=True)
    template = environment.from_string((files(__package__) / "card.md.jinja").read_text("utf-8"))
    return template.render(
        name=name,
        config=model.config,
        record=model.record,
        schemas=model.labels.schemas,
        parser=model.processor.parser_identity,
        parameters=model.num_parameters(),
    )
