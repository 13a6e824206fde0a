"""A pool of trained members: the one record that every method of generation gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core import limits
from core.arrays import Bools, Floats, Ints, first_best
from core.data.dataset import Dataset
from core.ensembles.algorithms import ModelMember
from core.ensembles.classifiers import GivenMember, GivenMistakes
from core.ensembles.combiners import RULES, Outputs, laplace, rule_labels
from core.ensembles.methods import METHODS
from core.ensembles.settings import PoolSettings
from core.trees.routing import predict, predict_each
from core.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class TreeMember:
    name: str
    tree: Tree
    notes: tuple[str, ...] = ()

    def predict(self, X: Floats, smoothed: bool = False) -> Floats:
        """Class probabilities, (rows, classes), or numbers, (rows, 1)."""
        return predict(_smoothed(self.tree) if smoothed else self.tree, X)


def _smoothed(tree: Tree) -> Tree:
    # An empty branch answers with its parent's proportions, so it rests on its parent's rows.
    rows = tree.weight if tree.rows is None else tree.rows.astype(np.float64)
    rows = np.where(rows > 0, rows, rows[tree.parent])
    return replace(tree, output=laplace(tree.output, rows[:, None]))


Member = TreeMember | ModelMember | GivenMember


@dataclass(frozen=True, eq=False)
class Round:
    """One round of AdaBoost. The arrays are (training rows,); `classes` is K, counted on those rows.

    rivals: if classifiers were given, each one's name and its error in this round.
    """

    before: Floats
    wrong: Bools
    error: float
    alpha: float
    normaliser: float
    after: Floats
    classes: int
    rivals: tuple[tuple[str, float], ...] = ()

    @property
    def worst_row(self) -> int:
        """The heaviest of the rows that the member gets wrong, or the first row if there is none."""
        return int(first_best(self.before * self.wrong))


@dataclass(frozen=True, eq=False)
class Pool:
    """
    data: the training rows.
    draws: (members, rows). How often each row is in each member's sample, if they were bagged.
    sees: (members, features). Each member's features, if they are a random subspace or were given.
    rounds: one for each member, if they were boosted.
    stopped: why there are fewer members than were asked for, as a sentence.
    """

    settings: PoolSettings
    data: Dataset
    members: tuple[Member, ...]
    draws: Ints | None = None
    sees: Bools | None = None
    rounds: tuple[Round, ...] = ()
    stopped: str | None = None

    def __len__(self) -> int:
        return len(self.members)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{number}. {member.name}" for number, member in enumerate(self.members, start=1))

    @property
    def alphas(self) -> Floats | None:
        return np.array([round_.alpha for round_ in self.rounds]) if self.rounds else None

    @property
    def dropped_one(self) -> bool:
        """Whether boosting stopped at a member that was no better than chance."""
        is_boosted = METHODS[self.settings.method].boosts
        return is_boosted and bool(self.stopped) and all(round_.error for round_ in self.rounds)

    @property
    def answers_any_row(self) -> bool:
        return not any(isinstance(member, GivenMistakes) for member in self.members)

    @property
    def weights(self) -> Floats:
        """The method's own weights: AdaBoost's α, and otherwise 1. (members,)."""
        return np.ones(len(self)) if self.alphas is None else self.alphas

    def take(self, chosen: Sequence[int]) -> "Pool":
        """The pool of just these members."""
        return replace(
            self,
            members=tuple(self.members[t] for t in chosen),
            draws=None if self.draws is None else self.draws[list(chosen)],
            sees=None if self.sees is None else self.sees[list(chosen)],
            rounds=tuple(self.rounds[t] for t in chosen if self.rounds),
        )

    def predictions(self, X: Floats, smoothed: bool = False) -> Iterator[Floats]:
        """Each member's `predict` in turn."""
        trees = [member.tree for member in self.members if isinstance(member, TreeMember)]
        if trees and len(trees) == len(self):
            return predict_each([*map(_smoothed, trees)] if smoothed else trees, X)
        return (member.predict(X, smoothed) for member in self.members)

    def answers(self, X: Floats) -> Floats:
        """Each member's class index, or its number: (members, rows)."""
        answers = np.empty((len(self), len(X)))
        for t, output in enumerate(self.predictions(X)):
            answers[t] = output[:, 0] if self.data.is_regression else first_best(output)
        return answers

    def right(self, data: Dataset) -> Bools:
        """Which member is right on which row: (members, rows)."""
        return np.array([first_best(output) == data.labels for output in self.predictions(data.X)])

    def mean(self, X: Floats) -> Floats:
        """The ensemble's number, for regression: (rows,)."""
        return np.asarray(sum(output[:, 0] for output in self.predictions(X)) / len(self))

    @property
    def most_rows(self) -> int:
        """On how many rows at once `outputs` stays within the limit on memory."""
        return limits.OUTPUT_CELLS // (max(1, len(self)) * max(1, len(self.data.classes)))

    def outputs(self, X: Floats, weights: Floats | None = None, smoothed: bool = False) -> Outputs:
        """The members' class probabilities, (members, rows, classes), on up to `most_rows` rows."""
        probabilities = np.stack([*self.predictions(X, smoothed)])
        return Outputs(probabilities, self.weights if weights is None else weights)

    def batches(self, X: Floats, weights: Floats | None = None, smoothed: bool = False) -> Iterator[Outputs]:
        """`outputs` on any number of rows, `most_rows` at a time."""
        for first in range(0, max(1, len(X)), self.most_rows):
            yield self.outputs(X[first : first + self.most_rows], weights, smoothed)

    def decide(self, X: Floats, weights: Floats | None = None, smoothed: bool = False) -> dict[str, Ints]:
        """Each rule's class, or NO_WINNER: (rows,)."""
        labels = [rule_labels(outputs) for outputs in self.batches(X, weights, smoothed)]
        return dict(zip(RULES, np.hstack(labels), strict=True))
