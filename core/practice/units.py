"""The course. Each unit is a file in `datasets/course/units`. A link is a page and its URL parameters."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from core.data.catalog import FOLDER


@dataclass(frozen=True, eq=False)
class Challenge:
    """
    link: where it starts. That lesson's `challenges.py` has a judge under the unit's name.
    free: the URL parameters that the learner may change.
    hints: from a nudge to the answer.
    moral: said once it is met.
    """

    title: str
    task: str
    link: str
    free: list[str]
    hints: list[str]
    moral: str


@dataclass(frozen=True, eq=False)
class Choice:
    """`why` it is right or wrong, as the screen at `link` shows."""

    text: str
    why: str
    link: str
    right: bool = False


@dataclass(frozen=True, eq=False)
class CheckQuestion:
    """Learners' progress holds its `name`, so that must not change."""

    name: str
    text: str
    choices: tuple[Choice, ...]

    @property
    def right(self) -> int:
        return next(place for place, choice in enumerate(self.choices) if choice.right)


@dataclass(frozen=True, eq=False)
class Unit:
    """
    lead: what the unit before left unsolved.
    practice: names of topics.
    further_tours, further: optional tours by name, and optional screens as links by title.
    """

    name: str
    title: str
    lead: str
    minutes: int
    aims: list[str]
    tour: str
    challenge: Challenge
    questions: tuple[CheckQuestion, ...]
    practice: list[str]
    recap: list[str]
    further_tours: list[str]
    further: dict[str, str]


@cache
def units() -> dict[str, Unit]:
    """By name. A file's leading number only puts them in order."""
    files = {file.stem.partition("-")[2]: file for file in sorted((FOLDER / "course/units").glob("*.toml"))}
    return {
        name: _unit(name, tomllib.loads(file.read_text(encoding="utf-8"))) for name, file in files.items()
    }


def _unit(name: str, plain: dict[str, Any]) -> Unit:
    questions = tuple(
        CheckQuestion(each["name"], each["text"], tuple(Choice(**choice) for choice in each["choices"]))
        for each in plain["questions"]
    )
    plain |= {"challenge": Challenge(**plain["challenge"]), "questions": questions}
    return Unit(name, **plain)


def number_of(unit: Unit) -> int:
    return list(units()).index(unit.name) + 1


def unit_after(unit: Unit) -> Unit | None:
    return next(iter(list(units().values())[number_of(unit) :]), None)


def unit_with_tour(tour: str) -> Unit | None:
    return next((unit for unit in units().values() if tour in (unit.tour, *unit.further_tours)), None)


def unit_with_topic(topic: str) -> Unit | None:
    return next((unit for unit in units().values() if topic in unit.practice), None)
