"""Every page's exchange with its browser: the work that is kept there, Cancel, and news of leaving."""

from time import monotonic, sleep
from typing import Any

import streamlit as st

from lessons.contents import LESSONS
from lessons.kit.own_table import OWN, is_lent
from lessons.kit.screen import TOUR, Screen
from lessons.kit.source import DATA, TABLE
from lessons.kit.touring import DRAFT
from lessons.walkthrough import tours
from ui.address import visit, write_address
from ui.component import mount
from ui.jobs.waiting import Waiting
from ui.sessions import note_files
from ui.text import plain

_PATIENCE = 15  # seconds, for a browser to say what it has kept
_HAS_TABLE = "splitwood_table"  # a cookie, by which a new tab knows to wait for the table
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
    for kept in current.kept.values():
        record = kept.record
        if record.is_shared and record.edition and record.warning != kept.told:  # Your data shows the table's
            kept.told = record.warning
            current.troubles += filter(None, [kept.told])
    while current.troubles:
        st.toast(plain(current.troubles.pop()), duration="long")
    if current.visitor.walkthrough.tables:
        note_files(current.id)
    if not current.visitor.loading.reading:  # a run was cut short while it read what the browser kept
        current.visitor.loading.read()


def tell_browser(screen: Screen) -> None:
    """After a change in the course of a run, which the top of the page has not seen."""
    if not all(kept.is_sent for kept in visit().kept.values()):
        write_address(screen)
        st.rerun()


def _hear() -> None:
    visit().messages.append(st.session_state["browser"].get("message"))


def _needs_kept_work() -> bool:
    address, visitor = st.query_params, visit().visitor
    tour, page = address.get(TOUR.name), (st.context.url or "").rpartition("/")[2]
    if tour == DRAFT or is_lent(address.get(TABLE.name, "")) or page == "walkthrough":
        return not visitor.walkthrough.slides and tour not in tours()
    is_bare = not address and page in LESSONS and bool(st.context.cookies.get(_HAS_TABLE))
    is_own = address.get(DATA.name) == OWN and tour not in tours()
    return (is_own or is_bare or page == "data") and not visitor.loading.upload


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
    current, kept = visit(), visit().kept[name]
    match word:
        case "again":
            kept.sent = None
        case "refused":
            kept.record.is_refused = True
            current.visitor.attempt += 1
        case "forgotten" if kept.record is current.visitor.loading and kept.record.stamp:  # in another tab
            current.visitor.loading.forget()
        case {"stamp": str(stamp), "text": str(text), "edition": int(edition)} if stamp != kept.heard:
            kept.heard = stamp
            current.troubles += filter(None, [current.visitor.restore(name, text, edition)])
