"""A unit's challenge, done with a lesson's own controls, under a bar with its task, hints and verdict."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any, NamedTuple

from markupsafe import Markup

from core.notation import listing
from core.practice.units import Unit, units
from lessons.kit.controls import field_markup, picking
from lessons.kit.events import Confirming
from lessons.kit.fields import Coded, Role
from lessons.kit.lesson import Lesson
from lessons.kit.progress import Progress
from lessons.kit.screen import CHALLENGE, STEP, TOUR, Address, Control, Form, Screen
from lessons.kit.standing import address_of, challenge_address
from render.frame import Handler
from render.glossary import with_definitions
from render.markup import address_text, paragraph, tag


class Verdict(NamedTuple):
    is_met: bool
    words: str


# Of the settings of the learner's run and of the opening's, and the screen. A lesson's `challenges.py` has
# `JUDGES`, by unit. A judge is asked only if nothing but the challenge's free parameters has changed.
Judge = Callable[[Any, Any, Screen], Verdict]


@dataclass
class _Notes:
    """What lasts for a visit. A verdict holds only for the parameters that it was given on."""

    hints: int = 0
    verdict: Verdict | None = None
    judged: object = None


@dataclass(frozen=True)
class Attempt:
    unit: Unit
    lesson: Lesson
    screen: Screen
    knobs: dict[str, Control]  # the settings that may be changed, by action

    @property
    def actions(self) -> dict[str, Handler]:
        knobs = {name: picking(each.field, each.value, each.take) for name, each in self.knobs.items()}
        return knobs | {"challenge-judge": Confirming(self._check), "challenge-hint": lambda _: self._hint()}

    @property
    def bar(self) -> Markup:
        challenge, notes = self.unit.challenge, self._notes
        back = "course", {"unit": self.unit.name}
        verdict = notes.verdict if notes.judged == self._state else None
        said = [tag("b", f"Challenge · {challenge.title}") + " " + with_definitions(challenge.task)]
        if verdict and verdict.is_met:
            said.append(tag("b", "✓ Solved.", kind="sw-right") + f" {verdict.words} {challenge.moral}")
            controls = [_button_to(back, "Continue", "sw-primary")]
        else:
            if notes.hints:
                title = f"Hint {notes.hints} of {len(challenge.hints)}."
                said.append(tag("i", title) + f" {challenge.hints[notes.hints - 1]}")
            if verdict:
                said.append(tag("b", "Not yet.", kind="sw-wrong") + f" {verdict.words}")
            controls = [
                tag("button", "Check my answer", kind="sw-button sw-primary", data_action="challenge-judge"),
                tag("button", "Hint", kind="sw-button", data_action="challenge-hint"),
                _button_to(challenge_address(self.unit), "Start again"),
                _button_to(back, "Leave"),
            ]
        knobs = (
            field_markup(each.field, each.value, name, True, each.refused)
            for name, each in self.knobs.items()
        )
        parts = (tag("div", *part) for part in (map(paragraph, said), knobs, controls))
        return tag("div", *parts, kind="sw-challenge")

    def verdict(self) -> Verdict:
        page, opening = address_of(self.unit.challenge.link)
        free, own = self.unit.challenge.free, self.screen.params
        allowed = {name: text for name, text in opening.items() if name not in free}
        allowed |= {name: own[name] for name in free if name in own}
        yours = self._settings(own)
        if yours != self._settings(allowed):
            changed = [
                field.label
                for name, field in self.screen.fields.items()
                if own.get(name) != allowed.get(name) and (field.role is not Role.VIEW or name == "view")
                if field.role is not Role.POSITION
            ]
            what = listing(changed or ["the settings"], most=3)
            return Verdict(False, f"This is another problem, as you have changed {what}. Press Start again.")
        judge: Judge = import_module(f"lessons.{page}.challenges").JUDGES[self.unit.name]
        return judge(yours, self._settings(opening), self.screen)

    def _settings(self, params: dict[str, str]) -> Hashable:
        visitor = replace(self.screen.visitor, carry=lambda name, text: None, memory={})
        return self.lesson.prepare(Screen(self.lesson.fields, params, visitor)).settings

    def _check(self) -> None:
        self._notes.verdict, self._notes.judged = (verdict := self.verdict()), self._state
        if verdict.is_met:
            self.screen.visitor.record(Progress).note("challenge", self.unit.name)

    def _hint(self) -> None:
        """After the last comes the first again."""
        self._notes.hints = self._notes.hints % len(self.unit.challenge.hints) + 1

    @property
    def _notes(self) -> _Notes:
        notes: _Notes = self.screen.visitor.memory.setdefault(f"challenge-{self.unit.name}", _Notes())
        return notes

    @property
    def _state(self) -> dict[str, str]:
        return {name: text for name, text in self.screen.params.items() if name != STEP.name}


def attempting(page: str, lesson: Lesson, screen: Screen) -> Attempt | None:
    """The challenge that the address names, if it is one of this page's.

    It takes over the filled form: its own settings go on its bar, and any other would set another problem.
    """
    if CHALLENGE.name not in screen.params or TOUR.name in screen.params:
        return None
    own = [name for name, unit in units().items() if address_of(unit.challenge.link)[0] == page]
    name = screen[replace(CHALLENGE, read=lambda text: own[own.index(text)])]
    if not name:
        return None
    unit, controls, screen.form = units()[name], screen.form.controls, Form()
    own_work = {name for name, each in controls.items() if isinstance(each.field, Coded)}  # made on the stage
    offered = (each for each in unit.challenge.free if each in controls.keys() - own_work)
    knobs = {f"challenge-{each}": controls[each] for each in offered}
    return Attempt(unit, lesson, screen, knobs)


def _button_to(address: Address, label: str, kind: str = "") -> Markup:
    """With no label in `data_opens`, it is followed whatever the frame's own links are."""
    return tag("a", label, kind=f"sw-button {kind}", href=address_text(*address), data_opens="")
