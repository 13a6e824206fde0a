"""Long jobs run in another process, so that they do not hold Python's lock against other visitors' steps."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from core.data.dataset import Dataset

R = TypeVar("R")

_LARGE_CELLS = 100_000  # of a table, where work on it starts to take a good part of a second
_IDLE_SECONDS = 20  # then the process ends, and gives its memory back


def is_large(data: Dataset) -> bool:
    return data.X.size > _LARGE_CELLS


def run(is_long: bool, job: Callable[..., R], *arguments: Any, **if_short: Any) -> R:
    """Long jobs take turns in one process, and their data travels through a pipe, never the disk.

    `if_short` is for what cannot travel, such as a function that shows progress.
    """
    if not is_long:
        return job(*arguments, **if_short)
    # The standard library's pool would run the page again as its workers' main module.
    from loky import get_reusable_executor

    with st.spinner("Working through a large table", show_time=True):
        result: R = get_reusable_executor(1, timeout=_IDLE_SECONDS).submit(job, *arguments).result()
    return result
