"""A lesson's settings. One field gives a URL parameter its name, default and validation."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import Enum, auto
from typing import Any, Generic, Literal, TypeVar

from core.errors import InputError
from core.settings import Setting
from core.values import Integers, Limits, Names, Reals, Structured, Switch, Values

T = TypeVar("T")


class Role(Enum):
    """What a field is about, which decides what a change to it resets."""

    DATA = auto()  # which rows: a change clears WORK and POSITION
    SETTING = auto()  # how to compute: a change clears POSITION
    WORK = auto()  # what the learner made by hand
    POSITION = auto()  # the step, or the node or row in view
    VIEW = auto()  # how to show it


@dataclass(frozen=True)
class Field(Generic[T]):
    """
    carried: it follows the visitor to other pages that have a field of the same name.
    per_table: it names rows or columns, so other data clears it.
    keyword: the estimators' name for it, if they have it.
    """

    name: str
    label: str
    default: T
    role: Role = Role.SETTING
    help: str | None = None
    carried: bool = False
    per_table: bool = False
    keyword: str | None = None

    def parse(self, text: str) -> T:
        """Raises ValueError for a value that the field does not allow. Its words may reach the visitor."""
        raise NotImplementedError

    def text(self, value: T) -> str:
        return str(value)


@dataclass(frozen=True, kw_only=True)
class OneOf(Field[str]):
    """`options` maps what the URL says to what a control shows."""

    options: Mapping[str, str]
    style: Literal["select", "buttons", "radio", "slider"] = "select"

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise ValueError("pick one of the options.")
        return text


@dataclass(frozen=True, kw_only=True)
class Several(Field[tuple[str, ...]]):
    """Some of `options`, whose keys have no commas."""

    options: Mapping[str, str]
    style: Literal["select", "buttons"] = "select"

    def parse(self, text: str) -> tuple[str, ...]:
        keys = tuple(dict.fromkeys(filter(None, text.split(","))))
        if not set(keys) <= set(self.options):
            raise ValueError("pick among the options.")
        return keys

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True, kw_only=True)
class Whole(Field[int]):
    low: int
    high: int
    step: int = 1
    style: Literal["slider", "box"] = "slider"
    is_percent: bool = False

    def parse(self, text: str) -> int:
        return int(_read(Integers(self.low, self.high), text))


@dataclass(frozen=True, kw_only=True)
class Limit(Field[int | None]):
    """A whole number, or "none" for no limit."""

    low: int
    high: int

    def parse(self, text: str) -> int | None:
        limit: int | None = _read(Limits(self.low, self.high), text)
        return limit

    def text(self, value: int | None) -> str:
        return "none" if value is None else str(value)


@dataclass(frozen=True, kw_only=True)
class Number(Field[float]):
    low: float
    high: float
    step: float
    style: Literal["slider", "box"] = "slider"
    above_low: bool = False

    def parse(self, text: str) -> float:
        return float(_read(Reals(self.low, self.high, above_low=self.above_low), text))

    def text(self, value: float) -> str:
        return f"{value:.12g}"


@dataclass(frozen=True)
class Flag(Field[bool]):
    def parse(self, text: str) -> bool:
        return ["0", "1"].index(text) == 1

    def text(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True, kw_only=True)
class Coded(Field[T]):
    """Anything else, with its own way to and from text. Its control is a text box of so many `lines`."""

    read: Callable[[str], T] = field(compare=False)
    write: Callable[[T], str] = field(compare=False)
    lines: int = 1

    def parse(self, text: str) -> T:
        return self.read(text)

    def text(self, value: T) -> str:
        return self.write(value)


def _read(values: Values, text: str) -> Any:
    try:
        return values.read(text)
    except InputError:
        raise
    except ValueError:
        raise ValueError(f"type {values.words}.") from None


def field_of(setting: Setting, **own: Any) -> Any:
    """The field of a setting in `core`. `own` is what a lesson adds or narrows: a role, a style, a range."""
    values = setting.values
    kind: Callable[..., Field[Any]] = Coded
    parts: dict[str, Any]
    match values:
        case Names():
            kind, parts = OneOf, {"options": values.titles}
        case Limits():
            kind, parts = Limit, {"low": values.low, "high": values.high}
        case Integers():
            kind, parts = Whole, {"low": values.low, "high": values.high, "style": "box"}
        case Reals() if own.get("default", setting.default) is not None:
            kind, parts = Number, asdict(values) | {"style": "box"}
        case Switch():
            kind, parts = Flag, {}
        case _:  # a text box, which is empty for the default
            parts = {
                "read": lambda text: _read(values, text) if text.strip() else setting.default,
                "write": lambda value: "" if value == setting.default else values.text(value),
                "lines": 3 if isinstance(values, Structured) and values.has_lines else 1,
            }
    named = {"name": setting.link, "label": setting.label, "help": setting.help, "keyword": setting.keyword}
    return kind(**named | {"default": setting.default} | parts | own)


def finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def as_typed(names: Sequence[str]) -> dict[str, str]:
    """Options that are shown as the URL has them."""
    return {name: name for name in names}


Fields = Sequence[Field[Any]]
