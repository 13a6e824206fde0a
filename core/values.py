"""The values that a setting may take. Text comes from a link or a flag, and objects from Python."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

NONE = "none"


class Values:
    """`read` and `check` raise a ValueError for what is not among them, and `words` says what is."""

    @property
    def words(self) -> str:
        raise NotImplementedError

    def check(self, value: object) -> Any:
        raise NotImplementedError

    def read(self, text: str) -> Any:
        return self.check(text)

    def text(self, value: Any) -> str:
        return NONE if value is None else str(value)


@dataclass(frozen=True)
class Integers(Values):
    low: int
    high: int

    @property
    def words(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def check(self, value: Any) -> Any:
        is_whole = isinstance(value, Integral) and not isinstance(value, bool)
        if not (is_whole and self.low <= value <= self.high):
            raise ValueError(value)
        return int(value)

    def read(self, text: str) -> Any:
        return self.check(int(text))


@dataclass(frozen=True)
class Limits(Integers):
    """A whole number, or none, which the field holds as `lifted`."""

    lifted: int | None = None

    @property
    def words(self) -> str:
        return f"{super().words}, or {NONE}"

    def check(self, value: object) -> Any:
        is_none = value is None or (isinstance(value, str) and value == NONE)
        return self.lifted if is_none else super().check(value)

    def read(self, text: str) -> Any:
        return self.lifted if text.lower() == NONE else super().read(text)


@dataclass(frozen=True)
class Reals(Values):
    """`step` is a control's. With `above_low`, `low` itself is not among them."""

    low: float
    high: float
    step: float = 0.01
    above_low: bool = False

    @property
    def words(self) -> str:
        form = "a number above {}, and at most {}" if self.above_low else "a number from {} to {}"
        return form.format(f"{self.low:,.12g}", f"{self.high:,.12g}")

    def check(self, value: Any) -> float:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if not (is_number and self.low <= value <= self.high) or (self.above_low and value == self.low):
            raise ValueError(value)
        return float(value)

    def read(self, text: str) -> float:
        """Below 1,000 a comma can only be a decimal mark."""
        return self.check(float(text.replace(",", ".") if self.high < 1000 else text))

    def text(self, value: float | None) -> str:
        return NONE if value is None else f"{value:.12g}"


@dataclass(frozen=True)
class Names(Values):
    """`titles` maps each name to what a control shows."""

    titles: Mapping[str, str]

    @property
    def words(self) -> str:
        return f"one of {', '.join(self.titles)}"

    def check(self, value: object) -> str:
        if not (isinstance(value, str) and value in self.titles):
            raise ValueError(value)
        return str(value)


class Switch(Values):
    words = "True or False"

    def check(self, value: object) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise ValueError(value)
        return bool(value)

    def text(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Structured(Values):
    """More than a word: `described` says what in Python. If it `has_lines`, its flag names a file."""

    described: str
    from_python: Callable[[Any], Any] = lambda value: value
    from_text: Callable[[str], Any] | None = None
    to_text: Callable[[Any], str] = str
    has_lines: bool = False

    @property
    def words(self) -> str:
        return self.described

    def check(self, value: object) -> Any:
        try:
            return self.from_python(value)
        except TypeError:
            raise ValueError(value) from None

    def read(self, text: str) -> Any:
        return self.from_text(text) if self.from_text else text

    def text(self, value: Any) -> str:
        return self.to_text(value) if value else NONE
