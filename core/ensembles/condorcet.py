"""Condorcet's jury theorem: how often a majority of equally able voters is right.

Condorcet (1785); for classifiers, Hansen and Salamon (1990), "Neural network ensembles".
"""

import numpy as np

from core.arrays import Floats, Ints
from core.distributions import binomial


def majority_accuracy(voters: Ints | int, accuracy: float, correlation: float = 0.0) -> Floats:
    """The chance that the majority is right, for each number of voters. A coin settles a drawn vote.

    With probability `correlation` all the voters copy one vote, and otherwise they vote independently.
    That makes it the correlation between any two voters' errors.
    """
    independent = np.vectorize(_independent_majority, [float])(voters, accuracy)
    return np.asarray(correlation * accuracy + (1 - correlation) * independent)


def _independent_majority(voters: int, accuracy: float) -> float:
    lead = 2 * np.arange(voters + 1) - voters
    return float(binomial(voters, accuracy) @ np.heaviside(lead, 0.5))


def right_votes(voters: int, accuracy: float, correlation: float = 0.0) -> Floats:
    """The chance that 0, 1, ... or all of the voters are right: (voters + 1,)."""
    chances = (1 - correlation) * binomial(voters, accuracy)
    chances[[0, -1]] += correlation * np.array([1 - accuracy, accuracy])
    return np.asarray(chances)
