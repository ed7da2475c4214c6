"""Drug interactions from a sentence and its shortest dependency path (Luo et al.)."""

from bioee.models.sdpgru.configuration import SdpgruConfig
from bioee.models.sdpgru.modeling import SdpgruModel

__all__ = ["SdpgruConfig", "SdpgruModel"]
