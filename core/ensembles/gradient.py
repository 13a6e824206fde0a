"""Gradient boosting: each tree is fitted to what the sum of the earlier ones still gets wrong.

Friedman (2001), "Greedy function approximation: a gradient boosting machine", and (2002), "Stochastic
gradient boosting"; Chen and Guestrin (2016), "XGBoost: a scalable tree boosting system".
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core import limits
from core.arrays import Bools, Floats, first_best
from core.data.dataset import UNSEEN, Dataset
from core.ensembles.gradient_search import NodeRows, Search
from core.ensembles.gradient_tree import grow_on_residuals, keep_rows, sorted_root, undo_splits
from core.ensembles.losses import Loss, loss_for, targets
from core.ensembles.settings import BoostSettings
from core.errors import InputError
from core.progress import Progress, unwatched
from core.trees.routing import Visits, predict
from core.trees.settings import TreeSettings, check
from core.trees.tree import Tree
from core.trees.weights import Weighing

_LEAST_GAIN = 1e-6  # XGBoost's
_LEAST_CURVATURE = 1e-16  # likewise: a probability of 0 or 1 still covers something
_ROUNDING = 1e-14  # for each row: a side with less cover holds nothing but rounding error
_FLAT = 1e-150  # below this sum of p(1 − p), a leaf gives 0, as in scikit-learn


@dataclass(frozen=True, eq=False)
class BoostedTree:
    """`grown` is the tree before γ undid any split; its nodes keep their indexes in `tree`.

    residual, cover: (nodes,). Σr, which is −G, and Σh over each node's rows.
    """

    tree: Tree
    grown: Tree
    residual: Floats
    cover: Floats


@dataclass(frozen=True, eq=False)
class BoostRound:
    """A tree for each score. `drawn`, (rows,), marks the rows that grew them, unless all did.

    loss: the mean loss on all training rows after the round.
    """

    trees: tuple[BoostedTree, ...]
    drawn: Bools | None
    loss: float

    def outputs(self, X: Floats) -> Floats:
        """What its trees say, before the rate shrinks it: (rows, scores)."""
        return np.hstack([predict(own.tree, X) for own in self.trees])


@dataclass(frozen=True, eq=False)
class BoostedModel:
    """F = start + rate × (tree 1 + tree 2 + ...). start: (scores,)."""

    settings: BoostSettings
    data: Dataset
    start: Floats
    rounds: tuple[BoostRound, ...]

    def __len__(self) -> int:
        return len(self.rounds)

    @property
    def loss(self) -> Loss:
        return loss_for(self.data)

    def first(self, rounds: int) -> "BoostedModel":
        return replace(self, rounds=self.rounds[:rounds])

    def staged(self, X: Floats) -> Iterator[Floats]:
        """F_0, F_1, ...: each is (rows, scores)."""
        scores = np.tile(self.start, (len(X), 1))
        yield scores
        for round_ in self.rounds:
            scores = scores + self.settings.rate * round_.outputs(X)
            yield scores

    def scores(self, X: Floats) -> Floats:
        return deque(self.staged(X), maxlen=1)[0]

    def read(self, scores: Floats) -> Floats:
        """Scores as class probabilities, (rows, classes), or as numbers, (rows, 1)."""
        expected = self.loss.expected(scores)
        return np.hstack([self.loss.expected(-scores), expected]) if len(self.data.classes) == 2 else expected

    def predict(self, X: Floats) -> Floats:
        """Class probabilities, (rows, classes), or numbers, (rows, 1)."""
        return self.read(self.scores(X))

    def answer(self, scores: Floats) -> np.ndarray:
        """Scores as each row's class index, or its number: (rows,)."""
        return scores[:, 0] if self.data.is_regression else first_best(self.read(scores))

    def losses(self, data: Dataset) -> Floats:
        """The mean loss on these rows at the start and after each round: (rounds + 1,).

        On validation rows, its argmin is the number of rounds to keep.
        """
        data = data if data.is_regression else data.take(data.labels != UNSEEN)
        if not len(data):
            raise InputError("None of the rows that judge the model has a class that it was trained on.")
        y, weighing = targets(data), Weighing.of(self.data, self.settings.class_weight)
        weights = None if weighing.rows is None else weighing.of_losses(data)
        return np.array([_mean(self.loss.of(y, scores), weights) for scores in self.staged(data.X)])


def boost(data: Dataset, settings: BoostSettings, progress: Progress = unwatched) -> BoostedModel:
    """Train on every row of `data`."""
    _check(data, settings)
    rng, loss, y = np.random.default_rng(settings.seed), loss_for(data), targets(data)
    search, everything = search_for(data, settings), sorted_root(data)
    start = loss.start(np.average(y, axis=0, weights=search.weights))
    if search.weights is not None and data.classes:
        start[np.abs(start) < _ROUNDING] = 0  # balanced odds should print as 0
    start = start if settings.start is None else np.full_like(start, settings.start)
    scores, nodes = np.tile(start, (len(data), 1)), 0
    rounds: list[BoostRound] = []
    while len(rounds) < settings.rounds:
        expected = loss.expected(scores)
        residuals, curvatures = y - expected, loss.curvature(expected)
        drawn = _draw(search, settings.subsample, rng)
        root = everything if drawn is None else keep_rows(everything, drawn, everything.terms)
        trees = []
        for k in range(y.shape[1]):
            fitted, visits = _fit(search, root, residuals[:, k], curvatures[:, k], settings)
            scores[:, k] += settings.rate * _on_training(fitted, visits, data, drawn)
            trees.append(fitted)
            nodes += len(fitted.cover)
        _check_nodes(nodes)
        rounds.append(BoostRound(tuple(trees), drawn, _mean(loss.of(y, scores), search.weights)))
        progress(len(rounds) / settings.rounds)
    return BoostedModel(settings, data, start, tuple(rounds))


