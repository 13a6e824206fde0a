"""What a visitor does, in the order in which they did it."""

from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.errors import InputError

TOUCH = "touch"  # the action that marks where, among the others, a host's own widget was used


@dataclass(frozen=True)
class Action:
    """From the player. `cell` is None unless a box was typed in; boxes that share a name each have one."""

    number: int
    name: str
    value: str
    cell: str | None = None

    @property
    def is_link_of_screen(self) -> bool:
        """It has a label, and takes the screen's settings along. A menu's link has none."""
        return self.name == "open" and bool(self.value.partition("\n")[2])

    @property
    def box(self) -> str:
        return f"{self.name}/{self.cell}" if self.cell else self.name


@dataclass(frozen=True, eq=False)
class Edit:
    """From a host's own widget, such as one in the app's sidebar."""

    widget: str
    make: Callable[[], object]


@dataclass(frozen=True)
class Confirming:
    """The handler of a button that goes ahead with what the boxes hold. Refused text stops it."""

    on_press: Callable[[], object]

    def __call__(self, value: str) -> None:
        self.on_press()


def read_actions(listed: Sequence[object]) -> list[Action]:
    """Those that are well formed."""
    actions = []
    for each in listed:
        match each:
            case {"number": int(number), "name": str(name), "value": str(value), **more}:
                cell = more.get("cell")
                actions.append(Action(number, name, value, cell if isinstance(cell, str) else None))
    return actions


def sent_file(value: str) -> tuple[str, bytes]:
    """A file box's action has the file's name and, on the last line, its content in Base 64."""
    name, _, content = value.rpartition("\n")
    name = " ".join(name.encode(errors="replace").decode().split()) or "file"
    try:
        return name, b64decode(content, validate=True)
    except ValueError:
        raise InputError(f"{name} did not arrive whole. Open it again.") from None


def in_order(actions: Sequence[Action], edits: Sequence[Edit]) -> list[Action | Edit]:
    """An edit takes the place of its widget's last mark. With none, nothing was on its way before it."""
    marks = {action.value: action.number for action in actions if action.name == TOUCH}
    events: list[Action | Edit] = [*edits, *actions]
    return sorted(events, key=lambda one: marks.get(one.widget, 0) if isinstance(one, Edit) else one.number)
