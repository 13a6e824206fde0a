"""Playing a walkthrough. Which one, and how far, are URL parameters like any other."""

from dataclasses import dataclass, replace

from core.practice.units import unit_with_tour
from lessons.captions import caption
from lessons.kit.progress import Progress
from lessons.kit.screen import STOP, TOUR, Address, Screen, Visitor
from lessons.walkthrough import Slide, Walkthrough, tours
from render.markup import address_text
from render.parts import Json

DRAFT = "mine"  # as the `tour` parameter: the visitor's own walkthrough


@dataclass(frozen=True)
class Stop:
    """A screen of a walkthrough, counted from 0."""

    name: str
    walkthrough: Walkthrough
    index: int = 0

    @property
    def slide(self) -> Slide:
        return self.walkthrough.slides[self.index]

    @property
    def address(self) -> Address:
        return self.slide.page, self.slide.settings | {TOUR.name: self.name, STOP.name: str(self.index + 1)}

    @property
    def is_guided(self) -> bool:
        return any(tour is self.walkthrough for tour in tours().values())

    @property
    def bar(self) -> Json:
        """For the player. A guided tour is stepped by this bar alone."""
        return {
            "caption": caption(self.walkthrough, self.index),
            "stop": self.index,
            "stops": len(self.walkthrough.slides),
            "isGuided": self.is_guided,
            "exit": address_text(*self.turned_to(-1)),
        }

    def turned_to(self, index: int) -> Address:
        """Past the last screen the walkthrough is finished, and before the first it is left."""
        if 0 <= index < len(self.walkthrough.slides):
            return replace(self, index=index).address
        if self.is_guided and (unit := unit_with_tour(self.name)):
            return "course", {"unit": unit.name}
        return "walkthrough", {}

    def turn(self, index: int, visitor: Visitor) -> Address:
        """As `turned_to`, and a guided tour that is finished is remembered."""
        if self.is_guided and index >= len(self.walkthrough.slides):
            visitor.record(Progress).note("tour", self.name)
        return self.turned_to(index)


def playable(visitor: Visitor) -> dict[str, Walkthrough]:
    own = visitor.walkthrough
    return tours() | dict(visitor.published) | ({DRAFT: own} if own and own.slides else {})


def playing(screen: Screen) -> Stop | None:
    """What the address names, if anything."""
    if TOUR.name not in screen.params:
        return None
    known = playable(screen.visitor)
    if screen.params[TOUR.name] == DRAFT and DRAFT not in known:
        screen.clear(TOUR, STOP)
        screen.notices.append("This link is to a walkthrough that this browser lacks. Open its saved file.")
    name = screen[replace(TOUR, read=lambda text: list(known)[list(known).index(text)])]
    return Stop(name, known[name], screen[replace(STOP, high=len(known[name].slides))] - 1) if name else None
