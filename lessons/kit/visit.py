"""One browser tab's way through the pages: each comes back as it was left, and some settings follow."""

from collections.abc import Mapping

from lessons.contents import LESSONS, PAGES
from lessons.kit.own_table import OWN, OwnTable
from lessons.kit.screen import CHALLENGE, PROJECTOR, STEP, TOUR, Screen, Visitor
from lessons.kit.source import DATA, LINKED, TABLE


class Visit:
    def __init__(self) -> None:
        self.page: str | None = None
        self.visitor = Visitor(carry=self._carry, on_table=self.take_table)
        self.screens: dict[str, Screen] = {}  # by page
        self.carried: dict[str, str] = {}
        self.carried_when_seen: dict[str, dict[str, str]] = {}  # by page
        # By page, the settings that it had on an own table that has since been replaced.
        self.outdated: dict[str, dict[str, str]] = {}

    def arrive(
        self, page: str, screen: Screen, address: Mapping[str, str], opening: Mapping[str, str]
    ) -> None:
        """Give the screen the address's parameters or, if it has none, those that it was left with."""
        is_known, has_arrived, self.page = page in self.carried_when_seen, self.page != page, page
        self.carried_when_seen.setdefault(page, {})
        self.screens[page] = screen
        if address or not has_arrived or PAGES[page].opens_afresh:
            screen.open(address)
            if self.outdated.pop(page, None) == settings_of(address):  # as by the browser's Back
                screen.clear_after(DATA)
            if self.carried.get(PROJECTOR.name) and has_arrived:
                screen.params.setdefault(PROJECTOR.name, self.carried[PROJECTOR.name])
            return
        screen.notices.clear()
        self.outdated.pop(page, None)
        self._take_carried(page, screen)
        if not is_known and screen.params.keys() <= {PROJECTOR.name}:
            screen.params.update(opening)

    def is_like_menu(self, params: Mapping[str, str]) -> bool:
        """Whether a link from here opens its page as it was left, as a card on the home page does."""
        return not params and self.page not in LESSONS

    def start_afresh(self, page: str) -> None:
        """The next arrival there takes its address alone, as a link's does."""
        self.page = None
        self.carried_when_seen[page] = {
            name: text for name, text in self.carried.items() if name != PROJECTOR.name
        }

    def take_table(self, old: OwnTable | None, is_chosen: bool) -> None:
        """The visitor's table becomes the next lesson's data, with none of the old one's settings."""
        table, data = self.visitor.table, self.carried.get(DATA.name)
        for page, screen in self.screens.items() if old and not (table and table.token == old.token) else ():
            if screen.params.get(DATA.name) == OWN:
                self.outdated.setdefault(page, settings_of(screen.params))
                screen.clear_after(DATA)
        if table and (is_chosen or data is None):
            self._carry(DATA.name, OWN)
        elif not table and data == OWN:
            self._carry(DATA.name, "")

    def _carry(self, name: str, text: str) -> None:
        text = "" if (name, text) == (PROJECTOR.name, "0") else text  # no text leaves the parameter out
        self.carried[name] = text
        for seen in self.carried_when_seen.values() if (name, text) == (DATA.name, OWN) else ():
            seen.pop(name, None)  # even a page that a link has since opened on other data
        self.carried_when_seen.setdefault(self.page or "", {})[name] = text
        if name == DATA.name and text != LINKED and TABLE.name in self.carried:
            self.carried[TABLE.name] = ""

    def _take_carried(self, page: str, screen: Screen) -> None:
        """Come back to the page as it was left, but with what has been chosen elsewhere since."""
        seen = self.carried_when_seen[page]
        if screen.params.keys() & {
            TOUR.name,
            CHALLENGE.name,
        }:  # those were its settings, and it has been left
            screen.open({})
            seen.clear()
        for name, text in self.carried.items():
            own = screen.fields.get(name)
            if own and own.carried and seen.get(name) != text and screen.params.get(name, "") != text:
                screen.clear_after(DATA if own is TABLE and text else own)
                screen.clear(own)
                if text:
                    screen.params[name] = text
        seen.update(self.carried)


def settings_of(params: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in params.items() if name != STEP.name}
