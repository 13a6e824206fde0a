"""scikit-learn's fitted ensembles as our own trained ones. Nothing is fitted again.

A member may need its rows as the user gave them, with text and all. So these read a column of row indexes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
from scipy.special import logit, softmax
from sklearn import ensemble
from sklearn.base import is_classifier
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.utils import _safe_indexing

from core.arrays import Floats, Ints
from core.data.dataset import Column, Dataset
from core.ensembles.algorithms import ModelMember
from core.ensembles.gradient import BoostedModel, BoostRound
from core.ensembles.losses import targets
from core.ensembles.pool import Pool
from core.ensembles.settings import BoostSettings, PoolSettings
from core.ensembles.training import EnsemblePlan, TrainedBoosting, TrainedEnsemble, TrainedPool
from core.errors import InputError
from core.trees.fitted import NEWTON_LEAVES, FittedTree
from lessons.fitted.model import FittedEnsemble, FittedModel, SingleTree
from splitwood._scikit_tree import TREES, class_weights, read_tree

Parts = tuple[TrainedEnsemble, Callable[[int, int], FittedTree | None]]  # with each member's tree for a score
_VOTING = (ensemble.VotingClassifier, ensemble.VotingRegressor)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Member(ModelMember):
    """Its `pipeline` gives the outputs of rows by their indexes."""

    tree: Callable[[], FittedTree | None] = lambda: None

    def predict(self, X: Floats, smoothed: bool = False) -> Floats:
        return np.asarray(self.pipeline(X[:, 0].astype(np.intp)))


@dataclass(frozen=True, eq=False, kw_only=True)
class _Round(BoostRound):
    fitted: Sequence[FittedTree]

    def outputs(self, X: Floats) -> Floats:
        return np.hstack([each.outputs(each.data.X[X[:, 0].astype(np.intp)]) for each in self.fitted])


class _WeightedNumbers(TrainedPool):
    """A weighted mean or, as in AdaBoost.R2, the least number that has half of the weight at or below it."""

    def _of(self, said: Floats) -> Floats:
        weights = self.weights[: len(said)]
        if self.plan.rule != "median":
            return np.asarray(np.average(said, axis=0, weights=weights if weights.any() else None))
        below = np.cumsum(weights[np.argsort(said, axis=0)], axis=0)
        middle = (below >= below[-1] / 2).argmax(axis=0)
        return np.asarray(np.take_along_axis(np.sort(said, axis=0), middle[None], axis=0)[0])

    def outputs(self, X: Floats) -> Floats:
        return self._of(self.model.answers(X))[:, None]

    def staged(self, X: Floats) -> Iterator[Floats]:
        said = self.model.answers(X)
        return (self._of(said[: t + 1]) for t in range(len(said)))


class Reader:
    """`X` is as the model takes it. `data` has the same rows, in the single precision that its trees read."""

    def __init__(self, model: Any, X: Any, data: Dataset, predicted: Floats, weights: Floats) -> None:
        self.model, self.X, self.data, self.predicted, self.weights = model, X, data, predicted, weights
        self.indexes = np.arange(len(data), dtype=np.float64)[:, None]

    def read(self) -> FittedModel:
        data, about = self.data, (type(self.model).__name__, self.data.target, self.data.y, self.predicted)
        if isinstance(self.model, TREES):
            return SingleTree(*about, read_tree(self.model, data, self._alone()), data.X)
        (reading,) = (reading for kinds, reading in _ENSEMBLES.items() if isinstance(self.model, kinds))
        trained, tree = reading(self)
        return FittedEnsemble(*about, trained, self.indexes, data.X, tree)

    def member(
        self,
        estimator: Any,
        weightings: Callable[[], Sequence[Floats]] = tuple,
        features: Ints | None = None,
        votes: bool = False,
        name: str = "",
    ) -> _Member:
        """With `votes`, or with no probabilities to give, all of its probability goes to its class."""
        name, data = name or type(estimator).__name__, self.data
        if isinstance(estimator, TREES):
            is_boosted = isinstance(self.model, ensemble.AdaBoostClassifier)
            known = (features, self._classes_of(estimator), is_boosted)
            fitted = cache(lambda: read_tree(estimator, data, weightings() or [self.weights], *known))
            return _Member(name, lambda rows: fitted().outputs(data.X[rows]), np.zeros(0), 0, tree=fitted)

        def outputs(rows: Ints) -> Floats:
            X = _safe_indexing(self.X, rows)
            if not isinstance(self.model, _VOTING):  # the others train their members on arrays
                X = np.asarray(X)[:, slice(None) if features is None else features]
            if data.is_regression:
                return np.asarray(estimator.predict(X), dtype=np.float64).reshape(-1, 1)
            said = np.zeros((len(rows), len(data.classes)))
            if votes or not hasattr(estimator, "predict_proba"):
                said[:, self._classes_of(estimator)] = estimator.predict(X)[:, None] == estimator.classes_
            else:
                said[:, self._classes_of(estimator)] = estimator.predict_proba(X)
            return said

        return _Member(name, outputs, np.zeros(0), 0)

    def _pool(self, members: list[_Member], rule: str, weights: Floats | None = None) -> Parts:
        settings = PoolSettings(members=len(members))
        kind = _WeightedNumbers if self.data.is_regression and weights is not None else TrainedPool
        pool = Pool(settings, self.data, tuple(members))
        weights = np.ones(len(members)) if weights is None else weights
        trained = kind(EnsemblePlan(settings, rule), pool, None, weights, None, ())
        return trained, lambda index, _: members[index].tree()

    def _classes_of(self, estimator: Any) -> Ints | None:
        """Which of the ensemble's classes a member knows. Only AdaBoost's know them by name."""
        if not is_classifier(estimator):
            return None
        if isinstance(self.model, ensemble.AdaBoostClassifier):
            return np.asarray(np.searchsorted(self.model.classes_, estimator.classes_))
        return np.asarray(estimator.classes_, dtype=np.intp)

    def _alone(self) -> list[Floats]:
        """A tree may have been taken out of a forest, where its seed drew its rows."""
        seed, rows = self.model.random_state, len(self.data)
        if not isinstance(seed, int):
            return [self.weights]
        drawn = np.random.RandomState(seed).randint(0, rows, rows)
        return [self.weights, self.weights * np.bincount(drawn, minlength=rows)]

    def sampled(self) -> Parts:
        """Bagging and forests. After a warm start, bagging knows only its latest members' samples."""
        model, data = self.model, self.data
        samples = getattr(model, "estimators_samples_", [])
        samples = [None] * (len(model.estimators_) - len(samples)) + samples

        balanced = []
        if isinstance(getattr(model, "class_weight", None), str):  # later versions balance by weight
            totals = np.bincount(data.labels, self.weights)[data.labels] * len(data.classes)
            balanced.append(self.weights * self.weights.sum() / np.where(totals, totals, 1))

        def weightings(sample: Ints | None) -> list[Floats]:
            """Weights multiply the draws or, in later versions, decide them."""
            if sample is None or sample.max() >= len(data):
                return []
            draws = np.bincount(sample, minlength=len(data)).astype(np.float64)
            by_class = draws * class_weights(model, data, draws)
            return [by_class * self.weights, by_class, draws, *balanced]

        features = getattr(model, "estimators_features_", [None] * len(samples))
        trained = zip(model.estimators_, samples, features, strict=True)
        members = [self.member(each, partial(weightings, drawn), seen) for each, drawn, seen in trained]
        return self._pool(members, "sum")

    def voting(self) -> Parts:
        model, is_hard = self.model, getattr(self.model, "voting", "") == "hard"
        kept = [place for place, (_, estimator) in enumerate(model.estimators) if estimator != "drop"]
        members = [
            self.member(fitted, votes=is_hard, name=f"{model.estimators[place][0]}: {type(fitted).__name__}")
            for place, fitted in zip(kept, model.estimators_, strict=True)
        ]
        weights = None if model.weights is None else np.array(model.weights, dtype=float)[kept]
        return self._pool(members, "weighted-majority" if is_hard else "weighted-sum", weights)

    def adaboost(self) -> Parts:
        """The rows' weights are not kept, so they are worked out again from the members' mistakes."""
        model, data = self.model, self.data
        alphas = model.estimator_weights_[: len(model.estimators_)]
        if data.is_regression:  # each member drew its rows by lot, and which is not kept either
            return self._pool([self.member(each) for each in model.estimators_], "median", alphas)
        members, logs = [], np.log(np.maximum(self.weights, 1e-300))
        for estimator, alpha in zip(model.estimators_, alphas, strict=True):
            members.append(self.member(estimator, partial(tuple, [softmax(logs) * len(data)]), votes=True))
            logs = logs + alpha * (members[-1].pipeline(np.arange(len(data))).argmax(axis=1) != data.y)
        return self._pool(members, "weighted-majority", alphas)

    def gradient(self) -> Parts:
        model, data = self.model, self.data
        start, numeric = self._start(), replace(data, target=Column("the residual"))
        fitted = [[read_tree(each, numeric, [self.weights]) for each in trees] for trees in model.estimators_]
        rounds = tuple(_Round((), None, np.nan, fitted=trees) for trees in fitted)
        boosted = BoostedModel(BoostSettings(learning_rate=model.learning_rate), data, start, rounds)

        def on_residuals(index: int, score: int) -> FittedTree:
            residuals = targets(data) - boosted.loss.expected(boosted.first(index).scores(self.indexes))
            return _with_residuals(fitted[index][score], model.loss, residuals[:, score])

        return TrainedBoosting(boosted, None, None, ()), on_residuals

    def _start(self) -> Floats:
        """F_0, on the scale of the scores."""
        model, row = self.model, np.zeros((1, len(self.data.features)))
        if model.init_ == "zero":
            return np.zeros(model.estimators_.shape[1])
        if not isinstance(model.init_, DummyClassifier | DummyRegressor):
            raise InputError(f"show cannot step boosting that starts from a {type(model.init_).__name__}.")
        if self.data.is_regression:
            return np.asarray(model.init_.predict(row), dtype=np.float64)
        tiny = np.finfo(np.float64).eps
        shares = np.clip(model.init_.predict_proba(row)[0], tiny, 1 - tiny)
        if len(shares) > 2:
            return np.asarray(np.log(shares) - np.log(shares).mean())
        return np.asarray(logit(shares[1:]) / (2 if model.loss == "exponential" else 1))


