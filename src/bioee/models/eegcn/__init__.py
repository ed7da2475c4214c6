"""Joint event extraction with edge-enhanced graph convolution (Liu, Liu and Tang 2021)."""

from bioee.models.eegcn.configuration import EegcnConfig
from bioee.models.eegcn.modeling import EegcnModel

__all__ = ["EegcnConfig", "EegcnModel"]
