"""Event detection by graph attention with edge information (Zheng et al.)."""

from bioee.models.eiegat.configuration import EiegatConfig
from bioee.models.eiegat.modeling import EiegatModel

__all__ = ["EiegatConfig", "EiegatModel"]
