"""How long work reports on itself."""

from collections.abc import Callable

# Told the share of the work that is done, from 0 to 1.
Progress = Callable[[float], object]


def unwatched(done: float) -> None:
    """The progress of work that nobody watches."""
