"""The visitor's own table on the server. It is in their session alone, and never on disk."""

from contextlib import suppress

import streamlit as st

from core.errors import InputError
from lessons.contents import LESSONS
from lessons.kit.cache import STORE
from lessons.kit.own_table import OWN, OwnTable, is_lent, pack
from lessons.kit.playback import Playback
from lessons.kit.screen import TOUR, Screen
from lessons.kit.source import DATA, LINKED, TABLE
from lessons.kit.visit import settings_of
from lessons.walkthrough import tours
from ui.address import carry, visit
from ui.room.ticket import withdraw_tables
from ui.sessions import note_files

_MANY_CELLS = 100_000


def keep(table: OwnTable, is_chosen: bool = True) -> None:
    """Make this the visitor's table and, if they have just chosen it, the data of the next lesson."""
    _replace(table)
    if is_chosen:
        carry(DATA.name, OWN)


def kept() -> OwnTable | None:
    table: OwnTable | None = st.session_state.get("own-table")
    return table


def forget() -> None:
    table, current = kept(), visit()
    _replace(None)
    withdraw_tables()
    del current.walkthroughs[:-1]  # what Undo would give may hold the table
    if table and current.carried.get(DATA.name) == OWN:
        carry(DATA.name, "")


def _replace(table: OwnTable | None) -> None:
    """Nothing keeps the old one, and none of its settings is left to apply to the new."""
    old, current = kept(), visit()
    is_other = old and not (table and table.token == old.token)
    for page in LESSONS:
        if isinstance(playback := st.session_state.get(f"screen-{page}"), Playback):
            playback.release()
            if is_other and playback.screen.params.get(DATA.name) == OWN:
                current.outdated.setdefault(page, settings_of(playback.screen.params))
                playback.screen.clear_after(DATA)
    st.session_state.pop("own-table", None)  # a value that is only replaced stays until the next run
    st.session_state["own-table"], current.visitor.table, current.visitor.lent = table, None, {}
    STORE.forget(current.id)
    note_files(current.id, collect=bool(old and (table is None or old.data.X.size > _MANY_CELLS)))


def lend(table: OwnTable | None) -> None:
    """Let a walkthrough's table stand in for the visitor's, which stays as it is."""
    st.session_state["lent-table"] = table


def offer(screen: Screen) -> None:
    """Give a lesson the visitor's tables. One from a link or a walkthrough goes on to the next lesson."""
    current, lent = visit(), st.session_state.get("lent-table")
    screen.visitor.table = lent or kept()
    screen.visitor.lent = {table.lent_as: table for table in current.walkthroughs[-1].tables}
    text = screen.params.get(TABLE.name, "")
    name = screen.params.get(DATA.name, LINKED if text else "")
    current.is_on_own_table = name in (OWN, LINKED)
    if name == OWN and lent:
        if (own := kept()) and own.token == lent.token:
            screen.visitor.carry(DATA.name, OWN)
            return
        text = lent.lent_as
        with suppress(InputError):
            text = pack(lent)
    elif name != LINKED:
        return
    screen.visitor.carry(DATA.name, LINKED)
    screen.visitor.carry(TABLE.name, text)


def table_of(screen: Screen) -> OwnTable | None:
    """The table on screen, if the screen's address does not carry it."""
    text = screen.params.get(TABLE.name, "")
    name = screen.params.get(DATA.name, LINKED if text else "")
    if name == LINKED and is_lent(text):
        return screen.visitor.lent.get(text)
    return screen.visitor.table if name == OWN else None


def is_from_tour(screen: Screen) -> bool:
    return screen.params.get(TOUR.name) in tours() and st.session_state.get("lent-table") is not None
