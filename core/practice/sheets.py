"""Homework: one sheet of problems, or a different sheet for each student of a class."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import limits
from core.errors import InputError
from core.practice.problem import Problem
from core.practice.topics import problems

USUAL_COUNT = 4


@dataclass(frozen=True, eq=False)
class Worksheet:
    topic: str
    seed: int
    problems: tuple[Problem, ...]
    student: str = ""

    @property
    def code(self) -> str:
        """Pairs a sheet with its key. The seed would do that too, but would give the answers away."""
        # Codes are on paper already, so the text that is hashed must never change.
        tables = [f"Table(header={p.table.header!r}, rows={p.table.rows!r})" for p in self.problems]
        return hashlib.sha256(f"[{', '.join(tables)}]".encode()).hexdigest()[:6].upper()


Sheet = Worksheet  # its name in release 0.1


def make_sheet(topic: str, seed: int, count: int, student: str = "") -> Worksheet:
    return Worksheet(topic, seed, tuple(problems(topic, seed, count)), student)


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


def class_set(topic: str, seed: int, count: int, students: Sequence[str]) -> list[Worksheet]:
    """No two sheets are the same, and a student who joins at the end changes nobody else's."""
    rng = np.random.default_rng(seed)
    sheets: dict[str, Worksheet] = {}
    while len(sheets) < len(students):
        sheet = make_sheet(topic, int(rng.integers(limits.SEED)), count, students[len(sheets)])
        sheets.setdefault(sheet.code, sheet)
    return list(sheets.values())
