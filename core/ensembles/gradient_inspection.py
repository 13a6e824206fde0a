"""One round of gradient boosting under the glass: what its tree was given, and the search at a node."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.ensembles.gradient import BoostedModel, BoostedTree, newton_covers, search_for
from core.ensembles.gradient_tree import keep_rows, sorted_root
from core.ensembles.losses import targets
from core.trees.inspection import Group, divide
from core.trees.routing import weights_at
from core.trees.thresholds import midpoint
from core.trees.weights import Weighing


@dataclass(frozen=True)
class Sums:
    """Over some rows: Σr, which is −G, and Σh."""

    residual: float
    cover: float

    def similarity(self, penalty: float) -> float:
        return self.residual**2 / (self.cover + penalty)


@dataclass(frozen=True, eq=False)
class Fit:
    """The tree for one score in one round. `scores` is F before the round, (rows, scores); the rest, (rows,).

    covers: h, or for `gradient` p(1 − p), which only its leaves read.
    """

    model: BoostedModel
    index: int
    score: int
    scores: Floats
    residuals: Floats
    covers: Floats

    @property
    def fitted(self) -> BoostedTree:
        return self.model.rounds[self.index].trees[self.score]

    def shares_at(self, node: int) -> Floats:
        """How much of each training row grew the node: (rows,)."""
        drawn = self.model.rounds[self.index].drawn
        shares = weights_at(self.fitted.grown, self.model.data.X, node)
        return shares if drawn is None else shares * drawn

    def group_at(self, node: int) -> Group:
        """The same, with the rows' weights."""
        data = self.model.data
        return Group.of(data, Weighing.of(data, self.model.settings.class_weight).times(self.shares_at(node)))

    def sums_at(self, node: int) -> Sums:
        return Sums(float(self.fitted.residual[node]), float(self.fitted.cover[node]))

    def split_sums(self, node: int) -> tuple[Sums, Sums, Sums]:
        """What a split's gain comes from: its left, its right and both, over the rows that have the value."""
        division = divide(self.group_at(node), self.fitted.grown.test(node))
        left, right = division.branches
        return self._sums(left), self._sums(right), self._sums(division.known)

    def _sums(self, group: Group) -> Sums:
        terms = group.weights * self.residuals[group.rows]
        cancels = abs(terms.sum()) < 1e-13 * np.abs(terms).sum()
        return Sums(0.0 if cancels else float(terms.sum()), float(group.weights @ self.covers[group.rows]))

    def gain_curve(self, node: int, feature: int) -> tuple[Floats, Floats]:
        """The thresholds that `newton` allows on a numeric feature at the node, and their gains."""
        data = self.model.data.select([self.model.data.feature_names[feature]])
        shares, search = self.shares_at(node), search_for(data, self.model.settings)
        rows = keep_rows(sorted_root(data), shares > 0, search.terms(self.residuals, self.covers) * shares)
        with np.errstate(divide="ignore", invalid="ignore"):  # at cuts that are not allowed
            gains = search.threshold_gains(rows)[0]
        allowed = np.flatnonzero(np.isfinite(gains))
        return midpoint(rows.values[0, allowed], rows.values[0, allowed + 1]), gains[allowed]


def inspect_round(model: BoostedModel, index: int, score: int = 0, scores: Floats | None = None) -> Fit:
    """`scores`, F on the training rows before the round, saves working them out again."""
    data = model.data
    scores = model.first(index).scores(data.X) if scores is None else scores
    expected = model.loss.expected(scores)
    covers = model.loss.curvature(expected)[:, score]
    if model.settings.booster.second_order:
        covers = newton_covers(data, covers)
    return Fit(model, index, score, scores, (targets(data) - expected)[:, score], covers)
