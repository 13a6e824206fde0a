"""Homework: one sheet of problems, or a different sheet for each student of a class."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core import limits
from core.data.dataset import Dataset
from core.errors import InputError
from core.notation import count as count_of
from core.practice.checks import check_problem, checks
from core.practice.from_table import FROM_TABLE
from core.practice.problem import Decision, Problem
from core.practice.topics import TOPICS, problems

USUAL_COUNT, USUAL_VARIANTS = 4, 20
_MOST_REPEATS = 200  # sheets in a row that another student has already


@dataclass(frozen=True, eq=False)
class Worksheet:
    """
    by_topic: each has `count` of the problems, and a check one.
    table_name: of the table that the problems were drawn from, if any.
    """

    by_topic: Mapping[str, Sequence[Problem]]
    seed: int
    student: str = ""
    table_name: str = ""

    @property
    def topic(self) -> str:
        return ",".join(self.by_topic)

    @property
    def count(self) -> int:
        return max(map(len, self.by_topic.values()))

    @property
    def problems(self) -> list[Problem]:
        return [problem for group in self.by_topic.values() for problem in group]

    @property
    def title(self) -> str:
        return sheet_topics().get(self.topic, "Trees and ensembles")

    @property
    def code(self) -> str:
        """Pairs a sheet with its key. The seed would do that too, but would give the answers away."""
        # Codes are on paper already, so the text that is hashed must never change.
        tables = [f"Table(header={p.table.header!r}, rows={p.table.rows!r})" for p in self.problems]
        tables += [
            repr(part.options)
            for p in self.problems
            for part in p.parts
            if p.is_check and isinstance(part, Decision)
        ]
        return hashlib.sha256(f"[{', '.join(tables)}]".encode()).hexdigest()[:6].upper()


def sheet_topics() -> dict[str, str]:
    """The title of all that a sheet can hold: problems to work, and the units' checks."""
    titles = {name: topic.title for name, topic in TOPICS.items()}
    return titles | {name: f"Check: {unit.title}" for name, unit in checks().items()}


def make_sheet(
    topic: str, seed: int, count: int, student: str = "", data: Dataset | None = None
) -> Worksheet:
    """`count` problems of each topic between commas: those that it has on a sheet of its own."""
    topics = list(dict.fromkeys(topic.split(",")))
    if len(topics) * count > limits.CLASS_PROBLEMS:
        most = limits.CLASS_PROBLEMS // len(topics)
        raise InputError(f"With {len(topics)} topics, there can be at most {most} of each, not {count}.")
    drawn = {
        each: [check_problem(each, seed)] if each in checks() else problems(each, seed, count, data)
        for each in topics
    }
    name = data.name if data and FROM_TABLE.keys() & topics else ""
    return Worksheet(drawn, seed, student, name)


def class_list(names: str, size: int, count: int) -> list[str]:
    """The students on the lines of `names`, or else `size` unnamed ones. Each gets `count` problems."""
    students = [line.strip() for line in names.splitlines() if line.strip()] or [""] * size
    most = min(limits.STUDENTS, limits.CLASS_PROBLEMS // count)
    if len(students) > most:
        raise InputError(
            f"With {count} on each sheet, a class has at most {most} students, not {len(students):,}."
        )
    for number, student in enumerate(students, start=1):
        if len(student) > limits.STUDENT_NAME:
            raise InputError(
                f"Name {number} has over {limits.STUDENT_NAME} characters. Put one name on each line."
            )
    return students


def class_set(
    topic: str, seed: int, count: int, students: Sequence[str], data: Dataset | None = None
) -> list[Worksheet]:
    """No two sheets are the same, and a student who joins at the end changes nobody else's."""
    rng = np.random.default_rng(seed)
    sheets: dict[str, Worksheet] = {}
    repeats = 0
    while len(sheets) < len(students):
        sheet = make_sheet(topic, int(rng.integers(limits.SEED)), count, students[len(sheets)], data)
        repeats = 0 if sheets.setdefault(sheet.code, sheet) is sheet else repeats + 1
        if repeats > _MOST_REPEATS:
            raise InputError(
                f"The problems give only {count_of(len(sheets), 'different sheet')}. Put more on each."
            )
    return list(sheets.values())
