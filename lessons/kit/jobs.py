"""Work that may take long. A host that serves many visitors runs it where it cannot stall them."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from core.progress import Progress, unwatched

R = TypeVar("R")


@dataclass(frozen=True)
class Job(Generic[R]):
    """
    label: what the visitor is told, such as "Training the members".
    seconds: a rough guess from the amount of work, on the high side.
    compute, arguments: both must pickle.
    reports: whether `compute` takes, after its arguments, a function to call with the share done.
    """

    label: str
    seconds: float
    compute: Callable[..., R]
    arguments: tuple[Any, ...]
    reports: bool = False

    def here(self, report: Progress = unwatched) -> R:
        """Do it in this thread."""
        return self.compute(*self.arguments, *[report] * self.reports)

    def result(self) -> R:
        result: R = runner.get()(self)
        return result


runner: ContextVar[Callable[[Job[Any]], Any]] = ContextVar("runner", default=Job.here)
