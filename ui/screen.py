"""A screen is a function of its settings. This keeps them, and keeps the address bar equal to them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.explain.worked import Worked
from core.trees.tree import Tree
from ui.course import script
from ui.fields import Choice, Coded, Field, Fields, Flag, Role, Whole

T = TypeVar("T")

PROJECTOR = Flag("projector", "Projector mode", False, Role.VIEW, "Large type and no sidebar.", carried=True)
CONTROLS = Choice(
    "controls", "Settings in the link", "open", Role.VIEW,
    options={"open": "Open", "locked": "Locked", "hidden": "Hidden"}, style="buttons",
)  # fmt: skip
TOUR = Coded("tour", "Tour", "", Role.VIEW, read=str, write=str)
STOP = Whole("stop", "Stop", 1, Role.VIEW, low=1, high=1)
LAST = "last"  # as a step, it survives a change of settings

_CLEARS = {Role.DATA: (Role.WORK, Role.POSITION), Role.SETTING: (Role.POSITION,)}


@dataclass
class _Visit:
    """What one visitor's browser tab has set, as the text of URL parameters."""

    page: str | None = None
    params: dict[str, dict[str, str]] = field(default_factory=dict)  # by page
    carried: dict[str, str] = field(default_factory=dict)
    carried_when_seen: dict[str, dict[str, str]] = field(default_factory=dict)  # by page
    unchecked: set[str] = field(default_factory=set)  # came in a link, and not yet read
    notices: list[str] = field(default_factory=list)
    is_ahead: bool = False  # of the address that the browser last sent


def _visit() -> _Visit:
    visit: _Visit = st.session_state.setdefault("visit", _Visit())
    return visit


class Screen:
    """One page's settings. `screen[FIELD]` reads one, and `screen.control(FIELD)` also draws its widget.

    A field may be narrowed where it is used, as in `replace(CRITERION, options=..., default=...)`.
    """

    def __init__(self, page: str, fields: Fields) -> None:
        self.page = page
        self.fields = {each.name: each for each in (*fields, PROJECTOR, CONTROLS, TOUR, STOP)}
        self._visit = _visit()
        self.params = self._visit.params.setdefault(page, {})
        self._adopt_address()
        # Set by `ui.lesson`, for the stage:
        self.height = 560  # pixels for the panels under the sentence
        self.header: DeltaGenerator = st._main
        # Set by the stage, for the Share menu:
        self.tree: Tree | None = None
        self.sentence = ""
        self.working: list[Worked] = []

    def __getitem__(self, wanted: Field[T]) -> T:
        text = self.params.get(wanted.name)
        came_in_link = wanted.name in self._visit.unchecked
        self._visit.unchecked.discard(wanted.name)
        if text is None:
            return wanted.default
        try:
            value = wanted.parse(text)
        except (ValueError, OverflowError):
            del self.params[wanted.name]
            if came_in_link:  # otherwise another setting has made it moot, which needs no word
                self.notices.append(
                    f"The link's {wanted.name}={text[:40]} is not possible here, so the default is used."
                )
            return wanted.default
        is_one_off = TOUR.name in self.params or "table" in self.params
        if came_in_link and wanted.carried and (wanted is PROJECTOR or not is_one_off):
            self._carry(wanted.name, text)
        return value

    def __setitem__(self, changed: Field[T], value: T) -> None:
        """Change a setting from a widget's callback."""
        for other in self.fields.values():
            if other.role in _CLEARS.get(changed.role, ()) and self.params.get(other.name) != LAST:
                self.params.pop(other.name, None)
        text = changed.text(value)
        if text == changed.text(changed.default):
            self.params.pop(changed.name, None)
        else:
            self.params[changed.name] = text
        if changed.carried:
            self._carry(changed.name, text)
        self._touch()

    def clear(self, *cleared: Field[Any]) -> None:
        for each in cleared:
            self.params.pop(each.name, None)
        self._touch()

    def control(self, shown: Field[T], then: Callable[[], None] | None = None, **options: Any) -> T:
        """Draw the field's widget, with `options`, and give its value. `then` runs after a change."""
        value = self[shown]
        is_setting = shown.role in (Role.DATA, Role.SETTING)
        if is_setting and self[CONTROLS] == "hidden":
            return value
        key = f"{self.page}-{shown.name}"
        # On every run: a widget that the browser draws late would miss a value sent only once, and reset it.
        st.session_state[key] = shown.to_widget(value)

        def take_change() -> None:
            try:
                self[shown] = shown.from_widget(st.session_state[key])
            except (ValueError, OverflowError) as error:
                self._touch()
                self.notices.append(f"{shown.label}: {error}")
            else:
                if then:
                    then()

        options.setdefault("disabled", is_setting and self[CONTROLS] == "locked")
        shown.widget(key=key, on_change=take_change, help=shown.help, **options)
        return value

    @property
    def notices(self) -> list[str]:
        """Shown above the stage until the next change."""
        return self._visit.notices

    def write_address(self) -> None:
        if st.query_params.to_dict() != self.params:
            st.query_params.from_dict(self.params)
        self._visit.is_ahead = False

    def _touch(self) -> None:
        self._visit.is_ahead = True
        self.notices.clear()

    def _carry(self, name: str, text: str) -> None:
        self._visit.carried[name] = text
        self._visit.carried_when_seen.setdefault(self.page, {})[name] = text

    def _adopt_address(self) -> None:
        visit, address = self._visit, st.query_params.to_dict()
        has_arrived, visit.page = visit.page != self.page, self.page
        if has_arrived:
            visit.notices.clear()
        elif visit.is_ahead or address == self.params:
            return
        if address or not has_arrived:
            self.params.clear()
            self.params.update({name: text for name, text in address.items() if name in self.fields})
            visit.unchecked = set(self.params)
            if PROJECTOR.name in visit.carried and has_arrived:
                self.params.setdefault(PROJECTOR.name, visit.carried[PROJECTOR.name])
        else:
            self._take_carried()

    def _take_carried(self) -> None:
        """Come back to the page as it was left, but with what has been chosen elsewhere since."""
        seen = self._visit.carried_when_seen.setdefault(self.page, {})
        if TOUR.name in self.params:  # those settings were the tour's, and the visitor has left it
            self.params.clear()
            seen.clear()
        for name, text in self._visit.carried.items():
            own = self.fields.get(name)
            if own and own.carried and seen.get(name) != text and self.params.get(name) != text:
                for other in self.fields.values():
                    if other.role in _CLEARS.get(own.role, ()):
                        self.params.pop(other.name, None)
                self.params[name] = text
        seen.update(self._visit.carried)


def carry(name: str, text: str) -> None:
    """Make this the value of a carried field on whichever page the visitor opens next."""
    visit = _visit()
    visit.carried[name] = text
    for seen in visit.carried_when_seen.values():
        seen.pop(name, None)


def open_screen(page: str, params: Mapping[str, str]) -> None:
    """Go to a page with exactly these settings, as a link would. It ends the run."""
    visit = _visit()
    visit.page, visit.params[page] = None, {}
    visit.carried_when_seen[page] = {
        name: text for name, text in visit.carried.items() if name != PROJECTOR.name
    }
    st.switch_page(script(page), query_params=dict(params))


def link_to(page: str, label: str, params: Mapping[str, str] | None = None, **options: Any) -> None:
    """A link within the app. Without `params`, the page opens as the visitor left it."""
    st.page_link(script(page), label=label, query_params=dict(params or {}), **options)
