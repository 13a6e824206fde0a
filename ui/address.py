"""What one browser tab has set on each page, and how that meets the address bar."""

from collections.abc import Callable, Mapping
from pathlib import Path
from secrets import token_hex
from time import monotonic
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lessons.kit.screen import PROJECTOR, STEP, TOUR, Screen, Visitor
from lessons.kit.source import DATA, LINKED, TABLE
from lessons.walkthrough import Walkthrough
from ui.kept import Kept
from ui.sessions import PRESENT, Presence


class Visit:
    def __init__(self) -> None:
        self.id = token_hex(8)
        self.page: str | None = None
        self.visitor = Visitor(carry=self._carry)
        self.carried: dict[str, str] = {}
        self.carried_when_seen: dict[str, dict[str, str]] = {}  # by page
        # What came from the browser for this run. The player's requests were made before the form's edits.
        self.requests: list[object] = []
        self.edits: list[Callable[[], None]] = []
        self.walkthroughs = [
            Walkthrough("My walkthrough")
        ]  # the one in hand comes last, after what Undo gives
        # By page, the settings that it had on an own table that has since been replaced.
        self.outdated: dict[str, dict[str, str]] = {}
        # The exchange with the browser, in `ui/browser.py`.
        self.kept = {"table": Kept(), "walkthrough": Kept()}
        self.messages: list[object] = []
        self.troubles: list[str] = []  # still to be told
        self.runs, self.has_answered = 0, False
        self.echo = 0  # the last number that it asked to hear back
        # The names of the latest long job, and of one that the visitor has cancelled.
        self.job: bytes | None = None
        self.cancelled: bytes | None = None
        self.is_on_own_table = False

    def enter(self, page: str, screen: Screen, opening: Mapping[str, str]) -> None:
        """Give the screen the address's parameters or, if it has none, those that it was left with."""
        address, is_known = st.query_params.to_dict(), page in self.carried_when_seen
        has_arrived, self.page = self.page != page, page
        self.carried_when_seen.setdefault(page, {})
        if has_arrived:
            screen.notices.clear()
            self.requests.clear()
            self.edits.clear()
            self.cancelled = None
        elif self.requests or self.edits or address == screen.params:
            return  # the address that came with them may be older than the screen
        if address or not has_arrived:
            screen.open(address)
            if self.outdated.pop(page, None) == settings_of(address):  # as by the browser's Back
                screen.clear_after(DATA)
            if self.carried.get(PROJECTOR.name) and has_arrived:
                screen.params.setdefault(PROJECTOR.name, self.carried[PROJECTOR.name])
            return
        self.outdated.pop(page, None)
        self._take_carried(page, screen)
        if not is_known and screen.params.keys() <= {PROJECTOR.name}:
            screen.params.update(opening)

    def keep_screen(self) -> None:
        """For a click that changes no setting. Right after a change, it brings the address from before."""
        self.edits.append(lambda: None)

    def take_edits(self) -> None:
        while self.edits:
            self.edits.pop(0)()

    def _carry(self, name: str, text: str) -> None:
        text = "" if (name, text) == (PROJECTOR.name, "0") else text  # no text leaves the parameter out
        self.carried[name] = text
        self.carried_when_seen.setdefault(self.page or "", {})[name] = text
        if name == DATA.name and text != LINKED and TABLE.name in self.carried:
            self.carried[TABLE.name] = ""

    def _take_carried(self, page: str, screen: Screen) -> None:
        """Come back to the page as it was left, but with what has been chosen elsewhere since."""
        seen = self.carried_when_seen[page]
        if TOUR.name in screen.params:  # those settings were the tour's, and the visitor has left it
            screen.params.clear()
            seen.clear()
        for name, text in self.carried.items():
            own = screen.fields.get(name)
            if own and own.carried and seen.get(name) != text and screen.params.get(name, "") != text:
                screen.clear_after(DATA if own is TABLE and text else own)
                screen.params[name] = text
                if not text:
                    del screen.params[name]
        seen.update(self.carried)


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = new = Visit()
        if context := get_script_run_ctx():
            PRESENT[new.id] = Presence(context.session_id, monotonic())
    current: Visit = st.session_state["visit"]
    return current


def write_address(screen: Screen) -> None:
    """Streamlit keeps a copy of the address, which comes back with every run."""
    if st.query_params.to_dict() != screen.params:
        st.query_params.from_dict(screen.params)


def settings_of(params: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in params.items() if name != STEP.name}


def carry(name: str, text: str) -> None:
    """Make this the value of a carried field on whichever page the visitor opens next."""
    visit().visitor.carry(name, text)
    for seen in visit().carried_when_seen.values():
        seen.pop(name, None)


def script(page: str) -> Path:
    return Path(__file__).resolve().parents[1] / "pages" / f"{page}.py"


def open_screen(page: str, params: Mapping[str, str]) -> None:
    """Go to a page with exactly these settings, as a link would. It ends the run."""
    current = visit()
    current.page = None
    current.carried_when_seen[page] = {
        name: text for name, text in current.carried.items() if name != PROJECTOR.name
    }
    st.session_state.pop(f"screen-{page}", None)
    st.switch_page(script(page), query_params=dict(params))


def link_to(page: str, label: str, params: Mapping[str, str] | None = None, **options: Any) -> None:
    """A link within the app. Without `params`, the page opens as the visitor left it."""
    st.page_link(script(page), label=label, query_params=dict(params or {}), **options)
