"""One node under the glass: its rows, its candidates, and what any split would do to it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.trees import c45
from core.trees.criteria import VARIANCE, Criterion, ImpurityMeasure
from core.trees.frontier import Frontier, Summary, removed, summarise, weighted_impurity
from core.trees.routing import Visits
from core.trees.search import eligible, find_candidates, gain_ratio, split_information, tied_best
from core.trees.settings import TreeSettings
from core.trees.thresholds import gain_from, midpoint, scan, tolerance
from core.trees.tree import Split

_TINY = 1e-300  # in place of the weight of an empty node


@dataclass(frozen=True, eq=False)
class Group:
    """Some rows of a data set, with how much of each: both (n,)."""

    data: Dataset
    rows: Ints
    weights: Floats
    is_weighed: bool = False  # the weights do not count rows

    @classmethod
    def of(cls, data: Dataset, weights: Floats, is_weighed: bool = False) -> "Group":
        rows = np.flatnonzero(weights)
        return cls(data, rows, weights[rows], is_weighed)

    def where(self, kept: np.ndarray) -> "Group":
        return Group(self.data, self.rows[kept], self.weights[kept], self.is_weighed)

    def summary(self, measure: ImpurityMeasure) -> Summary:
        return summarise(self.data, Visits(self.rows, np.zeros_like(self.rows), self.weights), 1, measure)

    def impurity(self, measure: ImpurityMeasure) -> float:
        return float(self.summary(measure).impurity[0])

    @cached_property
    def weight(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def counts(self) -> Floats:
        counts = np.bincount(self.data.labels[self.rows], self.weights, len(self.data.classes))
        return counts.astype(np.float64)

    @cached_property
    def varying_features(self) -> list[int]:
        """Those with two or more values here: the ones that a split could use."""
        X = self.data.X[self.rows]
        low, high = np.fmin.reduce(X, axis=0, initial=np.inf), np.fmax.reduce(X, axis=0, initial=-np.inf)
        features: list[int] = np.flatnonzero(low < high).tolist()
        return features

    def categories_present(self, feature: int) -> list[int]:
        codes = self.data.X[self.rows, feature]
        present: list[int] = np.unique(codes[codes >= 0]).astype(int).tolist()
        return present

    @cached_property
    def mean(self) -> float:
        return float(self.summary(VARIANCE).output[0, 0])

    def terms(self, centre: "Group") -> Floats:
        """What each row adds to a branch of `centre`, as in `Frontier.terms` but unscaled: (1 + J, n)."""
        if self.data.is_regression:
            distance = self.data.y[self.rows] - centre.mean
            return self.weights * distance ** np.arange(3)[:, None]
        in_class = self.data.labels[self.rows] == np.arange(len(self.data.classes))[:, None]
        return np.vstack([self.weights, self.weights * in_class])


@dataclass(frozen=True, eq=False)
class Children:
    """Some splits of a node, scored as the search scores them. sums, of `terms`: (1 + J, branches, ...)."""

    node: Group
    sums: Floats

    @property
    def sides(self) -> Floats:
        """The branches' weights: (branches, ...)."""
        return np.asarray(self.sums[0])

    def remaining(self, measure: ImpurityMeasure) -> Floats:
        """The weighted mean of the children's impurities: (...)."""
        return np.asarray(self._masses(measure).sum(axis=0) / np.maximum(self.sides.sum(axis=0), _TINY))

    def impurities(self, measure: ImpurityMeasure) -> Floats:
        """The children's: (branches, ...)."""
        return self._masses(measure) / np.maximum(self.sides, _TINY)

    def gains(self, measure: ImpurityMeasure) -> Floats:
        before, after = weighted_impurity(self.sums.sum(axis=1), measure), self._masses(measure).sum(axis=0)
        return removed(before, after, 1 / max(self.node.weight, _TINY), self.node.impurity(measure))

    def scores(self, criterion: Criterion, penalty: float = 0) -> Floats:
        gains = self.gains(criterion.measure) - penalty
        if not criterion.is_ratio:
            return gains
        return gain_ratio(gains, split_information(self.sides, np.array(max(self.node.weight, _TINY))))

    def _masses(self, measure: ImpurityMeasure) -> Floats:
        """Weight × impurity, without the traces that rounding leaves in a pure child."""
        masses = weighted_impurity(self.sums, measure)
        return np.where(masses > 1e-12 * self.sides * self.node.impurity(measure), masses, 0.0)


