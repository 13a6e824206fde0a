"""A screen's run: its steps, and their frames as the player gets them. A failure becomes a frame too."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from time import perf_counter

from core.errors import InputError
from lessons.kit.cache import remembered
from lessons.kit.challenge import Attempt, attempting
from lessons.kit.fields import Coded
from lessons.kit.lesson import Lesson, Run, View
from lessons.kit.screen import LAST, PROJECTOR, REVEAL, STEP, STOP, TOUR, Form, Screen
from lessons.kit.source import table_on
from lessons.kit.touring import Stop, playing
from render.frame import Frame, column
from render.markup import tag
from render.parts import Packed, digest

UNEXPECTED = "Splitwood could not show this screen. That is our fault, not yours: your settings are kept."

_NOT_IN_FRAMES = (STEP.name, PROJECTOR.name, TOUR.name, STOP.name)


class Frames:
    def __init__(self, name: str, lesson: Lesson, screen: Screen) -> None:
        self.name, self.lesson, self.screen = name, lesson, screen
        self.stop: Stop | None = None  # of the walkthrough that is playing
        self.challenge: Attempt | None = None
        self.failure: str | None = None
        self._run: Run | None = None
        self._counted: tuple[Run | None, int] = (None, 0)  # a run, and its steps

    def prepare(self) -> None:
        """Read the settings, and fill the screen's form. A host calls it after it has changed the screen."""
        self.screen.form, self.screen.on_trees, self.failure = Form(), None, None
        try:
            self.stop = playing(self.screen)
            self._run = self.lesson.prepare(self.screen)
            self.challenge = attempting(self.name, self.lesson, self.screen)
        except Exception as error:
            self._fail(error)
        self.screen.selection = self.run.view.selection

    def refuse(self, reason: str) -> None:
        """Show this in place of the frames, until the next `prepare`."""
        self.failure, self._run = reason, _FAILED.on(reason)

    def release(self) -> None:
        """Hold on to no table. The next `prepare` reads the settings again."""
        self._run, self._counted, self.stop, self.screen.form = None, (None, 0), None, Form()

    @property
    def run(self) -> Run:
        if self._run is None:
            self.prepare()
        assert self._run is not None
        return self._run

    @property
    def steps(self) -> int:
        run, (counted, steps) = self.run, self._counted
        if counted is not run:
            try:
                steps = run.view.steps(run.settings)
            except Exception as error:
                self._fail(error)
                return 1
            self._counted = run, steps
        return steps

    @property
    def step(self) -> int:
        field = _step_field(self.steps, self.run.first)
        return 0 if self.failure else self.screen[field]

    @property
    def run_name(self) -> str:
        """It changes whenever the steps' frames may have."""
        shown, attempt = table_on(self.screen), self.screen.visitor.attempt
        table = shown.table if shown else None
        return digest(
            repr((self.name, _decisive(self._plain_params), table and table.token, self.failure, attempt))
        )

    @property
    def _plain_params(self) -> dict[str, str]:
        return self.screen.without(() if self.failure else (STEP, *self.run.view.selection)).params

    def frame(self) -> Frame:
        """The one on screen."""
        step = self.step
        return self.run.view.frame(self.run.settings, step, self.screen)

    def _fail(self, error: Exception) -> None:
        self.refuse(failure_message(error))

    def _checked_frame(self) -> Frame:
        """Making the frame reads the parameters that only frames use, and so drops the impossible ones."""
        try:
            frame = self.frame()
        except Exception as error:
            frame = _failure_frame(failure_message(error))
        if not self.failure and STEP.name in self.screen.params:
            field = _step_field(self.steps, self.run.first)
            self.screen.params[STEP.name] = field.text(step := self.screen[field])
            if step == field.default:
                del self.screen.params[STEP.name]
        return frame

    def _window(
        self, steps: list[int], seconds: float, size: int, first: Frame | None = None
    ) -> dict[int, Packed]:
        frames: dict[int, Packed] = {}
        parts: dict[str, str] = {}
        for step in steps:
            if 0 <= step < self.steps:
                frames[step] = self._plain(step, None if frames else first)
                if len(frames) == 1:
                    began = perf_counter()
                parts |= frames[step].parts
                if perf_counter() - began > seconds or sum(map(len, parts.values())) > size:
                    break
        return frames

    def _plain(self, step: int, made: Frame | None = None) -> Packed:
        """A step's frame with nothing selected."""
        screen, run = self.screen.without(self.run.view.selection), self.run
        return self._packed(screen, step, lambda: made or run.view.frame(run.settings, step, screen))

    def _selected(self, make: Callable[[], Frame]) -> Packed | None:
        is_any = any(each.name in self.screen.params for each in self.run.view.selection)
        return self._packed(self.screen, self.step, make) if is_any else None

    def _packed(self, screen: Screen, step: int, make: Callable[[], Frame]) -> Packed:
        reveals = screen[REVEAL]
        try:
            key = (self.name, _decisive(screen.params), step)
            return _remembered_frame(self.run.settings, key, pack=lambda: make().pack(reveals))
        except Exception as error:
            return _failure_frame(failure_message(error)).pack()


def failure_message(error: Exception) -> str:
    if isinstance(error, InputError):
        return error.naming("label")
    logging.getLogger(__name__).error("Unexpected failure", exc_info=error)
    return UNEXPECTED


def _failure_frame(message: str) -> Frame:
    return Frame("", column(tag("p", message, kind="sw-failure", role="alert")))


_FAILED: View[str] = View(lambda message, step, screen: _failure_frame(message))


def _step_field(steps: int, first: int) -> Coded[int]:
    """The step as an index from 0. A link counts from 1."""

    def read(text: str) -> int:
        return steps - 1 if text == LAST else range(1, steps + 1).index(int(text))

    def write(step: int) -> str:
        return LAST if 0 < step == steps - 1 else str(step + 1)

    return replace(STEP, default=first % steps, read=read, write=write)


def _decisive(params: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted(pair for pair in params.items() if pair[0] not in _NOT_IN_FRAMES))


@remembered
def _remembered_frame(settings: object, key: object, *, pack: Callable[[], Packed]) -> Packed:
    return pack()
