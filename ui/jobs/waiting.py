"""A visitor's side of a long job: its progress, Cancel, and its end when the page's run ends."""

from time import monotonic
from typing import Any

import streamlit as st
from markupsafe import Markup

from core.errors import InputError
from core.notation import count
from lessons.kit.jobs import Job
from render.markup import tag
from ui.address import visit
from ui.jobs.workers import WORKERS, Ticket
from ui.streamlit_private import DeltaGenerator

LONG = 0.4  # seconds, by a job's own guess
_TRIVIAL = 0.002
_TICK = 0.3  # seconds between news of a job, and before the first


class Cancelled(InputError):
    pass


class Waiting:
    """Runs the jobs of one run of a page. Its panel floats over the page, from a place reserved for it.

    Showing news is also how Streamlit stops a run, when its visitor leaves or changes a setting.
    """

    def __init__(self) -> None:
        self._place = st.empty()
        self._news: DeltaGenerator | None = None
        self._failed: dict[bytes, Ticket] = {}  # a run may ask again, and no failure is remembered

    def run(self, job: Job[Any]) -> Any:
        current = visit()
        # A visitor's table can hide work from any guess: 5,000 rows may grow a tree 5,000 levels deep.
        is_doubtful = current.is_on_own_table and job.seconds >= _TRIVIAL
        if job.seconds < LONG and not (is_doubtful and WORKERS.is_free):
            return job.here()
        ticket = Ticket.of(job, (st.context.ip_address, st.context.cookies.get("splitwood_seat")))
        if ticket.name == current.cancelled:
            self._place.html(_button("again", "Start again"))
            raise Cancelled(f"You cancelled “{job.label}”. Change a setting, or start again.")
        if ticket.name in self._failed:
            return self._failed[ticket.name].result()
        ticket = WORKERS.join(ticket)
        current.job, current.cancelled = ticket.name, None
        try:
            while not ticket.done.wait(_TICK):
                WORKERS.review()
                self.say(f"{job.label}: {_state(ticket)}", ticket.share, can_cancel=True)
        finally:
            WORKERS.leave(ticket)
        self.clear()
        if ticket.outcome[0] != "result":
            self._failed[ticket.name] = ticket
        return ticket.result()

    def share_a_result(self, is_waiting: bool) -> None:
        if is_waiting:
            self.say("Waiting for the same work, which another visitor has begun")
        else:
            self.clear()

    def say(self, words: str, share: float | None = None, can_cancel: bool = False) -> None:
        if self._news is None:
            # The button is drawn once: one that is replaced while it is pressed would miss the click.
            panel = self._place.container(horizontal=True, vertical_alignment="center")
            self._news = panel.empty()
            if can_cancel:
                panel.html(_button("cancel", "Cancel"), width="content")
        bar = tag("progress", value=None if share is None else f"{share:.2f}", aria_label="Progress")
        self._news.html(tag("div", words, bar, kind="sw-job"))

    def clear(self) -> None:
        if self._news is not None:
            self._place.empty()
            self._news = None


def _state(ticket: Ticket) -> str:
    if ticket.began is None:
        return f"waiting for {count(max(WORKERS.ahead_of(ticket), 1), 'other job')} to end"
    seconds = f"{monotonic() - ticket.began:.0f} s"
    return seconds if ticket.share is None else f"{ticket.share:.0%} in {seconds}"


def _button(order: str, label: str) -> Markup:
    """`ui/web/visit.js` hears the click. A button of Streamlit's would wait for the fragment's run to end."""
    return tag("button", label, kind="sw-button", data_job=order)
