"""A screen is a function of its settings, and the settings are the parameters of its URL."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from dataclasses import field as attribute
from typing import Any, TypeVar

from core.errors import InputError
from lessons.kit.fields import Coded, Field, Fields, Flag, OneOf, Role, Whole
from lessons.kit.own_table import OwnTable

T = TypeVar("T")

STEP = Coded("step", "Step", 0, Role.POSITION, read=int, write=str)
LAST = "last"  # as a step, it survives a change of settings
PROJECTOR = Flag("projector", "Projector mode", False, Role.VIEW, "Large type and no sidebar.", carried=True)
REVEAL = Flag(
    "reveal",
    "Ask first",
    False,
    Role.VIEW,
    "Each step shows its question, its answer, then its sums.",
    carried=True,
)
CONTROLS = OneOf(
    "controls", "Settings in the link", "open", Role.VIEW,
    options={"open": "Open", "locked": "Locked", "hidden": "Hidden"}, style="buttons",
)  # fmt: skip
TOUR = Coded("tour", "Tour", "", Role.VIEW, read=str, write=str)
STOP = Whole("stop", "Stop", 1, Role.VIEW, low=1, high=1)
EVERYWHERE: Fields = (STEP, PROJECTOR, REVEAL, CONTROLS, TOUR, STOP)

_CLEARS = {Role.DATA: (Role.WORK, Role.POSITION), Role.SETTING: (Role.POSITION,)}


@dataclass(frozen=True)
class Control:
    """A setting for the host to draw. `take` gets its new value as the URL would have it."""

    field: Field[Any]
    value: Any
    take: Callable[[str], None] = attribute(compare=False)
    is_labelled: bool = True
    is_locked: bool = False


@dataclass(frozen=True)
class Note:
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Onward:
    """A link to another lesson."""

    page: str
    label: str
    params: Mapping[str, str]


@dataclass
class Form:
    """What goes beside the stage: everyday lines, then rarer ones under a title, then links."""

    lines: list[list[Control | Note]] = attribute(default_factory=list)
    more_title: str = ""
    more: list[list[Control | Note]] = attribute(default_factory=list)
    links: list[Onward] = attribute(default_factory=list)


@dataclass
class Visitor:
    """What a visitor takes from lesson to lesson. `carry` hears of each carried field that they set."""

    table: OwnTable | None = None
    carry: Callable[[str, str], None] = lambda name, text: None
    memory: dict[str, Any] = attribute(default_factory=dict)
    lent: Mapping[str, OwnTable] = attribute(default_factory=dict)  # their walkthrough's tables, by `lent_as`
    attempt: int = 0  # rises when a job is cancelled or started again, which outdates the frames at hand


class Screen:
    """One page's settings. `screen[FIELD]` reads one, and `screen.control(FIELD)` also puts it on the form.

    A field may be narrowed where it is used, as in `replace(CRITERION, options=..., default=...)`.
    """

    def __init__(self, fields: Fields, params: Mapping[str, str], visitor: Visitor | None = None) -> None:
        self.fields = {each.name: each for each in (*fields, *EVERYWHERE)}
        self.visitor = visitor or Visitor()
        self.params: dict[str, str] = {}
        self.notices: list[str] = []  # shown above the stage until the next change
        self.selection: Fields = ()  # what a move to another step clears
        self.form = Form()
        self._is_more = self._is_joined = False
        self.open(params)

    def open(self, params: Mapping[str, str]) -> None:
        """Take a link's parameters in place of these."""
        self.params = {name: text for name, text in params.items() if name in self.fields}
        self.unchecked = set(self.params)
        self.notices = []

    def without(self, dropped: Fields) -> "Screen":
        """A copy to make other steps' frames from."""
        other, names = copy(self), {each.name for each in dropped}
        other.params = {name: text for name, text in self.params.items() if name not in names}
        other.notices, other.unchecked, other.form = [], set(), Form()
        return other

    def __getitem__(self, wanted: Field[T]) -> T:
        text = self.params.get(wanted.name)
        came_in_link = wanted.name in self.unchecked
        self.unchecked.discard(wanted.name)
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
            self.visitor.carry(wanted.name, text)
        return value

    def __setitem__(self, changed: Field[T], value: T) -> None:
        """Change a setting, from an action or a control."""
        self.clear_after(changed)
        text = changed.text(value)
        if text == changed.text(changed.default):
            self.params.pop(changed.name, None)
        else:
            self.params[changed.name] = text
        if changed.carried:
            self.visitor.carry(changed.name, text)
        self.notices.clear()

    def clear_after(self, changed: Field[Any]) -> None:
        """Clear what a change to this field makes moot."""
        for other in self.fields.values():
            is_moot = other.role in _CLEARS.get(changed.role, ()) or (
                other.per_table and changed.name == "data"
            )
            if is_moot and self.params.get(other.name) != LAST:
                self.params.pop(other.name, None)

    def clear(self, *cleared: Field[Any]) -> None:
        for each in cleared:
            self.params.pop(each.name, None)
        self.notices.clear()

    def go(self, step: int) -> None:
        """From an action, move to a step, counted from 0. The last is also −1."""
        self.clear(*self.selection)
        self.params[STEP.name] = LAST if step == -1 else str(step + 1)

    def setter(self, changed: Field[T], then: Callable[[], object] | None = None) -> Callable[[str], None]:
        """An action that sets a field from text, or says why it cannot. `then` runs after a change."""

        def take(text: str) -> None:
            try:
                self[changed] = changed.parse(text)
            except (ValueError, OverflowError, InputError) as error:
                self.notices[:] = [f"{changed.label}: {error}"]
            else:
                if then:
                    then()

        return take

    def control(self, shown: Field[T], then: Callable[[], object] | None = None, labelled: bool = True) -> T:
        """Put the field on the form, and give its value."""
        value, is_setting = self[shown], shown.role in (Role.DATA, Role.SETTING)
        if not (is_setting and self[CONTROLS] == "hidden"):
            is_locked = is_setting and self[CONTROLS] == "locked"
            self._add(Control(shown, value, self.setter(shown, then), labelled, is_locked))
        return value

    def note(self, *lines: str) -> None:
        """Fine print on the form, about the setting above it."""
        if self[CONTROLS] != "hidden":
            self._add(Note(lines))

    def link(self, page: str, label: str, params: Mapping[str, str]) -> None:
        self.form.links.append(Onward(page, label, params))

    @contextmanager
    def more_settings(self, title: str = "More settings") -> Iterator[None]:
        """For the settings that few visitors need."""
        self.form.more_title, self._is_more = title, True
        try:
            yield
        finally:
            self._is_more = False

    @contextmanager
    def side_by_side(self) -> Iterator[None]:
        """For two small controls that share a line."""
        self._lines.append([])
        self._is_joined = True
        try:
            yield
        finally:
            self._is_joined = False

    @property
    def _lines(self) -> list[list[Control | Note]]:
        return self.form.more if self._is_more else self.form.lines

    def _add(self, item: Control | Note) -> None:
        if not self._is_joined:
            self._lines.append([])
        self._lines[-1].append(item)
