"""A problem: what is given, and the parts to answer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from core.data.dataset import Column, Dataset
from core.ensembles.profiles import Profile
from core.ensembles.samples import Samples
from core.notation import Math, Worked
from core.practice.slips import Slip
from core.trees.tree import Tree

CLASSES = "ABC"
TARGET = Column("class", ("A", "B"))


@dataclass(frozen=True, eq=False)
class Derivation:
    """How a learner reaches a value: a rule on earlier parts, and on numbers that they may round first."""

    inputs: tuple["Quantity | float", ...]
    rule: Callable[..., float]


@dataclass(frozen=True, eq=False)
class Quantity:
    """A number to work out. `slips` has the value that each usual mistake would give in its place.

    Without a derivation there is nothing to round, and the answer must be exact.
    """

    working: Worked
    hint: str
    slips: tuple[tuple[Slip, float], ...] = ()
    derivation: Derivation | None = None

    @property
    def label(self) -> Math:
        return self.working.symbol

    @property
    def answer(self) -> float:
        return self.working.value


@dataclass(frozen=True, eq=False)
class Decision:
    """A choice to make from the numbers. Many slips still lead to the right one.

    slips: what is said against a wrong option, and that option.
    """

    label: Math
    options: tuple[str, ...]
    answer: str
    reason: str
    hint: str
    slips: tuple[tuple[str, str], ...] = ()

    @property
    def feedback(self) -> dict[str, str]:
        """By wrong option."""
        return {option: slip for slip, option in reversed(self.slips)}


Part = Quantity | Decision


@dataclass(frozen=True, eq=False)
class Question:
    text: str
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class PrintedTable:
    """The first cell of each row names it.

    links: by row and column, counted from 0, the links of the numbers in the working that read that cell.
    """

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    links: Callable[[int, int], str] = field(default=lambda row, column: "", compare=False, repr=False)


def rows_table(data: Dataset, links: Callable[[int, int], str]) -> PrintedTable:
    columns = (*data.features, data.target)
    cells = zip(data.row_numbers, np.column_stack([data.X, data.y]), strict=True)
    rows = tuple((str(number), *map(Column.text, columns, row)) for number, row in cells)
    return PrintedTable(("row", *(column.name for column in columns)), rows, links)


def rows_in_line(y: np.ndarray, target: Column = TARGET) -> Dataset:
    """Rows at x = 1, 2, 3 and so on."""
    return Dataset.numbered("practice", (Column("x"),), target, np.arange(1, len(y) + 1)[:, None], y)


def counted_rows(counts: np.ndarray, feature: Column, classes: Iterable[str]) -> Dataset:
    """A row for each that is counted. counts: (the feature's categories, classes)."""
    category, y = np.divmod(np.repeat(np.arange(counts.size), counts.ravel().astype(int)), counts.shape[1])
    return Dataset.numbered("practice", (feature,), Column("class", tuple(classes)), category[:, None], y)


@dataclass(frozen=True, eq=False)
class Rows:
    train: Dataset
    validation: Dataset | None = None
    samples: Samples = ()


@dataclass(frozen=True, eq=False)
class Problem:
    """The statement, the table and the tree are all that a learner needs.

    `given` is what a lesson needs to show the same numbers: rows, a profile, or lines of numbers by the
    name of the setting that takes them. A unit's check has none, and no table.
    """

    statement: str
    table: PrintedTable
    questions: tuple[Question, ...]
    given: Rows | Profile | Mapping[str, Iterable[Iterable[float]]]
    tree: Tree | None = None

    @property
    def is_check(self) -> bool:
        return not self.table.header

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(part for question in self.questions for part in question.parts)
