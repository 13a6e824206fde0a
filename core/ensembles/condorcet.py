"""Condorcet's jury theorem: how often a majority of equally able voters is right.

Condorcet (1785); for classifiers, Hansen and Salamon (1990), "Neural network ensembles".
"""

import numpy as np

from core.arrays import Floats, Ints


def majority_accuracy(voters: Ints | int, accuracy: float, correlation: float = 0.0) -> Floats:
    """The chance that the majority is right, for each number of voters. A coin settles a drawn vote.

    With probability `correlation` all the voters copy one vote, and otherwise they vote independently.
    That makes it the correlation between any two voters' errors.
    """
    from scipy.stats import binom

    independent = binom.sf(voters // 2, voters, accuracy) + binom.pmf(voters / 2, voters, accuracy) / 2
    return np.asarray(correlation * accuracy + (1 - correlation) * independent)


def right_votes(voters: int, accuracy: float, correlation: float = 0.0) -> Floats:
    """The chance that 0, 1, ... or all of the voters are right: (voters + 1,)."""
    from scipy.stats import binom

    chances = (1 - correlation) * binom.pmf(np.arange(voters + 1), voters, accuracy)
    chances[[0, -1]] += correlation * np.array([1 - accuracy, accuracy])
    return np.asarray(chances)
