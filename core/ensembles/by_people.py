"""Bagging with people as the members: each sees a small bootstrap sample, and all judge the same rows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core import limits
from core.arrays import Bools, Floats, Ints, first_best
from core.data.dataset import Dataset
from core.ensembles.combiners import Outputs, laplace, rule_labels
from core.ensembles.diversity import MEASURES, count_pairs, mean_over_pairs
from core.errors import InputError
from core.trees.growth import grow
from core.trees.reading import importance
from core.trees.routing import predict
from core.trees.settings import preset

SAMPLE_ROWS = 12
_FEATURES = 2  # as many as a person can take in at a glance
_FEWEST_ROWS = 8
_UNSEEN_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Exercise:
    seen: Dataset
    unseen: Dataset
    seed: int

    def sample(self, member: int) -> Dataset:
        """A member's own rows, drawn with replacement."""
        drawn = np.random.default_rng([self.seed, member]).integers(len(self.seen), size=SAMPLE_ROWS)
        return self.seen.take(np.sort(drawn))

    def simulated(self, member: int, row: int) -> Floats:
        """What a small tree on that sample says of an unseen row: (classes,)."""
        tree = grow(self.sample(member), replace(preset("cart", False), max_depth=2))
        smoothed = replace(tree, output=laplace(tree.output, tree.weight[:, None]))
        return np.asarray(predict(smoothed, self.unseen.X[[row]])[0])


def set_exercise(data: Dataset, seed: int) -> Exercise:
    """On the two features that a tree finds the most useful, and the rows that have both."""
    if data.is_regression or len(data.classes) > limits.CLASS_CLASSES:
        raise InputError(f"A class can be the ensemble on a table of 2 to {limits.CLASS_CLASSES} classes.")
    useful = np.argsort(-importance(grow(data, replace(preset("cart", False), max_depth=3))), kind="stable")
    data = data.select([data.feature_names[feature] for feature in useful[:_FEATURES]])
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(~np.isnan(data.X).any(axis=1)))
    if len(rows) < _FEWEST_ROWS:
        raise InputError(f"That needs {_FEWEST_ROWS} rows without gaps, and this table has {len(rows)}.")
    unseen = min(limits.CLASS_ROWS, round(_UNSEEN_SHARE * len(rows)))
    return Exercise(data.take(rows[unseen:]), data.take(rows[:unseen]), seed)


@dataclass(frozen=True, eq=False)
class Answers:
    """said: (members, rows, classes), probabilities, NaN where a member gave none. truth: (rows,)."""

    said: Floats
    truth: Ints

    @cached_property
    def answered(self) -> Bools:
        """(members, rows)."""
        return np.asarray(~np.isnan(self.said[..., 0]))

    @cached_property
    def right(self) -> Bools:
        """(members, rows). Among equal probabilities a member's class is the first."""
        return np.asarray(self.answered & (first_best(np.nan_to_num(self.said)) == self.truth))

    def outputs(self, row: int) -> Outputs:
        """Of those who answered it. A weight is the smoothed accuracy on earlier rows, and ½ on the first."""
        weights = (self.right[:, :row].sum(axis=1) + 1) / (self.answered[:, :row].sum(axis=1) + 2)
        present = self.answered[:, row]
        return Outputs(self.said[present, row], weights[present])

    @cached_property
    def rows(self) -> Ints:
        """Those that somebody answered."""
        return np.flatnonzero(self.answered.any(axis=0))

    @cached_property
    def rules_right(self) -> Bools:
        """(rules, answered rows)."""
        labels = np.transpose([rule_labels(self.outputs(row)) for row in self.rows])
        return np.asarray(labels == self.truth[self.rows])

    @cached_property
    def regulars(self) -> Ints:
        """The members who answered the most rows. One lucky answer should not make the best member."""
        counts = self.answered.sum(axis=1)
        return np.flatnonzero(counts == counts.max())

    @property
    def mean_accuracy(self) -> float:
        """The share of all answers that are right."""
        return float(self.right.sum() / self.answered.sum())

    @property
    def best_accuracy(self) -> float:
        return float(self.right[self.regulars].sum(axis=1).max() / self.answered.sum(axis=1).max())

    @property
    def likeness(self) -> float:
        """The mean correlation of two regulars' being right, on rows that all of them answered; or NaN."""
        shared = self.answered[self.regulars].all(axis=0)
        return mean_over_pairs(MEASURES["correlation"].of(count_pairs(self.right[self.regulars][:, shared])))
