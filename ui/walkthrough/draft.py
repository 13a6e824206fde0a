"""The walkthrough in hand: adding the current screen to it, and changing it with a way back."""

from dataclasses import replace

import streamlit as st

from core.explain.worked import count
from lessons.course import TITLES
from lessons.kit.own_table import OWN
from lessons.kit.screen import PROJECTOR, STOP, TOUR, Screen
from lessons.kit.source import DATA
from lessons.walkthrough import MOST_SCREENS, NOTE_LENGTH, TITLE_LENGTH, Slide, Walkthrough
from ui import own_data
from ui.address import link_to
from ui.text import warn

DRAFT = "mine"  # as the `tour` parameter
_UNDO_DEPTH = 20


def _versions() -> list[Walkthrough]:
    versions: list[Walkthrough] = st.session_state.setdefault("walkthroughs", [Walkthrough("My walkthrough")])
    return versions


def draft() -> Walkthrough:
    return _versions()[-1]


def revise(walkthrough: Walkthrough) -> None:
    _versions()[:] = [*_versions()[-_UNDO_DEPTH:], walkthrough]


def can_undo() -> bool:
    return len(_versions()) > 1


def undo() -> None:
    if can_undo():
        _versions().pop()


def put(index: int, *slides: Slide, replacing: int = 1) -> None:
    """Put these in place of one slide, or of several."""
    old = draft().slides
    revise(replace(draft(), slides=(*old[:index], *slides, *old[index + replacing :])))


def recorder(page: str, screen: Screen) -> None:
    with st.form("record", clear_on_submit=True, border=False):
        title = st.text_input("Title", max_chars=TITLE_LENGTH, placeholder=TITLES[page])
        note = st.text_area("Note", max_chars=NOTE_LENGTH, placeholder="What to say or ask on this screen")
        is_added = st.form_submit_button("Add this screen", type="primary")
    if is_added and len(draft().slides) >= MOST_SCREENS:
        warn(f"A walkthrough has at most {MOST_SCREENS} screens.")
    elif is_added:
        settings = {
            name: text
            for name, text in screen.params.items()
            if name not in (TOUR.name, STOP.name, PROJECTOR.name)
        }
        table = own_data.current() if settings.get(DATA.name) == OWN else None
        put(len(draft().slides), Slide(page, settings, title or TITLES[page], note, table))
    link_to(
        "walkthrough",
        f"Your walkthrough has {count(len(draft().slides), 'screen')}: arrange, play or save it",
    )
