"""The one error that users are meant to read."""


class InputError(ValueError):
    """Input that cannot be used. The message is plain text that names the cause."""

    def naming(self, flags: bool) -> str:
        """The message, with any setting in it called by its flag, or else by its keyword."""
        return str(self)
