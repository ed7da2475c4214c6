"""Chinese event elements from attention, grouped LSTMs and a CRF (Cao and Sun)."""

from bioee.models.agcee.configuration import AgceeConfig
from bioee.models.agcee.modeling import AgceeModel

__all__ = ["AgceeConfig", "AgceeModel"]
