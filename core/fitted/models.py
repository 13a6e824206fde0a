"""A fitted tree or ensemble with the rows that it is shown on, and its own answers to them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.data.dataset import Column
from core.data.splits import sample_rows
from core.fitted.combinations import Combination
from core.fitted.trees import FittedTree
from core.notation import count, decimal, percent
from core.trees.costs import answers
from core.trees.rules.rule_set import RuleSet

_FEWEST_AT_ONCE = 50  # rows


@dataclass(frozen=True, eq=False)
class FittedModel:
    """y, predicted: (rows,). The truth and the model's own answers, as class indexes or numbers."""

    title: str
    target: Column
    y: Floats
    predicted: Floats
    names: Mapping[str, str] = field(default_factory=dict, kw_only=True)  # on screen, of its features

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
class FittedMember:
    """
    outputs: what it says of some of the rows, by their indexes: (rows, J).
    tree: if it has any, its tree for one of the J scores, and all of the rows as that tree reads them.
    """

    name: str
    outputs: Callable[[Ints], Floats]
    tree: Callable[[int], tuple[FittedTree, Floats]] | None = None


@dataclass(frozen=True, eq=False)
class Ensemble(FittedModel):
    """`columns` names the J things that each member gives. `weights`, (members,), are for show."""

    members: tuple[FittedMember, ...]
    combination: Combination
    columns: tuple[str, ...]
    weights: Floats | None = None

    def said(self, rows: Ints) -> Floats:
        """(members, rows, J)."""
        return np.stack([member.outputs(rows) for member in self.members])

    def together(self, said: Floats) -> Floats:
        """The answers of as many members as `said` has: (rows,)."""
        return (
            self.combination.scores(said)[:, 0] if self.target.is_numeric else self.combination.classes(said)
        )

    @property
    def _rows_at_once(self) -> int:
        return max(_FEWEST_AT_ONCE, limits.OUTPUT_CELLS // (len(self.members) * len(self.columns)))

    def answers(self) -> Floats:
        batches = np.array_split(np.arange(len(self.y)), -(-len(self.y) // self._rows_at_once))
        return np.concatenate([self.together(self.said(rows)) for rows in batches])

    @cached_property
    def sample(self) -> tuple[Ints, Floats]:
        """The rows that judge each step, and what is `said` of them."""
        rows = sample_rows(len(self.y), min(limits.PLOTTED_ROWS, self._rows_at_once))
        return rows, self.said(rows)

    @cached_property
    def telling_row(self) -> int:
        """The row on which the whole ensemble most improves on its first member."""
        rows, said = self.sample
        first, last = (np.abs(self.together(some) - self.y[rows]) for some in (said[:1], said))
        gains = first - last if self.target.is_numeric else np.sign(first) - np.sign(last)
        return int(rows[gains.argmax()])
