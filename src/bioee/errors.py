"""The errors whose message is meant for the user, not for a debugger."""


class BioeeError(ValueError):
    """Something the user can put right. The command line prints the message and no traceback."""


class InputError(BioeeError):
    """A document or file that cannot be used, with where and why."""

    def __init__(self, cause: str, source: object = None, line: int | None = None) -> None:
        self.cause, self.source, self.line = cause, source, line
        place = f"{source}:{line}" if line is not None else source
        super().__init__(cause if source is None else f"{place}: {cause}")


class CheckpointError(BioeeError):
    """A checkpoint that is incomplete, too new, or unfit for what was asked of it."""
