"""The weak classifiers that an exercise lists for AdaBoost. They are never refitted or flipped.

h1: x < 2.5 -> yes
h2: outlook = sunny, rain -> no, else yes
h3: x <= 5.5 -> no; x > 5.5 -> yes
h4: always yes
h5: wrong on 3, 4, 7

A name is optional, and so is `else` where there are two classes. A missing value fails a test.
"""

import operator
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from core import limits
from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset
from core.data.wording import listed, quoted
from core.ensembles.samples import count_rows, read_rows
from core.errors import InputError
from core.trees.outline import read_outline
from core.values import Structured

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NAME = re.compile(r"^\w+\s*:\s*")
_ARROW = re.compile(r"\s*(?:->|→|\bthen\b)\s*")
_ELSE = re.compile(r"(?:^|[\s,;]+)(?:else|otherwise|always)\s+")
_WRONG = re.compile(r"^wrong(?: on)?(?: rows?)?:?\s*(?:none$)?")


def _read_lines(text: str) -> tuple[str, ...]:
    lines = tuple(filter(None, map(str.strip, text.splitlines())))
    if not 1 <= len(lines) <= limits.CLASSIFIERS:
        raise InputError(f"Give 1 to {limits.CLASSIFIERS} classifiers, one on each line, not {len(lines):,}.")
    return lines


def _from_python(given: Any) -> tuple[str, ...]:
    def line(own: Any) -> str:
        return (
            own
            if isinstance(own, str)
            else f"wrong on {', '.join(str(operator.index(n)) for n in own) or 'none'}"
        )

    return _read_lines(given if isinstance(given, str) else "\n".join(map(line, given)))


CLASSIFIER_LINES = Structured(
    'a list of tests such as "x < 2.5 -> yes", or of the rows that each gets wrong',
    _from_python,
    _read_lines,
    "\n".join,
    has_lines=True,
)


@dataclass(frozen=True)
class Case:
    """A comparison with a number or, if `sign` is =, the categories that pass; and its answer."""

    feature: int
    sign: str
    values: tuple[float, ...]
    answer: int

    def holds(self, X: Floats) -> Bools:
        column = X[:, self.feature]
        return (
            np.isin(column, self.values)
            if self.sign == "="
            else np.asarray(_COMPARISONS[self.sign](column, self.values[0]))
        )


@dataclass(frozen=True, eq=False)
class GivenMember:
    name: str
    classes: int
    notes = ()

    def predict(self, X: Floats, smoothed: bool = False) -> Floats:
        """1 for its answer and 0 for the rest: (rows, classes). It counted no rows, so nothing smooths it."""
        return np.eye(self.classes)[self.answers(X)]

    def answers(self, X: Floats) -> Ints:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class GivenTest(GivenMember):
    """The first case that holds answers."""

    cases: tuple[Case, ...]
    otherwise: int

    def answers(self, X: Floats) -> Ints:
        answers = np.full(len(X), self.otherwise)
        for case in reversed(self.cases):
            answers[case.holds(X)] = case.answer
        return answers


@dataclass(frozen=True, eq=False)
class GivenMistakes(GivenMember):
    """All that is known of it is what it `said`, (rows,), of the training rows `X`."""

    X: Floats
    said: Ints

    def answers(self, X: Floats) -> Ints:
        if np.array_equal(X, self.X, equal_nan=True):
            return self.said
        known = {row.tobytes(): answer for row, answer in zip(self.X, self.said.tolist(), strict=True)}
        try:
            return np.array([known[row.tobytes()] for row in X], dtype=np.intp)
        except KeyError:
            raise InputError(
                f"{quoted(self.name)} says only which training rows it gets wrong, so it cannot answer other "
                "rows. Give it as a test, such as x < 2.5 -> yes."
            ) from None


def read_classifiers(lines: tuple[str, ...], data: Dataset) -> tuple[GivenMember, ...]:
    return tuple(_read(line, number, data) for number, line in enumerate(lines, start=1))


def _read(line: str, number: int, data: Dataset) -> GivenMember:
    is_named = _NAME.match(line) and not line.startswith(("wrong", *(f"{n}:" for n in data.feature_names)))
    text, subject = _NAME.sub("", line) if is_named else line, f"Line {number}"
    name = line if is_named else f"h{number}: {line}"
    name = name.replace("->", "→").replace("<=", "≤").replace(">=", "≥")
    tests, *otherwise = _ELSE.split(text, maxsplit=1)
    if not (otherwise or _ARROW.search(text) or re.search("[<>=≤≥]", text)):
        if len(data.classes) != 2:
            raise InputError(
                f"{subject}: among {len(data.classes)} classes, wrong rows do not tell its answers."
            )
        wrong = count_rows((read_rows(_WRONG.sub("", text), subject),), data, [subject])[0] > 0
        return GivenMistakes(name, 2, data.X, data.labels ^ wrong)
    cases = tuple(_case(part, number, data) for part in tests.split(";") if part.strip())
    if otherwise:
        return GivenTest(name, len(data.classes), cases, _place(otherwise[0], data.classes, subject))
    if len(cases) == 1 and len(data.classes) == 2:
        return GivenTest(name, 2, cases, 1 - cases[0].answer)
    is_answered = [case.holds(data.X) | np.isnan(data.X[:, case.feature]) for case in cases]
    if len(cases) == 1 or not np.any(is_answered, axis=0).all():
        raise InputError(f"{subject}: say what the other rows get, as in 'else {data.classes[0]}'.")
    return GivenTest(name, len(data.classes), cases, cases[-1].answer)


def _case(text: str, number: int, data: Dataset) -> Case:
    test, *answer = _ARROW.split(text.strip().removeprefix("if "), maxsplit=1)
    subject = f"Line {number}"
    if not answer:
        raise InputError(f"{subject}: say what the test answers, as in '{test[:40]} -> {data.classes[0]}'.")
    # It is a typed tree's line. The blank lines above it give the messages its number.
    lines = read_outline("\n" * (number - 1) + f"{test} -> ?", data.features, data.target).children
    if not lines:
        raise InputError(f"{subject}: a test must come before the arrow.")
    (line,) = lines
    categories = data.features[line.feature].categories
    if categories is None and line.sign == "=":
        raise line.fault(f"{data.features[line.feature].name} is a number, so test it with <= and >")
    if categories is None:
        values: tuple[float, ...] = (line.number_in(line.value),)
    else:
        names = [line.value] if line.value in categories else line.value.split(",")
        values = tuple(_place(name, categories, subject) for name in names)
    return Case(line.feature, line.sign, values, _place(answer[0], data.classes, subject))


def _place(typed: str, names: tuple[str, ...], subject: str) -> int:
    def plain(name: str) -> str:
        return re.sub(r"^\+(?=\d)", "", name.strip().casefold().replace("−", "-"))

    alike = [place for place, name in enumerate(names) if plain(name) == plain(typed)]
    if typed.strip() not in names and len(alike) != 1:
        raise InputError(f"{subject}: {quoted(typed.strip())} is none of {listed(names)}.")
    return names.index(typed.strip()) if typed.strip() in names else alike[0]
