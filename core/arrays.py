"""Names for the array types, and the few array idioms that several algorithms share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]

# Scores closer than this, relative to their scale, are tied: rounding must neither make nor break a tie.
TIE = 1e-9


def first_best(scores: Floats) -> Ints:
    """The first of the highest non-negative scores in each row: (..., J) -> (...)."""
    # Along a short last axis, NumPy finds a maximum several times sooner if that axis is laid out first.
    top = np.asarray(scores, order="F" if scores.shape[-1] < 10 else "K").max(axis=-1, keepdims=True)
    return np.asarray((scores >= top * (1 - TIE)).argmax(axis=-1))


def spread(values: Floats, axis: int) -> Floats:
    """The sample standard deviation, also of values whose squares would overflow, as squared errors' may."""
    unit = np.ldexp(1.0, np.frexp(np.abs(np.nan_to_num(values)).max(initial=0))[1])  # dividing by it is exact
    return np.asarray((values / unit).std(axis=axis, ddof=1) * unit)


def starts_of(lengths: Ints) -> Ints:
    """Where each stretch begins, when stretches of these lengths lie end to end."""
    return np.asarray(lengths.cumsum() - lengths)


def runs(starts: Ints, lengths: Ints) -> Ints:
    """The ranges start, start + 1, ... of the given lengths, end to end."""
    return np.asarray(np.arange(lengths.sum()) + np.repeat(starts - starts_of(lengths), lengths))


def sum_by(group: Ints, values: Floats, groups: int) -> Floats:
    """Add up the rows of `values` by group: (n, J) -> (groups, J)."""
    width = values.shape[1]
    cells = (group[:, None] * width + np.arange(width)).ravel()
    totals = np.bincount(cells, values.ravel(), groups * width)
    return totals.astype(np.float64, copy=False).reshape(groups, width)
