"""The model card that every saved checkpoint gets."""

from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

import jinja2

from bioee.tasks import DETECTION_TASK, ELEMENT_TASK, EVENT_TASK, INTERACTION_TASK

if TYPE_CHECKING:
    from bioee.models.base import BioeeModel


class _Wording(NamedTuple):
    tag: str
    finds: str
    example: str = "VEGF induces angiogenesis in tumors."


_WORDINGS = {
    EVENT_TASK: _Wording("event-extraction", "entities and nested events in text"),
    DETECTION_TASK: _Wording("event-detection", "entities and the triggers of events in text"),
    INTERACTION_TASK: _Wording(
        "relation-extraction",
        "drugs and their interactions in text",
        "Ketoconazole increases the plasma concentration of midazolam.",
    ),
    ELEMENT_TASK: _Wording(
        "event-extraction",
        "events in text, each with its elements",
        "昨天下午，一辆货车在高速公路上起火，两名乘客受伤。",
    ),
}


def model_card(model: "BioeeModel", name: str) -> str:
    """`name` is what the card's example passes as `model=`."""
    environment = jinja2.Environment(trim_blocks=True, keep_trailing_newline=True)
    template = environment.from_string((files(__package__) / "card.md.jinja").read_text("utf-8"))
    return template.render(
        name=name,
        model_task=model.tasks[0],
        task=_WORDINGS[model.tasks[0]],
        finds_interactions=INTERACTION_TASK in model.tasks,
        config=model.config,
        record=model.record,
        schemas=model.labels.schemas,
        parser=model.processor.parser_identity,
        parameters=model.num_parameters(),
    )
