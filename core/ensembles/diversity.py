"""How differently members err. It all starts from `right`, (members, rows): who is right on which row.

The measures are those of Kuncheva and Whitaker (2003), "Measures of diversity in classifier ensembles".
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from core.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Pairs:
    """Counts of rows for every pair of members: four arrays of (first member, second member)."""

    a: Floats  # both right
    b: Floats  # only the first right
    c: Floats  # only the second right
    d: Floats  # both wrong

    @property
    def rows(self) -> Floats:
        return self.a + self.b + self.c + self.d


def count_pairs(right: Bools) -> Pairs:
    hit = right.astype(np.float64)
    a = hit @ hit.T
    b = hit.sum(axis=1)[:, None] - a
    return Pairs(a, b, b.T, right.shape[1] - a - b - b.T)


def contested_rows(right: Bools) -> Ints:
    """The rows that some member gets wrong: the most missed first, and those missed alike side by side."""
    order = np.lexsort([*right[::-1], right.sum(axis=0)])
    return order[~right[:, order].all(axis=0)]


def ranked_pairs(diversity: Floats) -> list[tuple[int, int]]:
    """The distinct pairs, from the most diverse to the most alike. diversity: (members, members)."""
    return sorted(combinations(range(len(diversity)), 2), key=lambda pair: -diversity[pair])


def _ratio(top: Floats | float, bottom: Floats | float) -> Floats:
    """NaN where the measure is undefined, as Q is for a member that makes no mistake."""
    return np.asarray(top / np.where(bottom == 0, np.nan, bottom))


def _q(n: Pairs) -> Floats:
    return _ratio(n.a * n.d - n.b * n.c, n.a * n.d + n.b * n.c)


def _correlation(n: Pairs) -> Floats:
    return _ratio(n.a * n.d - n.b * n.c, np.sqrt((n.a + n.b) * (n.c + n.d) * (n.a + n.c) * (n.b + n.d)))


@dataclass(frozen=True)
class DiversityMeasure:
    """A pairwise measure, and the values that it takes for the most alike and the most diverse pair."""

    title: str
    of: Callable[[Pairs], Floats]
    alike: float
    diverse: float
    idea: str

    def diversity(self, pairs: Pairs) -> Floats:
        """The measure on a scale from 0 (alike) to 1 (diverse). An undefined value shows no diversity."""
        return np.nan_to_num((self.of(pairs) - self.alike) / (self.diverse - self.alike))


MEASURES = {
    "disagreement": DiversityMeasure(
        "Disagreement", lambda n: (n.b + n.c) / n.rows, 0, 1, "The share of rows on which just one is right."
    ),
    "double-fault": DiversityMeasure(
        "Double fault", lambda n: n.d / n.rows, 1, 0, "The share of rows on which both are wrong."
    ),
    "q": DiversityMeasure(
        "Q statistic", _q, 1, -1, "1 if they err together, 0 if independently, −1 if apart."
    ),
    "correlation": DiversityMeasure(
        "Correlation", _correlation, 1, -1, "The correlation of their being right."
    ),
}


def mean_over_pairs(values: Floats) -> float:
    """The mean of a (members, members) measure over the distinct pairs for which it is defined."""
    distinct = values[np.triu_indices(len(values), k=1)]
    defined = distinct[~np.isnan(distinct)]
    return float(defined.mean()) if len(defined) else np.nan


def group_measures(right: Bools) -> dict[str, float]:
    """The measures that look at two or more members all at once, by title."""
    members = len(right)
    hits = right.sum(axis=0)
    misses = members - hits
    accuracy = hits.mean() / members
    kohavi_wolpert = (hits * misses).mean() / members**2
    one_fails = misses.mean() / members
    two_fail = (misses * (misses - 1)).mean() / (members * (members - 1))
    measures = {
        "Entropy": np.minimum(hits, misses).mean() / (members // 2),
        "Kohavi-Wolpert variance": kohavi_wolpert,
        "Kappa": 1 - _ratio(kohavi_wolpert * members, (members - 1) * accuracy * (1 - accuracy)),
        "Difficulty": (hits / members).var(),
        "Generalised diversity": 1 - _ratio(two_fail, one_fails),
        "Coincident failure": hits[misses > 0].mean() / (members - 1) if misses.any() else 0,
    }
    return {title: float(value) for title, value in measures.items()}
