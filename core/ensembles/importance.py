"""Which features an ensemble leans on: by the impurity that they remove, and by shuffling them.

Breiman (2001), "Random forests". That impurity favours a column of many values is shown by Strobl et al.
(2007), "Bias in random forest variable importance measures".
"""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import TIE, Bools, Floats, spread
from core.data.dataset import Column, Dataset
from core.data.splits import sample_rows
from core.ensembles.curves import running
from core.ensembles.gradient import BoostedModel
from core.ensembles.pool import Pool, TreeMember
from core.errors import InputError
from core.progress import Progress, unwatched
from core.trees.reading import importance

REPEATS = 5
_MOST_ROWS = 2_000  # that judge a shuffle

Ensemble = Pool | BoostedModel


@dataclass(frozen=True, eq=False)
class Shuffles:
    """`error` is with no column shuffled, and errors, (features, repeats), with one."""

    error: float
    errors: Floats

    @property
    def rises(self) -> Floats:
        rises = self.errors.mean(axis=1) - self.error
        return np.where(np.abs(rises) > TIE * self.error, rises, 0.0)

    @property
    def spreads(self) -> Floats:
        return spread(self.errors, axis=1)


def by_impurity(model: Ensemble) -> Floats | None:
    """Shares, (features,); or None if some member is no tree.

    A pool averages the shares of its trees that split, by their weights. Boosted trees add up their gains
    instead, since a late tree that fits next to nothing should not count as much as the first.
    """
    totals = np.zeros(len(model.data.features))
    if isinstance(model, BoostedModel):
        for tree in (fitted.tree for round_ in model.rounds for fitted in round_.trees):
            np.add.at(totals, tree.feature[tree.internal], tree.gain[tree.internal])
    else:
        for member, weight in zip(model.members, model.weights, strict=True):
            if not isinstance(member, TreeMember):
                return None
            totals += weight * importance(member.tree)
    return totals / totals.sum() if totals.any() else totals


def by_permutation(
    model: Ensemble, unseen: Dataset | None = None, seed: int = 0, progress: Progress = unwatched
) -> Shuffles:
    """The error with each column shuffled in turn, on `unseen` rows or else on a pool's out-of-bag rows."""
    if isinstance(model, Pool) and not len(model):
        raise InputError(f"There are no members whose features could be judged. {model.stopped}")
    rows, may_speak = (unseen, None) if unseen is not None else _out_of_bag(model)
    kept = sample_rows(len(rows), _MOST_ROWS)
    rows, may_speak = rows.take(kept), None if may_speak is None else may_speak[:, kept]
    rng = np.random.default_rng(seed)
    errors = np.empty((len(rows.features), REPEATS))
    for feature in range(len(rows.features)):
        copies = np.tile(rows.X, (REPEATS, 1, 1))
        copies[:, :, feature] = rng.permuted(copies[:, :, feature], axis=1)
        errors[feature] = _errors(model, copies, rows, may_speak)
        progress((feature + 1) / len(errors))
    return Shuffles(float(_errors(model, rows.X[None], rows, may_speak)[0]), errors)


def with_random_column(data: Dataset, seed: int, highest: int = 0) -> Dataset:
    """One more feature, which has a different value in every row and says nothing of the target.

    It runs up to the number of rows, or to `highest` for test rows, which must match the training rows.
    """
    name = "random number"
    while name in data.feature_names:
        name += "'"
    numbers = np.random.default_rng([seed, 2]).permutation(len(data)) + 1.0
    numbers *= (highest or len(data)) / len(data)
    return replace(data, features=(*data.features, Column(name)), X=np.column_stack([data.X, numbers]))


def _out_of_bag(model: Ensemble) -> tuple[Dataset, Bools]:
    """The training rows that some member never drew, and which members those are: (members, rows)."""
    if not isinstance(model, Pool) or model.draws is None or model.draws.all():
        raise InputError("No training row is out of bag, so shuffling needs validation rows.")
    left_out = model.draws == 0
    judged = left_out.any(axis=0)
    return model.data.take(judged), left_out[:, judged]


def _errors(model: Ensemble, copies: Floats, rows: Dataset, may_speak: Bools | None) -> Floats:
    """The share wrong or the mean squared error, on each copy: (copies, rows, features) -> (copies,)."""
    X = copies.reshape(-1, copies.shape[2])
    if isinstance(model, BoostedModel):
        answers = model.answer(model.scores(X))
    else:
        alone = model.answers(X)
        if may_speak is not None:
            alone[~np.tile(may_speak, len(copies))] = np.nan
        answers = running(model, alone)[-1]
    return np.asarray(rows.losses(answers.reshape(len(copies), len(rows))).mean(axis=1))
