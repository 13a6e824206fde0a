"""The walkthrough in hand: adding the current screen to it, and changing it with a way back."""

from dataclasses import replace

import streamlit as st

from core.notation import count
from lessons.contents import TITLES
from lessons.kit.own_table import OWN, is_lent
from lessons.kit.screen import PROJECTOR, STOP, TOUR, Screen
from lessons.kit.source import DATA, TABLE
from lessons.walkthrough import (
    MOST_SCREENS,
    NOTE_LENGTH,
    TITLE_LENGTH,
    Slide,
    Walkthrough,
    read,
    save,
)
from ui.address import link_to, visit
from ui.kept import TOO_LARGE, opened, squeezed, unsqueezed
from ui.own_data import table_of
from ui.sessions import note_files
from ui.text import warn

NOT_ALL_KEPT = f"With its tables, your walkthrough is {TOO_LARGE}. Only its screens are kept, so save it."
_UNDO_DEPTH = 20
_MOST_CELLS = 2_500_000  # past which no time is spent on trying to fit them
_MOST_BYTES = 30_000_000  # before compression


def _versions() -> list[Walkthrough]:
    return visit().walkthroughs


def draft() -> Walkthrough:
    return _versions()[-1]


def revise(walkthrough: Walkthrough) -> None:
    _versions()[:] = [*_versions()[-_UNDO_DEPTH:], walkthrough]
    _keep()


def _keep() -> None:
    """Have the browser keep it: whole or, failing that, without its tables."""
    kept, whole = visit().kept["walkthrough"], draft()
    note_files(visit().id)
    is_hopeless = sum(table.data.X.size for table in whole.tables) > _MOST_CELLS
    if is_hopeless or len(file := save(whole)) > _MOST_BYTES or not kept.put({"file": squeezed(file)}):
        slides = tuple(replace(slide, table=None) for slide in whole.slides)
        if not kept.is_too_large:
            visit().troubles.append(NOT_ALL_KEPT)
        kept.put({"file": squeezed(save(replace(whole, slides=slides)))})
        kept.is_too_large = True


def restore(text: str, is_rival: bool) -> None:
    """Take what the browser has kept. If this one has changed too, its new screens go at the end."""
    kept = read(unsqueezed(opened(text).get("file"), _MOST_BYTES))
    # A screen that is here already keeps its table, which the browser may have had no room for.
    here = {_wording(slide): slide for slide in draft().slides}
    slides = [slide if slide.table else here.get(_wording(slide), slide) for slide in kept.slides]
    if is_rival:
        there = set(map(_wording, slides))
        slides += [slide for wording, slide in here.items() if wording not in there]
        revise(replace(kept, slides=tuple(slides[:MOST_SCREENS])))
    else:
        earlier = _versions()[-_UNDO_DEPTH:] if here else []
        _versions()[:] = [*earlier, replace(kept, slides=tuple(slides))]
        note_files(visit().id)


def _wording(slide: Slide) -> str:
    return repr((slide.page, slide.settings, slide.title, slide.note))


def can_undo() -> bool:
    return len(_versions()) > 1


def undo() -> None:
    if can_undo():
        _versions().pop()
        _keep()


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
        table = table_of(screen)
        if table and is_lent(settings.get(TABLE.name, "")):
            del settings[TABLE.name]
        settings |= {DATA.name: OWN} if table else {}
        put(len(draft().slides), Slide(page, settings, title or TITLES[page], note, table))
        st.rerun()  # the whole page, whose top tells the browser
    link_to(
        "walkthrough",
        f"Your walkthrough has {count(len(draft().slides), 'screen')}: arrange, play or save it",
    )
