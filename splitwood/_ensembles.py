"""`splitwood ensemble` as estimators."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from operator import index
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from core.arrays import Floats, Ints, first_best
from core.data.dataset import Dataset
from core.ensembles.combiners import RULES, Verdict, combine
from core.ensembles.generation import generate_pool
from core.ensembles.gradient import BOOSTERS, BoostedModel
from core.ensembles.importance import by_impurity
from core.ensembles.pool import Pool
from core.ensembles.samples import Samples
from core.ensembles.stacking import stack
from core.errors import InputError
from splitwood._estimator import Classifier, Estimator, Regressor
from splitwood.commands.ensemble import (
    add_arguments,
    boost_settings,
    pool_rows,
    pool_settings,
    pool_weights,
    train_boosted,
)


@dataclass(eq=False, repr=False)
class _Ensemble(Estimator):
    method: str = "bagging"
    _: KW_ONLY
    members: int | None = None
    learner: str | None = None
    criterion: str | None = None
    max_depth: int | None = None
    max_features: int | None = None
    samples: Sequence[Sequence[int]] | None = None
    learning_rate: float | None = None
    start: float | None = None
    subsample: float | None = None
    reg_lambda: float | None = None
    gamma: float | None = None
    min_cover: float | None = None
    categorical: Sequence[str] | None = None
    random_state: int | np.random.RandomState | None = 0

    def _train(self, data: Dataset, validation: Dataset | None) -> None:
        options = self._options(add_arguments, "samples", "rule")
        options.samples, options.validation = self.samples, validation is not None
        self._model: Pool | BoostedModel
        if options.method in BOOSTERS:
            self._model, _ = train_boosted(boost_settings(options), data, validation)
        else:
            self._train_pool(options, data, validation)

    def _train_pool(self, options: argparse.Namespace, data: Dataset, validation: Dataset | None) -> None:
        settings = pool_settings(options, _read_samples)
        train, validation, _ = pool_rows(options, data, validation)
        self._model = pool = generate_pool(train, settings)
        if not len(pool):
            raise InputError(pool.stopped)
        self._weights, self._smoothed = pool_weights(options, pool, validation), bool(options.laplace)
        self._stack = stack(pool) if options.stack else None

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity that the trees remove: (features,)."""
        check_is_fitted(self)
        if (shares := by_impurity(self._model)) is None:
            raise AttributeError("feature_importances_ needs members that are all trees.")
        return shares


def _read_samples(samples: Any) -> Samples:
    try:
        return tuple(tuple(map(index, sample)) for sample in samples)
    except TypeError:
        raise InputError("samples needs a list for each member, of the numbers of its rows from 1.") from None


@dataclass(eq=False, repr=False, kw_only=True)
class EnsembleClassifier(Classifier, _Ensemble):
    """A pool of members, or boosted trees, for classes. The parameters are the flags of `splitwood ensemble`.

    `rule` combines a pool, and is "weighted-majority" if None. Its scores, scaled to add up to 1, are the
    probabilities. `reg_lambda` is λ, and `categorical` names columns of numbers that are codes.
    """

    rule: str | None = None
    weights: str | None = None
    laplace: bool = False
    stack: bool = False

    def _train(self, data: Dataset, validation: Dataset | None) -> None:
        if self.rule not in (None, *RULES):
            raise InputError(f"rule: {self.rule!r} is none of {', '.join(RULES)}.")
        if self.rule and (self.stack or self.method in tuple(BOOSTERS)):
            how = "stack learns to combine the members" if self.stack else "these trees are added up"
            raise InputError(f"rule has no meaning here: {how}.")
        if len(data.classes) < 2:
            raise InputError("y has only one class, so there is nothing to learn.")
        self._rule = self.rule or "weighted-majority"
        super()._train(data, validation)

    def _outputs(self, X: Floats) -> Floats:
        if isinstance(self._model, BoostedModel):
            return self._model.predict(X)
        if self._stack:
            return self._stack.predict(X)
        return np.vstack([_shares(verdict) for verdict in self._verdicts(self._model, X)])

    def _answers(self, X: Floats) -> Ints:
        if isinstance(self._model, BoostedModel) or self._stack:
            return first_best(self._outputs(X))
        return np.concatenate([verdict.winners.argmax(axis=1) for verdict in self._verdicts(self._model, X)])

    def _verdicts(self, pool: Pool, X: Floats) -> Iterator[Verdict]:
        for first in range(0, len(X), pool.most_rows):
            outputs = pool.outputs(X[first : first + pool.most_rows], self._weights, self._smoothed)
            yield combine(RULES[self._rule], outputs)


def _shares(verdict: Verdict) -> Floats:
    """The scores, scaled to add up to 1: (rows, classes). Where all are 0, all classes tie."""
    scores = verdict.folded
    top = scores.max(axis=1, keepdims=True)
    scores = np.where(verdict.winners, top, scores)  # so that a tie is not settled by rounding
    if verdict.rule.logarithmic:
        scores = np.exp(scores - np.where(np.isfinite(top), top, 0))
    scores = np.where(scores.any(axis=1, keepdims=True), scores, 1)
    return np.asarray(scores / scores.sum(axis=1, keepdims=True))


class EnsembleRegressor(Regressor, _Ensemble):
    """Averaged or boosted trees for numbers. The parameters are the flags of `splitwood ensemble`.

    `reg_lambda` is λ, and `categorical` names columns of numbers that are codes.
    """

    def _outputs(self, X: Floats) -> Floats:
        return self._model.mean(X)[:, None] if isinstance(self._model, Pool) else self._model.predict(X)
