"""Impurity measures, and the split criteria made from them.

A measure takes class proportions with the classes on the first axis, (J, ...) -> (...), so that one call
scores every candidate of every node. Variance takes the first two moments in their place.

Information gain and gain ratio are from Quinlan (1986); Gini, misclassification error and variance from
Breiman et al. (1984).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.notation import Math, bracket, formula, fraction, join, traced
from core.values import Names

_TINY = 1e-300
_MOST_TERMS = 6


def entropy(p: Floats) -> Floats:
    # The floor makes 0 log 0 come out as 0, and starting from 0.0 keeps a pure node from being −0.
    return np.asarray(0.0 - np.einsum("j...,j...->...", p, np.log2(np.maximum(p, _TINY))))


def gini(p: Floats) -> Floats:
    return np.asarray(1 - np.einsum("j...,j...->...", p, p))


def misclassification(p: Floats) -> Floats:
    return np.asarray(1 - p.max(axis=0))


def variance(moments: Floats) -> Floats:
    """Safe from cancellation only because callers centre the target on the node's mean first."""
    return np.asarray(moments[1] - moments[0] ** 2)


def _terms(counts: Floats, places: int, links: Sequence[str], term: Callable[[Math], Math]) -> Math:
    """A term of each class's share, with minus signs between them."""
    terms = {j: term(fraction(counts[j], counts.sum(), places)) for j in np.flatnonzero(counts).tolist()}
    return join(" − ", [traced(own, links[j]) if links else own for j, own in terms.items()], _MOST_TERMS)


def _entropy_numbers(counts: Floats, places: int, links: Sequence[str]) -> Math:
    return formula("−{}", _terms(counts, places, links, lambda share: formula("{} log₂ {}", share, share)))


def _gini_numbers(counts: Floats, places: int, links: Sequence[str]) -> Math:
    return formula("1 − {}", _terms(counts, places, links, lambda share: formula("{}²", bracket(share))))


def _misclassification_numbers(counts: Floats, places: int, links: Sequence[str]) -> Math:
    share = fraction(counts.max(), counts.sum(), places)
    return formula("1 − {}", traced(share, links[int(counts.argmax())]) if links else share)


@dataclass(frozen=True)
class ImpurityMeasure:
    """An impurity, and how it is written.

    numbers: puts class counts, to so many places, into `formula`, traced to the classes' links if given.
    """

    name: str
    symbol: str
    formula: str
    of: Callable[[Floats], Floats]
    numbers: Callable[[Floats, int, Sequence[str]], Math] | None
    unit: str = ""


ENTROPY = ImpurityMeasure("entropy", "H", "−Σ p_j log₂ p_j", entropy, _entropy_numbers, " bits")
GINI = ImpurityMeasure("Gini", "Gini", "1 − Σ p_j²", gini, _gini_numbers)
MISCLASSIFICATION = ImpurityMeasure(
    "misclassification", "Error", "1 − max p_j", misclassification, _misclassification_numbers
)
VARIANCE = ImpurityMeasure("variance", "Var", "Σ (y − mean)² / n", variance, None)


@dataclass(frozen=True)
class Criterion:
    """How splits are ranked: by the impurity that they remove, or by that over the split information."""

    title: str
    score_name: str
    measure: ImpurityMeasure
    is_ratio: bool = False

    @property
    def is_regression(self) -> bool:
        return self.measure is VARIANCE


CRITERIA = {
    "entropy": Criterion("Entropy", "information gain", ENTROPY),
    "gain-ratio": Criterion("Gain ratio", "gain ratio", ENTROPY, is_ratio=True),
    "gini": Criterion("Gini", "Gini decrease", GINI),
    "error": Criterion("Misclassification error", "error decrease", MISCLASSIFICATION),
    "variance": Criterion("Variance", "variance reduction", VARIANCE),
}
CRITERION_NAMES = Names({name: criterion.title for name, criterion in CRITERIA.items()})


def criteria_for(is_regression: bool) -> list[str]:
    return [name for name, criterion in CRITERIA.items() if criterion.is_regression == is_regression]
