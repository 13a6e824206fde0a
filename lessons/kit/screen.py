"""A screen is a function of its settings, and the settings are the parameters of its URL."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from dataclasses import field as attribute
from typing import Any, TypeVar, cast

from core.errors import InputError
from lessons.kit.draft import Draft
from lessons.kit.fields import Coded, Field, Fields, Flag, OneOf, Role, Whole
from lessons.kit.kept import Record
from lessons.kit.loading import Loading
from lessons.kit.own_table import OwnTable
from lessons.kit.records import KINDS
from lessons.walkthrough import Walkthrough

T = TypeVar("T")
R = TypeVar("R", bound=Record)
Address = tuple[str, dict[str, str]]  # a page and its parameters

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
CHALLENGE = Coded("challenge", "Challenge", "", Role.VIEW, read=str, write=str)
EVERYWHERE: Fields = (STEP, PROJECTOR, REVEAL, CONTROLS, TOUR, STOP, CHALLENGE)

_CLEARS = {Role.DATA: (Role.WORK, Role.POSITION), Role.SETTING: (Role.POSITION,)}
_SETTINGS = (Role.DATA, Role.SETTING)
_DATA, _VIEW = "data", "view"  # the names of the fields that pick the table and the view


@dataclass(frozen=True)
class Control:
    """A setting for the host to draw. `take` gets its new value as the URL would have it."""

    field: Field[Any]
    value: Any
    take: Callable[[str], None] = attribute(compare=False)
    is_labelled: bool = True
    is_locked: bool = False
    refused: str | None = None  # what its box shows in place of the value


@dataclass(frozen=True)
class Refusal:
    text: str
    reason: str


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

    @property
    def controls(self) -> dict[str, Control]:
        items = (item for line in (*self.lines, *self.more) for item in line)
        return {item.field.name: item for item in items if isinstance(item, Control)}


@dataclass
class Visitor:
    """What a visitor takes from lesson to lesson. `carry` hears of each carried field that they set."""

    table: OwnTable | None = None
    carry: Callable[[str, str], None] = lambda name, text: None
    memory: dict[str, Any] = attribute(default_factory=dict)
    attempt: int = 0  # rises when a job is cancelled or started again, which outdates the frames at hand
    # It hears the table that has gone, and whether the visitor chose the new one or their browser kept it.
    on_table: Callable[[OwnTable | None, bool], None] = lambda old, is_chosen: None
    has_file_boxes: bool = False  # whether the host draws its own, beside the frame of Your data
    has_server: bool = False  # and so rooms
    published: Mapping[str, Walkthrough] = attribute(default_factory=dict)  # a teacher's, with their site
    records: dict[str, Record] = attribute(default_factory=dict)  # what their browser keeps, by name

    def __post_init__(self) -> None:
        self.records = self.records or {kind.name: kind(self) for kind in KINDS}

    def record(self, kind: type[R]) -> R:
        return cast(R, self.records[kind.name])

    def restore(self, name: str, text: str, edition: int | None = None) -> str | None:
        """Take a stored record, or say why not. `edition` is the last that the host stored, if it lags."""
        record = self.records[name]
        try:
            record.restore(text, record.edition if edition is None else edition)
        except InputError as error:
            return f"The {name} that your browser kept cannot be opened. {error}"
        return None

    @property
    def loading(self) -> Loading:
        return self.record(Loading)

    @property
    def draft(self) -> Draft:
        return self.record(Draft)

    @property
    def walkthrough(self) -> Walkthrough:
        return self.draft.current


class Screen:
    """One page's settings. `screen[FIELD]` reads one, and `screen.control(FIELD)` also puts it on the form.

    A field may be narrowed where it is used, as in `replace(CRITERION, options=..., default=...)`.
    """

    def __init__(self, fields: Fields, params: Mapping[str, str], visitor: Visitor | None = None) -> None:
        self.fields: dict[str, Field[Any]] = {}
        for each in (*fields, *EVERYWHERE):
            if self.fields.setdefault(each.name, each) != each:
                raise ValueError(f"Two fields of one screen are called '{each.name}'.")
        self.visitor = visitor or Visitor()
        self.params: dict[str, str] = {}
        self.notices: list[str] = []  # shown above the stage until the next change
        self.selection: Fields = ()  # what a move to another step clears
        self.form = Form()
        # If its members are scikit-learn's: the parameters that make them trees. No text removes one.
        self.on_trees: Mapping[str, str] | None = None
        self._is_more = self._is_joined = False
        self.open(params)

    def open(self, params: Mapping[str, str]) -> None:
        """Take a link's parameters in place of these."""
        self.params = {name: text for name, text in params.items() if name in self.fields}
        self.unchecked = set(self.params)
        self.notices = []
        self.refused: dict[str, Refusal] = {}  # by box. The text stays there until it is mended
        # Choices that the address leaves out, since for now they are the default or do not apply.
        self._shelved: dict[str, str] = {}
        self._table = ""  # as last read

    def without(self, dropped: Fields) -> "Screen":
        """A copy to make other steps' frames from."""
        other, names = copy(self), {each.name for each in dropped}
        other.params = {name: text for name, text in self.params.items() if name not in names}
        other.notices, other.unchecked, other.form = [], set(), Form()
        other._shelved = {}
        return other

    def __getitem__(self, wanted: Field[T]) -> T:
        value = self._read(wanted)
        if wanted.name == _DATA:
            self._table = wanted.text(value)
        return value

    def _read(self, wanted: Field[T]) -> T:
        name = wanted.name
        text, came_in_link = self.params.get(name, self._shelved.get(name)), name in self.unchecked
        self.unchecked.discard(name)
        if text is None:
            return wanted.default
        try:
            value = wanted.parse(text)
        except (ValueError, OverflowError):
            if self.params.pop(name, None) is not None:
                self._put_aside(wanted, text, came_in_link)
            return wanted.default
        if name not in self.params and text != wanted.text(wanted.default):
            self.params[name] = text
        is_one_off = self.params.keys() & {TOUR.name, CHALLENGE.name, "table"}
        if came_in_link and wanted.carried and (wanted is PROJECTOR or not is_one_off):
            self.visitor.carry(name, text)
        return value

    def _put_aside(self, field: Field[Any], text: str, came_in_link: bool) -> None:
        """A value that is not possible. If another setting has made it so, it comes back when it can."""
        if came_in_link:
            self.notices.append(
                f"The link's {field.name}={text[:40]} is not possible here, so the default is used."
            )
        elif field.role in (*_SETTINGS, Role.WORK):
            self._shelved[field.name] = text
            if isinstance(field, Coded):
                self.notices.append(f"{field.label}: set aside, since that does not fit these settings.")

    def __setitem__(self, changed: Field[T], value: T) -> None:
        """Change a setting, from an action or a control."""
        self.notices.clear()
        self.clear_after(changed)
        text = changed.text(value)
        self._forget(changed.name)
        if text != changed.text(changed.default):
            self.params[changed.name] = text
        if changed.role in _SETTINGS:  # another view may have another default
            self._shelved[changed.name] = text
        if self._table and changed.name != _DATA and any(map(self._is_tables_own, self.params)):
            self._shelved.setdefault(_DATA, self._table)
        if changed.carried:
            self.visitor.carry(changed.name, text)

    def _is_tables_own(self, name: str) -> bool:
        """Whether it was made on the table in view, so that another view must stay on that table."""
        field = self.fields.get(name)
        return field is not None and (field.per_table or field.role is Role.WORK)

    def _forget(self, name: str) -> None:
        for place in (self.params, self._shelved, self.refused):
            place.pop(name, None)

    def clear_after(self, changed: Field[Any]) -> None:
        """Clear what a change to this field makes moot."""
        for other in self.fields.values():
            is_moot = other.role in _CLEARS.get(changed.role, ()) or (
                other.per_table and changed.name == _DATA
            )
            if is_moot and self.params.get(other.name) != LAST:
                if (
                    isinstance(other, Coded)
                    and other.lines > 1
                    and other.name in self.params
                    and other.name != changed.name
                ):
                    self.notices.append(
                        f"{other.label}: cleared with this change. Your browser's Back restores it."
                    )
                self._forget(other.name)

    def clear(self, *cleared: Field[Any]) -> None:
        for each in cleared:
            self._forget(each.name)

    def go(self, step: int) -> None:
        """From an action, move to a step, counted from 0. The last is also −1."""
        self.clear(*self.selection)
        self.notices.clear()
        self.params[STEP.name] = LAST if step == -1 else str(step + 1)

    def setter(self, changed: Field[T], then: Callable[[], object] | None = None) -> Callable[[str], None]:
        """An action that sets a field from text, or says why it cannot. `then` runs after a change."""

        def take(text: str) -> None:
            try:
                self[changed] = changed.parse(text)
            except (ValueError, OverflowError, InputError) as error:
                self.refuse(changed.name, text, f"{changed.label}: {error}")
            else:
                if then:
                    then()

        return take

    def refuse(self, box: str, text: str, reason: str) -> None:
        self.refused[box], self.notices[:] = Refusal(text, reason), [reason]

    def control(self, shown: Field[T], then: Callable[[], object] | None = None, labelled: bool = True) -> T:
        """Put the field on the form, and give its value."""
        value, is_setting = self[shown], shown.role in _SETTINGS
        if not (is_setting and self[CONTROLS] == "hidden"):
            is_locked = is_setting and self[CONTROLS] == "locked"
            refused = self.refused[shown.name].text if shown.name in self.refused else None
            control = Control(shown, value, self.setter(shown, then), labelled, is_locked, refused)
            if shown.name == _VIEW:  # it has one place in every lesson
                self.form.lines.insert(0, [replace(control, is_labelled=False)])
            else:
                self._add(control)
        return value

    def hide(self, *idle: Field[Any]) -> None:
        """Take off the form the settings that cannot change this view. Their values stay, for the others."""
        names = {each.name for each in idle}
        for lines in (self.form.lines, self.form.more):
            kept = (
                [one for one in line if isinstance(one, Note) or one.field.name not in names]
                for line in lines
            )
            lines[:] = filter(None, kept)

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