def _with_residuals(fitted: FittedTree, loss: str, residuals: Floats) -> FittedTree:
    """The tree beside what it was grown on, if its loss is one of ours. residuals: (rows,)."""
    fitted = replace(fitted, data=replace(fitted.data, y=residuals))
    if loss == "squared_error":
        return fitted
    fitted = replace(fitted, tree=replace(fitted.tree, average="value"))
    if loss == "log_loss":
        return replace(fitted, notes=(NEWTON_LEAVES,))
    return replace(fitted, settings=None, notes=(f"A leaf's value is its best step under the {loss} loss.",))


_ENSEMBLES: dict[tuple[type, ...], Callable[[Reader], Parts]] = {
    (ensemble.RandomForestClassifier, ensemble.RandomForestRegressor): Reader.sampled,
    (ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor): Reader.sampled,
    (ensemble.BaggingClassifier, ensemble.BaggingRegressor): Reader.sampled,
    (ensemble.AdaBoostClassifier, ensemble.AdaBoostRegressor): Reader.adaboost,
    (ensemble.GradientBoostingClassifier, ensemble.GradientBoostingRegressor): Reader.gradient,
    _VOTING: Reader.voting,
}
READABLE = (*TREES, *(kind for kinds in _ENSEMBLES for kind in kinds))
