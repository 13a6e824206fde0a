"""What gradient boosting lowers. A score F has a row for each row of the table, and a column for each tree
of a round: one for a number or for two classes, and otherwise one for each class."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset

_LEAST_SHARE = 1e-15  # keeps the log of an absent class's share finite


@dataclass(frozen=True)
class Loss:
    """The arrays are (rows, scores), and `y` holds the number, or 1 and 0 for the classes.

    start: the constant score of least loss, from the means of y: (scores,).
    expected: from the scores, the model's own guess at y: F itself, or p. The residual is y less this.
    curvature: from that guess, the loss's second derivative.
    of: from y and the scores, each row's loss: (rows,).
    """

    title: str
    start: Callable[[Floats], Floats]
    expected: Callable[[Floats], Floats]
    curvature: Callable[[Floats], Floats]
    of: Callable[[Floats, Floats], Floats]


def _log(share: Floats) -> Floats:
    return np.log(np.maximum(share, _LEAST_SHARE))


def _sigmoid(scores: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -scores))


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))


SQUARED_ERROR = Loss(
    "mean squared error",
    start=lambda mean: mean,
    expected=lambda F: F,
    curvature=np.ones_like,
    of=lambda y, F: ((y - F) ** 2)[:, 0],
)
LOG_LOSS = Loss(
    "log-loss",
    start=lambda share: _log(share) - _log(1 - share),
    expected=_sigmoid,
    curvature=lambda p: p * (1 - p),
    of=lambda y, F: np.logaddexp(0, (1 - 2 * y) * F)[:, 0],
)
SOFTMAX_LOSS = Loss(
    "log-loss",
    start=_log,
    expected=lambda F: np.exp(_log_softmax(F)),
    curvature=lambda p: p * (1 - p),
    of=lambda y, F: 0.0 - (y * _log_softmax(F)).sum(axis=1),
)


def loss_for(data: Dataset) -> Loss:
    return SQUARED_ERROR if data.is_regression else LOG_LOSS if len(data.classes) == 2 else SOFTMAX_LOSS


def targets(data: Dataset) -> Floats:
    """y, (rows, scores). Of two classes, the second is 1."""
    if data.is_regression:
        return data.y[:, None]
    is_class = data.labels[:, None] == np.arange(len(data.classes))
    return np.array(is_class[:, 1:] if len(data.classes) == 2 else is_class, dtype=np.float64)
