"""Adding the screen in view to the visitor's walkthrough."""

import streamlit as st

from core.errors import InputError
from core.notation import count
from lessons.contents import TITLES
from lessons.kit.own_table import OWN
from lessons.kit.screen import PROJECTOR, STOP, TOUR, Screen
from lessons.kit.source import DATA, TABLE, table_on
from lessons.walkthrough import NOTE_LENGTH, TITLE_LENGTH, Slide
from ui.address import link_to
from ui.text import warn


def recorder(page: str, screen: Screen) -> None:
    with st.form("record", clear_on_submit=True, border=False):
        title = st.text_input("Title", max_chars=TITLE_LENGTH, placeholder=TITLES[page])
        note = st.text_area("Note", max_chars=NOTE_LENGTH, placeholder="What to say or ask on this screen")
        is_added = st.form_submit_button("Add this screen", type="primary")
    if is_added:
        try:
            screen.visitor.draft.add(_slide(page, screen, title or TITLES[page], note))
        except InputError as error:
            warn(str(error))
        else:
            st.rerun()  # the whole page, whose top tells the browser
    screens = count(len(screen.visitor.walkthrough.slides), "screen")
    link_to("walkthrough", f"Your walkthrough has {screens}: arrange, play or save it")


def _slide(page: str, screen: Screen, title: str, note: str) -> Slide:
    """It holds its table, unless its settings do."""
    left_out, shown = [TOUR.name, STOP.name, PROJECTOR.name], table_on(screen)
    if shown and not shown.table:
        raise InputError("This screen has no table, so it cannot be added.")
    table = shown.table if shown and shown.whose != "link" else None
    left_out += [TABLE.name] if table else []
    settings = {name: text for name, text in screen.params.items() if name not in left_out}
    return Slide(page, settings | ({DATA.name: OWN} if table else {}), title, note, table)
