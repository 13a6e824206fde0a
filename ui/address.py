"""What one browser tab has set on each page, and how that meets the address bar."""

from collections.abc import Mapping
from pathlib import Path
from secrets import token_hex
from threading import RLock
from time import monotonic
from typing import Any

import streamlit as st

from lessons.kit import visit as any_host
from lessons.kit.events import Edit
from lessons.kit.own_table import OwnTable
from lessons.kit.playback import Playback
from lessons.kit.screen import Control, Screen
from ui.kept import Exchange
from ui.room.ticket import withdraw_tables
from ui.sessions import PRESENT, Presence, note_files
from ui.streamlit_private import is_run_for_a_widget, session_id

_MANY_CELLS = 100_000


class Visit(any_host.Visit):
    def __init__(self) -> None:
        super().__init__()
        self.id = token_hex(8)
        # Streamlit starts a run before the last one has stopped, and only one may work on a screen.
        self.turn = RLock()
        # What came from the browser for `page`. The player's latest request has all of its open actions.
        self.request: object = None
        self.edits: list[Edit] = []
        self.visitor.has_file_boxes = self.visitor.has_server = True
        self.controls: dict[str, Control] = {}  # as last drawn, by their widgets' names
        # The exchange with the browser, in `ui/browser.py`.
        self.kept = {name: Exchange(record) for name, record in self.visitor.records.items()}
        self.messages: list[object] = []
        self.troubles: list[str] = []  # still to be told
        self.runs, self.has_answered = 0, False
        self.echo = 0  # the last number that it asked to hear back
        # The names of the latest long job, and of one that the visitor has cancelled.
        self.job: bytes | None = None
        self.cancelled: bytes | None = None
        self.is_on_own_table = False

    def enter(self, page: str, screen: Screen, opening: Mapping[str, str]) -> None:
        address = st.query_params.to_dict()
        if self.page != page:
            self.take_events()  # the page that is left keeps what was typed as the visitor left it
            self.cancelled = None
        elif self.request or self.edits or address == screen.params or is_run_for_a_widget():
            write_address(screen)  # the one that came with them may be older than the screen
            return
        self.arrive(page, screen, address, opening)

    def take_table(self, old: OwnTable | None, is_chosen: bool) -> None:
        """Nothing on the server holds on to the old one."""
        super().take_table(old, is_chosen)
        for page in self.screens:
            if isinstance(shown := st.session_state.get(f"screen-{page}"), Playback) and page != self.page:
                shown.release()
        self.controls = {name: one for name, one in self.controls.items() if name.startswith("data-")}
        is_gone = self.visitor.table is None
        note_files(self.id, collect=bool(old and (is_gone or old.cells > _MANY_CELLS)))
        if is_gone and not self.visitor.loading.earlier:  # it is forgotten
            withdraw_tables()
            st.session_state.pop("data-work", None)

    def take_events(self) -> object:
        """Do what came from the browser, and give the player's request."""
        request, shown = self.request, st.session_state.get(f"screen-{self.page}")
        if isinstance(shown, Playback) and (request or self.edits):
            shown.take(request, self.edits)
        while self.edits:
            self.edits.pop(0).make()
        if self.request is request:  # only now: the run may be cut short, and the next one goes on from here
            self.request = None
        return request


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = new = Visit()
        if session := session_id():
            PRESENT[new.id] = Presence(session, monotonic())
    current: Visit = st.session_state["visit"]
    return current


def write_address(screen: Screen) -> None:
    """Streamlit keeps a copy of the address, which comes back with every run."""
    if st.query_params.to_dict() != screen.params:
        st.query_params.from_dict(screen.params)


def carry(name: str, text: str) -> None:
    """Make this the value of a carried field on whichever page the visitor opens next."""
    visit().visitor.carry(name, text)
    for seen in visit().carried_when_seen.values():
        seen.pop(name, None)


def script(page: str) -> Path:
    return Path(__file__).resolve().parents[1] / "pages" / f"{page}.py"


def open_screen(page: str, params: Mapping[str, str]) -> None:
    """Go to a page with exactly these settings, as a link would. It ends the run."""
    if not visit().is_like_menu(params):
        visit().start_afresh(page)
        if shown := st.session_state.get(f"screen-{page}"):
            getattr(shown, "screen", shown).open({})
    st.switch_page(script(page), query_params=dict(params))


def link_to(page: str, label: str, params: Mapping[str, str] | None = None, **options: Any) -> None:
    """A link within the app. Without `params`, the page opens as the visitor left it."""
    st.page_link(script(page), label=label, query_params=dict(params or {}), **options)
