"""A fitted tree or ensemble with the rows that it is shown on, and its own answers to them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.data.dataset import Column
from core.data.splits import sample_rows
from core.ensembles.training import TrainedBoosting, TrainedEnsemble
from core.notation import count, decimal, percent
from core.trees.costs import answers
from core.trees.fitted import FittedTree
from core.trees.rules.rule_set import RuleSet


@dataclass(frozen=True, eq=False)
class FittedModel:
    """y, predicted: (rows,). The truth and the model's own answers, as class indexes or numbers."""

    title: str
    target: Column
    y: Floats
    predicted: Floats

    def answers(self) -> Floats:
        """By our arithmetic: (rows,)."""
        raise NotImplementedError

    @cached_property
    def differences(self) -> int:
        """On how many rows our arithmetic and the model disagree, by more than rounding."""
        slack = 1e-9 * np.abs(self.predicted).max() if self.target.is_numeric else 0
        return int((np.abs(self.answers() - self.predicted) > slack).sum())

    def performance(self, given: Floats, rows: Ints | slice = slice(None)) -> str:
        """ "140 of 150 rows right (93.3%)", or "a mean squared error of 2.5 on 150 rows"."""
        y = self.y[rows]
        judged = count(len(y), "row" if len(y) == len(self.y) else "sampled row")
        if self.target.is_numeric:
            return f"a mean squared error of {decimal(float(np.mean((given - y) ** 2)))} on {judged}"
        return f"{(given == y).sum():,} of {judged} right ({percent(float((given == y).mean()))})"

    def closing_sentence(self) -> str:
        rows = count(len(self.y), "row")
        agreement = f"differ from the model's own, by rounding at a tie, on {self.differences:,} of {rows}"
        if not self.differences:
            agreement = "equal the model's own on every row"
        return f"The model gets {self.performance(self.predicted)}. The answers worked out here {agreement}."


@dataclass(frozen=True, eq=False)
class SingleTree(FittedModel):
    """X: (rows, features), as the tree reads them. With a `rule_set`, that answers in the tree's place."""

    fitted: FittedTree
    X: Floats
    rule_set: RuleSet | None = None

    def answers(self) -> Floats:
        outputs = self.rule_set.predict(self.X) if self.rule_set else self.fitted.outputs(self.X)
        if self.target.is_numeric:
            return outputs[:, 0]
        return answers(outputs, self.fitted.tree.costs).astype(np.float64)


@dataclass(frozen=True, eq=False)
class FittedEnsemble(FittedModel):
    """
    X: the rows, as the `trained` members read them, and `cells` as their trees do.
    tree: of a member and a score, if it has one.
    """

    trained: TrainedEnsemble
    X: Floats
    cells: Floats
    tree: Callable[[int, int], FittedTree | None]

    def answers(self) -> Floats:
        if self.target.is_numeric:
            return self.trained.outputs(self.X)[:, 0]
        return self.trained.labels(self.X).astype(np.float64)

    def said(self, row: int) -> Floats:
        """What each member gives for one row: (members, classes or scores)."""
        trained, x = self.trained, self.X[[row]]
        if isinstance(trained, TrainedBoosting):
            return np.vstack([each.outputs(x) for each in trained.model.rounds])
        return np.vstack([*trained.model.predictions(x, trained.plan.laplace and not trained.stack)])

    @cached_property
    def sample(self) -> tuple[Ints, Floats]:
        """The rows that judge each step, and their answers after each member: (members, rows)."""
        cells_a_row = len(self.trained.model) * max(len(self.target.categories or ()), 1)
        rows = sample_rows(len(self.y), min(limits.PLOTTED_ROWS, limits.OUTPUT_CELLS // cells_a_row))
        return rows, np.array([*self.trained.staged(self.X[rows])], dtype=np.float64)

    @cached_property
    def telling_row(self) -> int:
        """The row on which the whole ensemble most improves on its first member."""
        rows, staged = self.sample
        first, last = np.abs(staged[[0, -1]] - self.y[rows])
        gains = first - last if self.target.is_numeric else np.sign(first) - np.sign(last)
        return int(rows[gains.argmax()])
