"""CRF triggers, then arguments by entity attention (Wei, Liu and Hu 2020)."""

from bioee.models.crfattn.configuration import CrfattnConfig
from bioee.models.crfattn.modeling import CrfattnModel

__all__ = ["CrfattnConfig", "CrfattnModel"]
