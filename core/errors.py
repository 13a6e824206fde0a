"""The one error that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Naming = Literal["keyword", "flag", "label"]


class InputError(ValueError):
    """Input that cannot be used. The message is plain text that names the cause."""

    def naming(self, by: Naming) -> str:
        """The message, with any setting in it called as Python, the command or a page calls it."""
        return str(self)


@contextmanager
def trying_to(verb: str, what: object) -> Iterator[None]:
    """Tells why a file cannot be read or written. A pipe that was closed is no fault of the input."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot {verb} {error.filename or what}: {str(error.strerror).lower()}.") from None
