"""The architectures. Importing this package registers them with transformers' Auto classes."""

from transformers import AutoConfig, AutoModel, AutoProcessor

from bioee.features.processor import TokenGraphProcessor
from bioee.models.agcee import AgceeConfig, AgceeModel
from bioee.models.base import BioeeModel
from bioee.models.configuration import BioeeConfig
from bioee.models.crfattn import CrfattnConfig, CrfattnModel
from bioee.models.eegcn import EegcnConfig, EegcnModel
from bioee.models.eiegat import EiegatConfig, EiegatModel
from bioee.models.sdpgru import SdpgruConfig, SdpgruModel

__all__ = [
    "AgceeConfig",
    "AgceeModel",
    "BioeeConfig",
    "BioeeModel",
    "CrfattnConfig",
    "CrfattnModel",
    "EegcnConfig",
    "EegcnModel",
    "EiegatConfig",
    "EiegatModel",
    "SdpgruConfig",
    "SdpgruModel",
    "TokenGraphProcessor",
]

ARCHITECTURES: dict[str, type[BioeeModel]] = {
    "eegcn": EegcnModel,
    "crfattn": CrfattnModel,
    "eiegat": EiegatModel,
    "sdpgru": SdpgruModel,
    "agcee": AgceeModel,
}

for _name, _model in ARCHITECTURES.items():
    AutoConfig.register(_name, _model.config_class)
    AutoModel.register(_model.config_class, _model)
    AutoProcessor.register(_model.config_class, TokenGraphProcessor)
