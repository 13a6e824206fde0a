"""Stacking: a linear model learns how to combine the members, from answers on rows they never saw.

Wolpert (1992), "Stacked generalization"; with probabilities, Ting and Witten (1999), "Issues in stacked
generalization"; for a number, Breiman (1996), "Stacked regressions".
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, first_best
from core.data.dataset import Dataset
from core.ensembles.algorithms import scikit_learn
from core.ensembles.generation import generate_pool
from core.ensembles.pool import Pool, TreeMember
from core.errors import InputError
from core.linear import fit_logistic, fit_non_negative, softmax
from core.progress import Progress, unwatched
from core.trees.cross_validation import deal_folds

FOLDS = 5
_ITERATIONS = 1_000


@dataclass(frozen=True, eq=False)
class Combiner:
    """A class's score is its intercept + Σ weight × probability, and a softmax makes them probabilities.

    weights: (classes scored, members, classes read). intercepts: (classes,), −∞ for one that no row has.
    Of two classes, only the second is scored and read: the first's score is 0, and its probability is 1 − p.
    For a number there is one score, which is the prediction.
    """

    weights: Floats
    intercepts: Floats

    def scores(self, support: Floats) -> Floats:
        """(members, rows, classes) -> (rows, classes)."""
        return np.asarray(np.einsum("ktj,trj->rk", self.weights, support) + self.intercepts)

    def predict(self, support: Floats) -> Floats:
        scores = self.scores(support)
        return scores if scores.shape[1] == 1 else softmax(scores)

    @property
    def member_weights(self) -> Floats:
        """How much a member's probability of a class adds to that class's score, on average: (members,)."""
        own_class = np.einsum("jtj->tj", self.weights)
        return np.asarray(own_class.sum(axis=1) / max(1, np.count_nonzero(self.weights.any(axis=(1, 2)))))


@dataclass(frozen=True, eq=False)
class Stack:
    """`pool` was fitted on all training rows. fold: (rows,).

    out_of_fold: (members, rows, classes). Each row's probabilities from the fits that left its fold out.
    """

    pool: Pool
    fold: Ints
    out_of_fold: Floats
    combiner: Combiner

    def predict(self, X: Floats) -> Floats:
        """Class probabilities, (rows, classes), or numbers, (rows, 1)."""
        return np.vstack([self.combiner.predict(outputs.support) for outputs in self.pool.batches(X)])


def stack(pool: Pool, progress: Progress = unwatched) -> Stack:
    """Train the pool's members again without each fold, and learn from what they say of that fold."""
    data = pool.data
    if len(data) > pool.most_rows:
        raise InputError(f"Stacking these members takes up to {pool.most_rows:,} rows, not {len(data):,}.")
    fold = deal_folds(data, FOLDS, pool.settings.seed)
    out_of_fold = np.empty((len(pool), len(data), len(data.classes) or 1))
    for left_out in range(FOLDS):
        others = generate_pool(data.take(fold != left_out), pool.settings)
        if len(others) != len(pool):
            raise InputError("Stacking needs the same members in every fold, as a mixed pool has.")
        out_of_fold[:, fold == left_out] = others.outputs(data.X[fold == left_out]).support
        progress((left_out + 1) / FOLDS)
    return Stack(pool, fold, out_of_fold, learn_combiner(pool, out_of_fold))


@dataclass(frozen=True, eq=False)
class StackingStudy:
    """A stack beside the mistake that folds prevent. A score is an accuracy, or a mean squared error.

    leaky: the combiner that learns from what members say of the very rows that trained them.
    seen, unseen: (members,). Each one's score on the training rows, when fitted with and without them.
    score, leaky_score: the two combiners', on test rows.
    """

    stack: Stack
    leaky: Combiner
    seen: Floats
    unseen: Floats
    score: float
    leaky_score: float


def study_stacking(pool: Pool, test: Dataset, progress: Progress = unwatched) -> StackingStudy:
    stacked, own_rows = stack(pool, progress), pool.outputs(pool.data.X).support
    leaky, support = learn_combiner(pool, own_rows), pool.outputs(test.X).support
    seen, unseen = _score(own_rows, pool.data), _score(stacked.out_of_fold, pool.data)
    on_test = (float(_score(each.predict(support), test)) for each in (stacked.combiner, leaky))
    return StackingStudy(stacked, leaky, seen, unseen, *on_test)


def _score(outputs: Floats, rows: Dataset) -> Floats:
    """(..., rows, classes) -> (...)."""
    each = rows.losses(outputs[..., 0]) if rows.is_regression else first_best(outputs) == rows.labels
    return np.asarray(each.mean(axis=-1))


def learn_combiner(pool: Pool, support: Floats) -> Combiner:
    """From what the pool's members say of its training rows: (members, rows, classes)."""
    if pool.data.is_regression:
        # Members agree too closely for weights of either sign to be stable.
        mix, intercept = fit_non_negative(support[..., 0].T, pool.data.y)
        return Combiner(mix.reshape(1, -1, 1), np.array([intercept]))
    (members, rows, classes), labels = support.shape, pool.data.labels
    present = np.unique(labels)
    read = present[1:] if len(present) <= 2 else present
    # A pool of trees needs no scikit-learn, and so stacks in a browser too.
    is_ours = len(present) == 1 or all(isinstance(member, TreeMember) for member in pool.members)
    table = support[:, :, read].transpose(1, 0, 2).reshape(rows, -1)
    learned, intercepts = (fit_logistic if is_ours else _as_scikit_learn)(table, labels, classes)
    weights = np.zeros((classes, members, classes))
    weights[:, :, read] = learned.T.reshape(classes, members, len(read))
    return Combiner(weights, intercepts)


def _as_scikit_learn(table: Floats, labels: Ints, classes: int) -> tuple[Floats, Floats]:
    """`fit_logistic`, stopped where scikit-learn stops, so that a stack of its models equals its own."""
    from sklearn.linear_model import LogisticRegression

    with scikit_learn():
        model = LogisticRegression(max_iter=_ITERATIONS).fit(table, labels)
    weights, intercepts = np.zeros((table.shape[1], classes)), np.full(classes, -np.inf)
    scored = model.classes_[-len(model.coef_) :]
    intercepts[model.classes_] = 0
    weights[:, scored], intercepts[scored] = model.coef_.T, model.intercept_
    return weights, intercepts
