"""Linear and logistic regression in NumPy alone: the baseline for trees, and the combiner of a stack."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.data.dataset import Dataset

_MOST_ONE_HOT = 20  # of a feature's commonest categories
_FARTHEST = 1e100  # a value's square must stay finite
_NEWTON_STEPS = 100
_TOLERANCE = 1e-8  # of the gradient, for each row


def softmax(scores: Floats) -> Floats:
    """(rows, classes) -> the same."""
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fit_logistic(X: Floats, labels: Ints, classes: int) -> tuple[Floats, Floats]:
    """The weights, (columns, classes), and intercepts, (classes,), of least log-loss + ½ Σ weight².

    That is scikit-learn's C = 1. A class that no row has scores −∞, and the first of only two scores 0.
    """
    present = np.unique(labels)
    design, truth = np.column_stack([X, np.ones(len(X))]), labels[:, None] == present
    is_free = np.ones((design.shape[1], len(present)))
    is_free[:, 0] = len(present) > 2
    is_penalised = np.append(np.ones(X.shape[1]), 0)[:, None]

    def loss(theta: Floats) -> float:
        scores = design @ theta
        return float(
            np.logaddexp.reduce(scores, axis=1).sum() - scores[truth].sum() + (theta[:-1] ** 2).sum() / 2
        )

    def curvature(direction: Floats) -> Floats:
        moved = p * (design @ direction)
        return np.asarray(
            is_free * (design.T @ (moved - p * moved.sum(axis=1, keepdims=True)) + is_penalised * direction)
        )

    theta = np.zeros(is_free.shape)
    for _ in range(_NEWTON_STEPS):
        p = softmax(design @ theta)
        gradient = is_free * (design.T @ (p - truth) + is_penalised * theta)
        if np.abs(gradient).max() <= _TOLERANCE * len(X):
            break
        step, before = _solve(curvature, -gradient), loss(theta)
        while loss(theta + step) > before:
            step /= 2
        theta += step
    weights, intercepts = np.zeros((X.shape[1], classes)), np.full(classes, -np.inf)
    weights[:, present], intercepts[present] = theta[:-1], theta[-1]
    return weights, intercepts


def _solve(times: Callable[[Floats], Floats], wanted: Floats) -> Floats:
    """Roughly the x for which times(x) is wanted, by conjugate gradients, which need no matrix."""
    x, left, direction = np.zeros(wanted.shape), wanted, wanted
    for _ in range(wanted.size):
        product, size = times(direction), np.vdot(left, left)
        length = size / np.vdot(direction, product)
        x, left = x + length * direction, left - length * product
        if np.vdot(left, left) <= 1e-3 * np.vdot(wanted, wanted):
            break
        direction = left + np.vdot(left, left) / size * direction
    return x


def fit_non_negative(X: Floats, y: Floats) -> tuple[Floats, float]:
    """Least squares with no negative weight (Lawson and Hanson, 1974): (columns,), and the intercept."""
    unit = float(y.std()) or 1.0
    A, b = (X - X.mean(axis=0)) / unit, (y - y.mean()) / unit
    weights = np.zeros(X.shape[1])
    for _ in range(3 * len(weights)):
        pull = np.where(weights > 0, 0, A.T @ (b - A @ weights))
        if pull.max() <= _TOLERANCE * len(X):
            break
        is_in = (weights > 0) | (np.arange(len(weights)) == pull.argmax())
        while True:
            best = np.zeros(len(weights))
            best[is_in] = np.linalg.lstsq(A[:, is_in], b)[0]
            if not len(falling := np.flatnonzero(best < 0)):
                break
            # Move towards the best until one weight reaches 0, and leave that one out.
            shares = weights[falling] / (weights - best)[falling]
            weights += shares.min() * (best - weights)
            is_in[falling[shares.argmin()]] = False
        weights = best
    return weights, float(y.mean() - X.mean(axis=0) @ weights)


@dataclass(frozen=True, eq=False)
class Encoding:
    """A table's features as columns of numbers. A number is standardised, after a gap takes the median.

    A common category has a column of 0 and 1: `feature` and `code`, both (such columns,), say which.
    """

    numeric: Ints
    medians: Floats
    means: Floats
    deviations: Floats
    feature: Ints
    code: Floats

    @classmethod
    def of(cls, train: Dataset) -> "Encoding":
        numbers = train.X[:, train.numeric].clip(-_FARTHEST, _FARTHEST)
        medians = np.array(
            [np.median(own[~np.isnan(own)]) if not np.isnan(own).all() else 0 for own in numbers.T]
        )
        filled = np.where(np.isnan(numbers), medians, numbers)
        offsets = filled - medians  # so that a constant's mean and deviation are exact
        means, deviations = medians + offsets.mean(axis=0), offsets.std(axis=0)
        common = [(f, code) for f in train.categorical.tolist() for code in _commonest(train.X[:, f])]
        feature, code = np.reshape(common, (-1, 2)).T
        return cls(
            train.numeric,
            medians,
            means,
            np.where(deviations > 0, deviations, 1),
            feature.astype(np.intp),
            code,
        )

    def __call__(self, X: Floats) -> Floats:
        """(rows, features) -> (rows, columns)."""
        numbers = X[:, self.numeric].clip(-_FARTHEST, _FARTHEST)
        standard = (np.where(np.isnan(numbers), self.medians, numbers) - self.means) / self.deviations
        return np.hstack([standard, X[:, self.feature] == self.code])


def _commonest(codes: Floats) -> Floats:
    present, counts = np.unique(codes[codes >= 0], return_counts=True)
    return np.sort(present[np.argsort(-counts, kind="stable")[:_MOST_ONE_HOT]])


@dataclass(frozen=True, eq=False)
class LinearModel:
    """weights: (columns, J), and intercepts: (J,), for J classes or one number."""

    encoding: Encoding
    weights: Floats
    intercepts: Floats
    is_regression: bool

    def outputs(self, X: Floats) -> Floats:
        """Class probabilities, (rows, classes), or numbers, (rows, 1)."""
        scores = self.encoding(X) @ self.weights + self.intercepts
        return scores if self.is_regression else softmax(scores)


def fit_linear(train: Dataset) -> LinearModel:
    """Least squares for a number, and logistic regression for classes."""
    encoding = Encoding.of(train)
    X = encoding(train.X)
    if not train.is_regression:
        return LinearModel(encoding, *fit_logistic(X, train.labels, len(train.classes)), False)
    weights = np.linalg.lstsq(X - X.mean(axis=0), train.y[:, None] - train.y.mean(), rcond=1e-10)[0]
    return LinearModel(encoding, weights, train.y.mean() - X.mean(axis=0) @ weights, True)
