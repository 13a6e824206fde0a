"""The one shape of all lessons: settings pick a view, and the view makes a frame for each step."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from lessons.kit.fields import Fields
from lessons.kit.screen import Screen
from render.frame import Frame

S = TypeVar("S", bound=Hashable)


@dataclass(frozen=True)
class View(Generic[S]):
    """
    frame: of settings, a step from 0, and the screen, which has the selection. It is called for steps that
        are never shown and its result is cached, so only the actions that it returns may change the screen.
    noun: what the slider counts.
    selection: fields that belong to one step, and that a move clears.
    is_slow: a later step has slow work of its own, which the step on screen must not wait for.
    """

    frame: Callable[[S, int, Screen], Frame]
    steps: Callable[[S], int] = lambda _: 1
    noun: str = "Step"
    selection: Fields = ()
    is_slow: bool = False

    def on(self, settings: S, first: int = 0) -> "Run":
        """`first` is the step of a link that names none; the last is −1."""
        return Run(self, settings, first)


@dataclass(frozen=True)
class Run:
    view: View[Any]
    settings: Hashable
    first: int


@dataclass(frozen=True)
class Lesson:
    """
    fields: every URL parameter of its own.
    prepare: fills the screen's form and picks the view. Slow work is the view's, so the form shows first.
    style: a style sheet for its own markup, or several.
    opening: the parameters that an address with none at all is given.
    """

    fields: Fields
    prepare: Callable[[Screen], Run]
    style: Path | tuple[Path, ...] = ()
    opening: Mapping[str, str] = field(default_factory=dict)
