"""Long jobs run in another process, so that they do not hold Python's lock against other visitors' steps."""

from typing import Any

import streamlit as st

from lessons.kit.jobs import Job

_LONG = 0.4  # seconds
_IDLE_SECONDS = 20  # then the process ends, and gives its memory back


def run(job: Job[Any]) -> Any:
    """Long jobs take turns in one process, and their data travels through a pipe, never the disk."""
    if job.seconds < _LONG:
        return job.here()
    # The standard library's pool would run the page again as its workers' main module.
    from loky import get_reusable_executor

    with st.spinner(job.label, show_time=True):
        return get_reusable_executor(1, timeout=_IDLE_SECONDS).submit(job.here).result()
