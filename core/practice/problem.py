"""A problem: what is given, and the parts to answer."""

from collections.abc import Callable
from dataclasses import dataclass, field

from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.ensembles.profiles import Profile
from core.ensembles.samples import Samples
from core.notation import Math, Worked
from core.practice.slips import Slip
from core.trees.tree import Tree

CLASSES = "ABC"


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

    objections: a wrong option, and what is said against it.
    """

    label: Math
    options: tuple[str, ...]
    answer: str
    reason: str
    hint: str
    slips: tuple[tuple[Slip, str], ...] = ()
    objections: tuple[tuple[str, str], ...] = ()

    @property
    def feedback(self) -> dict[str, str]:
        """By wrong option."""
        return {option: slip.text for slip, option in reversed(self.slips)} | dict(self.objections)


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


@dataclass(frozen=True, eq=False)
class Counts:
    """Class counts: (branches, classes). A node that is not split has one row."""

    table: Floats


@dataclass(frozen=True, eq=False)
class Values:
    """The targets in a node's two children."""

    left: Floats
    right: Floats


@dataclass(frozen=True, eq=False)
class FoldCounts:
    """leaves: (subtrees,). mistakes: (folds, subtrees), on folds of so many `rows`."""

    rows: int
    leaves: Ints
    mistakes: Floats


@dataclass(frozen=True, eq=False)
class Rows:
    train: Dataset
    validation: Dataset | None = None
    samples: Samples = ()


@dataclass(frozen=True, eq=False)
class Problem:
    """The statement, the table and the tree are all that a learner needs.

    `given` is what a lesson needs to show the same numbers. A unit's check has none, and no table.
    """

    statement: str
    table: PrintedTable
    questions: tuple[Question, ...]
    given: Counts | Values | FoldCounts | Rows | Profile | None
    tree: Tree | None = None

    @property
    def is_check(self) -> bool:
        return not self.table.header

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(part for question in self.questions for part in question.parts)
