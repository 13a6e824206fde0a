"""A page's settings. One field gives a URL parameter its name, default, validation and widget."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, Literal, TypeVar

import streamlit as st

from ui.text import plain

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
    """`carried` fields follow the visitor to other pages that have a field of the same name."""

    name: str
    label: str
    default: T
    role: Role = Role.SETTING
    help: str | None = None
    carried: bool = False

    def parse(self, text: str) -> T:
        """Raises ValueError for a value that the field does not allow."""
        raise NotImplementedError

    def text(self, value: T) -> str:
        return str(value)

    def widget(self, **options: Any) -> None:
        raise NotImplementedError

    def to_widget(self, value: T) -> Any:
        return value

    def from_widget(self, value: Any) -> T:
        result: T = value
        return result


@dataclass(frozen=True, kw_only=True)
class Choice(Field[str]):
    """One of `options`, which maps what the URL says to what the widget shows."""

    options: Mapping[str, str]
    style: Literal["select", "buttons", "radio", "slider"] = "select"

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text

    def widget(self, **options: Any) -> None:
        titles = self.options
        if self.style == "select" or (self.style == "slider" and len(titles) == 1):
            st.selectbox(plain(self.label), list(titles), format_func=titles.__getitem__, **options)
        elif self.style == "slider":
            st.select_slider(plain(self.label), list(titles), format_func=titles.__getitem__, **options)
        elif self.style == "radio":
            st.radio(plain(self.label), list(titles), format_func=lambda key: plain(titles[key]), **options)
        else:
            st.segmented_control(
                plain(self.label),
                list(titles),
                format_func=lambda key: plain(titles[key]),
                required=True,
                size="small",
                **options,
            )


@dataclass(frozen=True, kw_only=True)
class Several(Field[tuple[str, ...]]):
    """Some of `options`, whose keys have no commas."""

    options: Mapping[str, str]
    style: Literal["select", "buttons"] = "select"

    def parse(self, text: str) -> tuple[str, ...]:
        keys = tuple(dict.fromkeys(filter(None, text.split(","))))
        if not set(keys) <= set(self.options):
            raise ValueError(text)
        return keys

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def widget(self, **options: Any) -> None:
        titles = self.options
        if self.style == "select":
            st.multiselect(plain(self.label), list(titles), format_func=titles.__getitem__, **options)
        else:
            st.pills(
                plain(self.label),
                list(titles),
                selection_mode="multi",
                format_func=lambda key: plain(titles[key]),
                **options,
            )

    def to_widget(self, value: tuple[str, ...]) -> list[str]:
        return list(value)

    def from_widget(self, value: list[str]) -> tuple[str, ...]:
        return tuple(value)


@dataclass(frozen=True, kw_only=True)
class Whole(Field[int]):
    low: int
    high: int
    step: int = 1
    style: Literal["slider", "box"] = "slider"

    def parse(self, text: str) -> int:
        if not self.low <= int(text) <= self.high:
            raise ValueError(text)
        return int(text)

    def widget(self, **options: Any) -> None:
        draw: Callable[..., Any] = (
            st.slider if self.style == "slider" and self.low < self.high else st.number_input
        )
        draw(plain(self.label), self.low, self.high, step=self.step, **options)


@dataclass(frozen=True, kw_only=True)
class Limit(Field[int | None]):
    """A whole number, or "none" for no limit."""

    low: int
    high: int

    def parse(self, text: str) -> int | None:
        if text == "none":
            return None
        if not self.low <= int(text) <= self.high:
            raise ValueError(text)
        return int(text)

    def text(self, value: int | None) -> str:
        return "none" if value is None else str(value)

    def widget(self, **options: Any) -> None:
        st.number_input(plain(self.label), self.low, self.high, None, placeholder="No limit", **options)


@dataclass(frozen=True, kw_only=True)
class Number(Field[float]):
    low: float
    high: float
    step: float
    style: Literal["slider", "box"] = "slider"

    def parse(self, text: str) -> float:
        if not self.low <= float(text) <= self.high:
            raise ValueError(text)
        return float(text)

    def text(self, value: float) -> str:
        return f"{value:.12g}"

    def widget(self, **options: Any) -> None:
        draw: Callable[..., Any] = st.slider if self.style == "slider" else st.number_input
        draw(
            plain(self.label),
            float(self.low),
            float(self.high),
            step=float(self.step),
            format="%g",
            **options,
        )

    def to_widget(self, value: float) -> float:
        return float(value)


@dataclass(frozen=True)
class Flag(Field[bool]):
    def parse(self, text: str) -> bool:
        return ["0", "1"].index(text) == 1

    def text(self, value: bool) -> str:
        return str(int(value))

    def widget(self, **options: Any) -> None:
        st.toggle(plain(self.label), **options)


@dataclass(frozen=True, kw_only=True)
class Coded(Field[T]):
    """Anything else, with its own way to and from text. Its widget is a text box."""

    read: Callable[[str], T]
    write: Callable[[T], str]

    def parse(self, text: str) -> T:
        return self.read(text)

    def text(self, value: T) -> str:
        return self.write(value)

    def widget(self, **options: Any) -> None:
        st.text_input(plain(self.label), **options)

    def to_widget(self, value: T) -> str:
        return self.write(value)

    def from_widget(self, value: str) -> T:
        return self.read(value)


def finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def as_typed(names: Sequence[str]) -> dict[str, str]:
    """Options that are shown as the URL has them."""
    return {name: name for name in names}


Fields = Sequence[Field[Any]]
