"""The chi-square, Student and binomial distributions, in plain Python so that they run in a browser too.

With whole degrees of freedom, each tail is a finite sum (Abramowitz and Stegun, sections 26.4 and 26.7).
"""

from collections.abc import Callable
from functools import lru_cache
from math import atan, comb, cos, erfc, exp, fsum, lgamma, log, pi, sin, sqrt

import numpy as np

from core.arrays import Floats


def chi_square_tail(statistic: float, freedom: int) -> float:
    """P(χ² > statistic)."""
    half, is_odd = statistic / 2, freedom % 2
    if half <= 0:
        return 1.0
    powers = (k + is_odd / 2 for k in range(freedom // 2))
    terms = fsum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(terms + (erfc(sqrt(half)) if is_odd else 0), 1.0)


def student_tail(t: float, freedom: int) -> float:
    """P(T > t)."""
    angle, is_odd = atan(t / sqrt(freedom)), freedom % 2
    term, series = cos(angle) ** is_odd, 0.0
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    within = 2 / pi * (angle + sin(angle) * series) if is_odd else sin(angle) * series
    return (1 - within) / 2


@lru_cache(256)
def chi_square_critical(level: float, freedom: int) -> float:
    """The statistic that is exceeded with probability `level`."""
    return _where_tail_is(level, lambda statistic: chi_square_tail(statistic, freedom))


@lru_cache(256)
def student_critical(level: float, freedom: int) -> float:
    """The t that is exceeded with probability `level`, which is at most a half."""
    return _where_tail_is(level, lambda t: student_tail(t, freedom))


def binomial(trials: int, chance: float) -> Floats:
    """The probability of 0, 1, ... or all successes, in up to 1,000 trials: (trials + 1,)."""
    ways = np.array([float(comb(trials, k)) for k in range(trials + 1)])
    successes = np.arange(trials + 1)
    return np.asarray(ways * chance**successes * (1 - chance) ** (trials - successes))


def _where_tail_is(level: float, tail: Callable[[float], float]) -> float:
    """By bisection, to the last digit."""
    low, high = 0.0, 1.0
    while tail(high) > level:
        low, high = high, 2 * high
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if tail(middle) > level else (low, middle)
    return high
