"""An ensemble's answers and errors as members join it, by its method's own rule: a vote, or a mean."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, first_best
from core.data.dataset import Dataset
from core.ensembles.pool import Pool


@dataclass(frozen=True, eq=False)
class Growth:
    """On some rows. An answer is a class's index or a number; an error is a share or a mean square.

    alone: (members, rows). Each member's own answers.
    together: (members, rows). The answer of the first t + 1 members. NaN where none of them may speak.
    """

    data: Dataset
    alone: Floats
    together: Floats
    member_errors: Floats
    errors: Floats

    @property
    def average_error(self) -> float:
        """Of a member alone."""
        return float(self.member_errors.mean())

    def score(self, index: int) -> float:
        """The accuracy or the mean squared error, once that member has joined."""
        return float(self.errors[index] if self.data.is_regression else 1 - self.errors[index])


def growth(pool: Pool, data: Dataset) -> Growth:
    alone = pool.answers(data.X)
    together = running(pool, alone)
    return Growth(data, alone, together, _errors(alone, data), _errors(together, data))


def out_of_bag(pool: Pool, training: Growth) -> Growth | None:
    """The same for the training rows, each judged only by the members that never drew it."""
    if pool.draws is None:
        return None
    alone = np.where(pool.draws == 0, training.alone, np.nan)
    together = running(pool, alone)
    return Growth(pool.data, alone, together, _errors(alone, pool.data), _errors(together, pool.data))


def running(pool: Pool, alone: Floats) -> Floats:
    """The ensemble's answer after each member, leaving out NaN answers: (members, rows) -> the same."""
    speaks = ~np.isnan(alone)
    said = np.where(speaks, alone, 0)
    voices = speaks.cumsum(axis=0)
    if pool.data.is_regression:
        return np.asarray(said.cumsum(axis=0) / np.where(voices > 0, voices, np.nan))
    rows = np.arange(alone.shape[1])
    tally = np.zeros((len(pool.data.classes), len(rows)))
    together = np.empty(alone.shape)
    for t, weight in enumerate(pool.weights):
        tally[said[t].astype(np.intp), rows] += weight * speaks[t]
        together[t] = first_best(tally.T)
    return np.where(voices > 0, together, np.nan)


def tallies(said: np.ndarray, classes: int, weights: Floats | None = None) -> Floats:
    """The votes for each class, or their weight. said: (members, rows), class indexes -> (rows, classes)."""
    rows = said.shape[1]
    cells = said.astype(np.intp) + classes * np.arange(rows)
    totals = np.bincount(cells.ravel(), None if weights is None else weights.repeat(rows), rows * classes)
    return np.asarray(totals, dtype=np.float64).reshape(rows, classes)


def lead(pool: Pool, alone: Floats, members: int) -> Floats:
    """How far the first members' winning class is ahead, as a share of their weight: (rows,)."""
    weights = pool.weights[:members]
    second, first = np.sort(tallies(alone[:members], len(pool.data.classes), weights), axis=1)[:, -2:].T
    return np.asarray((first - second) / weights.sum())


def _errors(answers: Floats, data: Dataset) -> Floats:
    """(members, rows) -> (members,), over the rows that have an answer; NaN if none has."""
    answered = ~np.isnan(answers)
    rows = answered.sum(axis=1)
    return np.asarray(
        np.where(answered, data.losses(answers), 0).sum(axis=1) / np.where(rows > 0, rows, np.nan)
    )
