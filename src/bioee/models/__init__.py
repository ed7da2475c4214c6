"""The architectures. Importing this package registers them with transformers' Auto classes."""

from transformers import AutoConfig, AutoModel, AutoProcessor

from bioee.features.processor import TokenGraphProcessor
from bioee.models.base import BioeeConfig, BioeeModel
from bioee.models.eegcn import EegcnConfig, EegcnModel

__all__ = ["BioeeConfig", "BioeeModel", "EegcnConfig", "EegcnModel", "TokenGraphProcessor"]

ARCHITECTURES: dict[str, type[BioeeModel]] = {"eegcn": EegcnModel}

for _name, _model in ARCHITECTURES.items():
    AutoConfig.register(_name, _model.config_class)
    AutoModel.register(_model.config_class, _model)
    AutoProcessor.register(_model.config_class, TokenGraphProcessor)
