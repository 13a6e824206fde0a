"""One browser tab's way through the pages: each comes back as it was left, and some settings follow."""

from collections.abc import Mapping

from lessons.kit.screen import PROJECTOR, STEP, TOUR, Screen, Visitor
from lessons.kit.source import DATA, LINKED, TABLE


class Visit:
    def __init__(self) -> None:
        self.page: str | None = None
        self.visitor = Visitor(carry=self._carry)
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
        if address or not has_arrived:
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

    def start_afresh(self, page: str) -> None:
        """The next arrival there takes its address alone, as a link's does."""
        self.page = None
        self.carried_when_seen[page] = {
            name: text for name, text in self.carried.items() if name != PROJECTOR.name
        }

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
