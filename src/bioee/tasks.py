"""The tasks that models do, and the checkpoint that the package ships for each."""

from pathlib import Path

EVENT_TASK = "biomedical-event-extraction"
DETECTION_TASK = "event-detection"
INTERACTION_TASK = "drug-interaction-extraction"
ELEMENT_TASK = "event-element-extraction"

_PRETRAINED = Path(__file__).parent / "pretrained"
BUNDLED_MODELS = {
    EVENT_TASK: _PRETRAINED / "eegcn-mlee",
    DETECTION_TASK: _PRETRAINED / "eegcn-mlee",
    INTERACTION_TASK: _PRETRAINED / "eegcn-ddi",
    ELEMENT_TASK: _PRETRAINED / "agcee-cec",
}