@dataclass(frozen=True, eq=False)
class Division:
    """A split applied to a node. `known` is the rows that have the feature, which `branches` share out."""

    split: Split
    node: Group
    known: Group
    branches: tuple[Group, ...]

    @property
    def sides(self) -> Floats:
        return np.array([branch.weight for branch in self.branches])

    @property
    def missing_rows(self) -> int:
        return len(self.node.rows) - len(self.known.rows)

    @property
    def split_information(self) -> float:
        return float(split_information(self.sides, np.array(self.node.weight)))

    @cached_property
    def _children(self) -> Children:
        sums = [branch.terms(self.node).sum(axis=1) for branch in self.branches]
        return Children(self.node, np.column_stack(sums))

    def remaining(self, measure: ImpurityMeasure) -> float:
        return float(self._children.remaining(measure))

    def gain(self, measure: ImpurityMeasure) -> float:
        return float(self._children.gains(measure))

    def score(self, criterion: Criterion, penalty: float = 0) -> float:
        return float(self._children.scores(criterion, penalty))


def divide(node: Group, split: Split) -> Division:
    known = node.where(~np.isnan(node.data.X[node.rows, split.feature]))
    values = node.data.X[known.rows, split.feature]
    if split.threshold is not None:
        sides = [values <= split.threshold, values > split.threshold]
    else:
        sides = [np.isin(values, group) for group in split.groups]
    return Division(split, node, known, tuple(known.where(side) for side in sides))


@dataclass(frozen=True)
class Candidate:
    """A feature's best split at a node. `gain` already has C4.5's `penalty` taken off."""

    split: Split
    score: float
    gain: float
    penalty: float
    is_valid: bool
    is_eligible: bool
    is_best: bool


@dataclass(frozen=True, eq=False)
class Curve:
    """The gain at every threshold of one feature, (thresholds,), and which tie for the best."""

    thresholds: Floats
    gains: Floats
    best: Ints


class Inspection:
    """The search that growth made at one node, made again by the same code.

    `weights`, (rows,), says how much of each row is there, before the settings and the table weigh it.
    """

    def __init__(self, data: Dataset, settings: TreeSettings, weights: Floats) -> None:
        self.settings, self.weighing = settings, settings.weighing(data)
        self.node = Group.of(data, self.weighing.times(weights), self.weighing.rows is not None)
        self.candidates: list[Candidate] = []  # best first
        self.average_gain = float("nan")  # C4.5's bar
        if self.node.weight > 0:
            self._rank(self._frontier(data))

    def _frontier(self, data: Dataset) -> Frontier:
        weights = np.zeros((1, len(data)))
        weights[0, self.node.rows] = self.node.weights
        weighing = replace(self.weighing, train=data)
        return Frontier.of_roots(
            weighing, weights, self.node.summary(self.settings.scoring.measure)
        ).with_values()

    def _rank(self, frontier: Frontier) -> None:
        found = find_candidates(frontier, self.settings)
        competing = eligible(frontier, self.settings, found)
        best = tied_best(frontier, self.settings, found)
        for f in np.flatnonzero(~np.isnan(found.gain[:, 0])).tolist():
            score, gain, penalty = (float(array[f, 0]) for array in (found.score, found.gain, found.penalty))
            is_valid, is_eligible, is_best = (bool(array[f, 0]) for array in (found.valid, competing, best))
            self.candidates.append(
                Candidate(found.split(f, 0), score, gain, penalty, is_valid, is_eligible, is_best)
            )
        self.candidates.sort(key=lambda c: (not c.is_best, 0 if c.is_best else -float(f"{c.score:.9g}")))
        if self.settings.corrections:
            self.average_gain = float(c45.average_gain(self.node.data, found.gain, found.valid)[0])

    @property
    def winners(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.is_best]

    def candidate(self, feature: int) -> Candidate | None:
        return next((c for c in self.candidates if c.split.feature == feature), None)

    def curve(self, feature: int) -> Curve:
        """Every threshold of a numeric feature that the settings allow here."""
        data, settings = self.node.data, self.settings
        frontier = self._frontier(data.select([data.features[feature].name]))
        remaining, _, known = scan(frontier, settings, slice(1))
        cuts = np.flatnonzero(np.isfinite(remaining[0]))
        before = weighted_impurity(known[:, 0], settings.scoring.measure)
        gains = np.nan_to_num(gain_from(frontier, settings, before, remaining[0, cuts]))
        best = np.flatnonzero(gains >= gains.max(initial=0) - tolerance(frontier, settings))
        return Curve(midpoint(frontier.values[0, cuts], frontier.values[0, cuts + 1]), gains, best)