def leaf_factor(data: Dataset) -> float:
    """Friedman's (K − 1)/K for more than two classes, whose K scores have only K − 1 degrees of freedom."""
    classes = len(data.classes)
    return (classes - 1) / classes if classes > 2 else 1.0


def newton_covers(data: Dataset, curvatures: Floats) -> Floats:
    """XGBoost's h, which doubles p(1 − p) under a softmax."""
    return np.maximum(curvatures * (2 if len(data.classes) > 2 else 1), _LEAST_CURVATURE)


def search_for(data: Dataset, settings: BoostSettings) -> Search:
    has_gaps = bool(np.isnan(data.X).any())
    weighing = Weighing.of(data, settings.class_weight, settings.least_share)
    weights, least_rows = weighing.rows, settings.min_leaf if settings.min_leaf > 1 else 0
    rounding = _ROUNDING * (len(data) if weights is None else float(weights.sum()))
    search = Search(
        data, 0, rounding, has_gaps, least_weight=weighing.least, least_rows=least_rows, weights=weights
    )
    if settings.booster.second_order:
        # A gain is in the target's units, squared, so under a fixed floor a tiny target is not learnt.
        unit = min(1.0, _mean((data.y - _mean(data.y, weights)) ** 2, weights)) if data.is_regression else 1.0
        least_cover = max(settings.min_cover, rounding)
        return replace(
            search, penalty=settings.penalty, least_cover=least_cover, least_gain=_LEAST_GAIN * unit
        )
    if has_gaps:  # each side needs a whole row, which only fractions of rows can fail to be
        return replace(search, least_rows=max(least_rows, 1))
    return replace(search, counts_rows=weights is None and not (least_rows or weighing.least))


def _mean(values: Floats, weights: Floats | None) -> float:
    if weights is None or not weights.any():
        return float(values.sum()) / len(values)
    return float(values @ weights / weights.sum())


def _fit(
    search: Search, root: NodeRows, residuals: Floats, curvatures: Floats, settings: BoostSettings
) -> tuple[BoostedTree, Visits]:
    """A tree for one score. Both methods take a Newton step in each leaf; `newton` also splits by it."""
    data, depth, second_order = search.data, settings.depth or None, settings.booster.second_order
    curvatures = newton_covers(data, curvatures) if second_order else curvatures
    covers = curvatures if second_order else np.ones(len(data))
    with np.errstate(divide="ignore", invalid="ignore"):  # at cuts that are not allowed
        tree, visits = grow_on_residuals(search, root, residuals, covers, depth)
    if search.weights is not None:
        tree = replace(tree, rows=np.bincount(visits.node))
    residual = tree.output[:, 0] * tree.weight
    if data.is_regression and not second_order:
        return BoostedTree(tree, tree, residual, tree.weight), visits
    cover = np.bincount(visits.node, visits.weight * curvatures.take(visits.row)).astype(np.float64)
    if second_order:
        output = residual / (cover + settings.penalty)
    else:
        output = leaf_factor(data) * residual / np.where(cover < _FLAT, np.inf, cover)
    tree = replace(tree, output=output[:, None])
    kept = undo_splits(tree, settings.gamma) if second_order and settings.gamma else tree
    return BoostedTree(kept, tree, residual, cover), visits


def _on_training(fitted: BoostedTree, visits: Visits, data: Dataset, drawn: Bools | None) -> Floats:
    """The tree's output on every training row: (rows,). Growth has already sent them down, if all grew it."""
    tree = fitted.tree
    if drawn is not None or tree is not fitted.grown or tree.rows is not None:
        return predict(tree, data.X)[:, 0]
    at_leaves = np.where(tree.is_leaf, tree.output[:, 0], 0)
    return np.asarray(np.bincount(visits.row, visits.weight * at_leaves.take(visits.node)), dtype=np.float64)


def _draw(search: Search, share: float, rng: np.random.Generator) -> Bools | None:
    """The rows of a round, unless it has all. Those of no weight take no part."""
    rows, weights = len(search.data), search.weights
    if weights is None or weights.all():
        return None if share == 1 else rng.permutation(rows) < max(1, int(share * rows))
    drawn, able = np.zeros(rows, dtype=bool), np.flatnonzero(weights)
    drawn[rng.permutation(able)[: max(1, int(share * len(able)))]] = True
    return drawn


def _check(data: Dataset, settings: BoostSettings) -> None:
    if data.is_regression:
        check(TreeSettings("variance"), data)
    elif len(data.classes) < 2:
        raise InputError(f"Boosting needs two classes or more, and '{data.target.name}' has one.")
    most = min(limits.TRAINED_MEMBERS, limits.MEMBER_ROWS // len(data))
    if settings.rounds > most:
        raise InputError(f"Boosting on {len(data):,} rows takes 1 to {most:,} rounds.")


def _check_nodes(nodes: int) -> None:
    if nodes > limits.NODES:
        raise InputError(
            f"These trees would have more than {limits.NODES:,} nodes. Limit their depth, or ask for fewer."
        )
