from bioee.models import *  # noqa: F403
