"""Choice: keep some of a pool's members, judged on validation rows.

The greedy strategy is that of Caruana et al. (2004), "Ensemble selection from libraries of models", without
replacement.
"""

from dataclasses import dataclass

import numpy as np

from core import limits
from core.arrays import TIE, Bools, Floats, Ints, first_best
from core.data.dataset import Dataset
from core.ensembles.combiners import Outputs
from core.ensembles.curves import tallies
from core.ensembles.diversity import MEASURES, count_pairs

STRATEGIES = {
    "best-k": "Best k",
    "greedy": "Greedy forward",
    "diverse": "Accuracy with diversity",
}


@dataclass(frozen=True, eq=False)
class Pick:
    """One step: the candidate of the highest merit joins.

    merits: (members,). NaN for those that were already in.
    diversities: (members,). Each one's mean diversity from those that were already in, from 0 to 1.
    chosen: the members so far, in the order of joining.
    accuracy: that of their majority vote.
    """

    merits: Floats
    diversities: Floats
    chosen: tuple[int, ...]
    accuracy: float

    @property
    def member(self) -> int:
        return self.chosen[-1]

    @property
    def tied(self) -> Ints:
        """The other candidates of the same merit."""
        equal = np.flatnonzero(np.isclose(self.merits, self.merits[self.member], rtol=TIE, atol=0))
        return np.setdiff1d(equal, self.member)


@dataclass(frozen=True, eq=False)
class ForwardSelection:
    """accuracies: (members,), each on its own. `balance` is the share of the merit that diversity has."""

    strategy: str
    balance: float
    accuracies: Floats
    picks: tuple[Pick, ...]

    @property
    def best(self) -> Pick:
        """The step with the most accurate vote, and among equals the fewest members."""
        return self.picks[int(first_best(np.array([pick.accuracy for pick in self.picks])))]


def choose(
    outputs: Outputs, truth: Ints, strategy: str, measure: str = "disagreement", balance: float = 0.5
) -> ForwardSelection:
    """Add members one at a time. outputs: (members, rows, classes); truth: (rows,).

    A candidate's merit is its own accuracy (best-k), the accuracy of the vote with it added (greedy),
    or its accuracy mixed with its diversity from those already in (diverse). Ties go to the first member.
    """
    right = outputs.labels == truth
    accuracies = right.mean(axis=1)
    apart = MEASURES[measure].diversity(count_pairs(right))
    tally = np.zeros(outputs.votes.shape[1:])
    chosen: list[int] = []
    picks = []
    for _ in range(min(len(right), limits.PICKS)):
        diversities = apart[chosen].mean(axis=0) if chosen else np.zeros(len(right))
        if strategy == "greedy":
            merits = _vote_accuracy(tally + outputs.votes, truth)
        elif strategy == "diverse" and chosen:
            merits = (1 - balance) * accuracies + balance * diversities
        else:
            merits = accuracies.copy()
        merits[chosen] = np.nan
        chosen.append(int(first_best(np.nan_to_num(merits, nan=-1))))
        tally += outputs.votes[chosen[-1]]
        picks.append(Pick(merits, diversities, tuple(chosen), float(_vote_accuracy(tally, truth))))
    return ForwardSelection(strategy, balance, accuracies, tuple(picks))


def vote_right(said: np.ndarray, rows: Dataset) -> Bools:
    """Where the majority is right, with a tie going to the first class. said: (voters, rows) -> (rows,)."""
    return np.asarray(tallies(said, len(rows.classes)).argmax(axis=1) == rows.labels)


def is_drawn(said: np.ndarray, classes: int) -> Bools:
    """Where several classes tie for the most votes: (voters, rows) -> (rows,)."""
    votes = tallies(said, classes)
    return np.asarray((votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1)


def _vote_accuracy(tally: Floats, truth: Ints) -> Floats:
    """(..., rows, classes) -> (...). Counts are exact, so argmax finds the first of tied classes."""
    return np.asarray((tally.argmax(axis=-1) == truth).mean(axis=-1))
