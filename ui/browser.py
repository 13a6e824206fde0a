"""Every page's exchange with its browser: the work that is kept there, Cancel, and news of leaving."""

from time import monotonic, sleep
from typing import Any

import streamlit as st

from core.errors import InputError
from lessons.kit.own_table import OWN, is_lent
from lessons.kit.screen import TOUR
from lessons.kit.source import DATA, TABLE
from lessons.kit.touring import DRAFT
from lessons.walkthrough import tours
from ui.address import visit
from ui.component import mount
from ui.data.loading import current_loading
from ui.jobs.waiting import Waiting
from ui.kept import REFUSED
from ui.text import plain
from ui.walkthrough import draft

_PATIENCE = 15  # seconds, for a browser to say what it has kept
_TICK = 0.05


def meet_browser(waiting: Waiting) -> None:
    """At the top of a page. A browser that has nothing to say causes no further run."""
    current = visit()
    while current.messages:
        _take(current.messages[0])
        current.messages.pop(0)  # only now: the run may be cut short
    # Without a browser, as in AppTest, the page has no address.
    must_answer = not current.has_answered and bool(st.context.url) and _needs_kept_work()
    current.runs += 1
    news = {name: kept.news() for name, kept in current.kept.items()}
    data = {"visit": current.id, "run": current.runs, "mustAnswer": must_answer, "kept": news}
    # In a list, since Streamlit would import pandas to search a dictionary for data frames.
    mount("visit", key="browser", data=[data | {"echo": current.echo}], on_message_change=_hear)
    if must_answer:
        _wait_for_answer(waiting)
    while current.troubles:
        st.toast(plain(current.troubles.pop()), duration="long")
    if current_loading().is_restoring:
        current_loading().read()


def tell_browser() -> None:
    """After a change in the course of a run, which the top of the page has not seen."""
    if not all(kept.is_sent for kept in visit().kept.values()):
        st.rerun()


def _hear() -> None:
    message = st.session_state["browser"].get("message")
    visit().messages.append(message)
    if isinstance(message, dict) and message.keys() & {"job", "echo"}:
        visit().keep_screen()


def _needs_kept_work() -> bool:
    address = st.query_params
    tour, is_own = address.get(TOUR.name), address.get(DATA.name) == OWN
    if tour == DRAFT or is_lent(address.get(TABLE.name, "")):
        return not draft.draft().slides
    return is_own and tour not in tours() and not current_loading().draft


def _wait_for_answer(waiting: Waiting) -> None:
    """The answer starts another run, which stops this one. Meanwhile the page stays as it was."""
    began = monotonic()
    while (waited := monotonic() - began) < _PATIENCE:
        sleep(_TICK)
        if waited > 1:
            waiting.say("Fetching your work from the browser")
        visit()  # reading the session is where Streamlit stops a run
    visit().has_answered = True
    waiting.clear()


def _take(message: object) -> None:
    current = visit()
    match message:
        case {"job": "cancel"}:
            current.cancelled = current.job
            current.visitor.attempt += 1
        case {"job": "again"}:
            current.cancelled = None
            current.visitor.attempt += 1
        case {"echo": int(echo)}:
            current.echo = echo
        case {"kept": dict(records)}:
            for name in current.kept.keys() & records.keys():
                _take_record(name, records[name])
            current.has_answered = True


def _take_record(name: str, word: Any) -> None:
    kept = visit().kept[name]
    match word:
        case "again":
            kept.is_sent = False
        case "refused":
            kept.is_refused = True
            if name != "table":  # the data page has that among its notices
                visit().troubles.append(f"Save your {name}. {REFUSED}")
        case "forgotten" if name == "table" and kept.stamp:  # in another tab
            current_loading().forget()
        case {"stamp": str(stamp), "text": str(text), "edition": int(edition)} if stamp != kept.heard:
            kept.heard = stamp
            is_rival = edition != kept.edition  # there are changes here that the browser has not written
            if name == "table" and is_rival:
                return
            kept.stamp = stamp
            try:
                current_loading().restore(text) if name == "table" else draft.restore(text, is_rival)
            except InputError as error:
                visit().troubles.append(f"The {name} that your browser kept cannot be opened. {error}")
