"""The remembered model, with its scores after every round wherever a view needs them."""

from dataclasses import dataclass, replace

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.data.dataset import UNSEEN
from core.data.splits import Partition, sampled
from core.ensembles.evaluation import rows_to_boost
from core.ensembles.gradient import BoostedModel, boost
from core.ensembles.gradient_inspection import Fit, inspect_round
from core.ensembles.losses import targets
from core.ensembles.settings import BoostSettings
from core.explain.reading import scoring
from core.progress import Progress
from core.trees.routing import predict, score_of
from core.trees.weights import Weighing
from lessons.common.pools import rows_of
from lessons.common.sums import Canvas, canvas_for
from lessons.kit.cache import remembered
from lessons.kit.effort import boosting_seconds
from lessons.kit.jobs import Job
from lessons.kit.source import Source

_KEPT_CELLS = 5_000_000  # of the scores on the canvas


@dataclass(frozen=True)
class BoostSetup:
    source: Source
    settings: BoostSettings

    @property
    def rows(self) -> Partition:
        return rows_of(self.source)


@dataclass(frozen=True)
class Shown:
    """`score` says which class's trees are in view."""

    setup: BoostSetup
    score: int


@dataclass(frozen=True, eq=False)
class Boosted:
    """The start comes first, and then every round.

    scores: (rounds + 1, rows, scores). F on the training rows.
    kept: (points, scores), by round. F on the canvas, after as many of the rounds as there is room for.
    losses: (rounds + 1,), for "training" and for each other role that has rows of its own.
    """

    model: BoostedModel
    canvas: Canvas
    scores: Floats
    kept: dict[int, Floats]
    losses: dict[str, Floats]
    notices: tuple[str, ...]

    def drawn(self, done: int) -> Floats:
        """F on the canvas after so many rounds: (points, scores)."""
        last = max(each for each in self.kept if each <= done)
        scores = self.kept[last]
        for round_ in self.model.rounds[last:done]:
            scores = scores + self.model.settings.rate * round_.outputs(self.canvas.points)
        return scores

    def fit(self, index: int, score: int) -> Fit:
        return inspect_round(self.model, index, score, self.scores[index])

    def grown_on(self, index: int) -> Ints:
        """The plotted rows that a round's leaves count."""
        rows, drawn = self.canvas.rows, self.model.rounds[index].drawn
        return rows if drawn is None else rows[drawn[rows]]

    def worst_row(self, score: int) -> int:
        """The plotted row that the start misses by most."""
        rows = self.canvas.rows
        return int(rows[np.abs(self.fit(0, score).residuals[rows]).argmax()])


@remembered
def boosted(setup: BoostSetup) -> Boosted:
    rows, settings = setup.rows, setup.settings
    seconds = boosting_seconds(rows.train, settings)
    return Job("Boosting", seconds, _train, (rows, settings), reports=True).result()


@remembered
def tested(setup: BoostSetup) -> str:
    """How the finished model does on the test rows."""
    rows = setup.rows
    value = score_of(boosted(setup).model.predict(rows.test.X), rows.test)
    return scoring(value, rows.test, "training" if rows.test is rows.train else "test")


@remembered
def drawn_score(setup: BoostSetup, score: int) -> Floats:
    """One score on the canvas, at the start and after every round: (rounds + 1, points)."""
    run = boosted(setup)
    terms = (predict(each.trees[score].tree, run.canvas.points)[:, 0] for each in run.model.rounds)
    return np.cumsum([run.kept[0][:, score], *(setup.settings.rate * term for term in terms)], axis=0)


@remembered
def stopped(setup: BoostSetup) -> Boosted:
    """Only its losses, and its picture where the validation loss is least and at the end. It has no trees."""
    rows, settings = setup.rows, setup.settings
    seconds = boosting_seconds(rows.train, settings)
    label = f"Boosting at a rate of {settings.rate:g}"
    return Job(label, seconds, _stop, (rows, settings), reports=True).result()


def _stop(rows: Partition, settings: BoostSettings, progress: Progress) -> Boosted:
    run = _train(rows, settings, progress)
    best = int(run.losses["validation"].argmin()) if "validation" in run.losses else 0
    kept = {done: run.drawn(done) for done in (best, len(run.model))}
    model = replace(run.model, rounds=tuple(replace(each, trees=()) for each in run.model.rounds))
    return replace(run, model=model, scores=np.empty(0), kept=kept)


def _train(rows: Partition, settings: BoostSettings, progress: Progress) -> Boosted:
    train = rows_to_boost(rows.train, settings)
    model, canvas = boost(train, settings, progress), canvas_for(train)
    y, stages = targets(train), model.staged(np.vstack([train.X, canvas.points]))
    scores, kept = np.empty((len(model) + 1, *y.shape)), {}
    every = 1 + len(scores) * len(canvas.points) * y.shape[1] // _KEPT_CELLS
    for done, stage in enumerate(stages):
        scores[done] = stage[: len(train)]
        if done % every == 0:
            kept[done] = stage[len(train) :].copy()
    weights = Weighing.of(train, settings.class_weight).rows
    losses = {"training": np.array([np.average(model.loss.of(y, each), weights=weights) for each in scores])}
    for role, held_out in (("validation", rows.validation), ("test", rows.test)):
        is_own = held_out and held_out is not rows.train
        if is_own and (held_out.is_regression or (held_out.y != UNSEEN).any()):
            losses[role] = model.losses(sampled(held_out, limits.PLOTTED_ROWS))
    is_sampled = train is not rows.train
    notices = {
        "Sums, counts and losses are weighted by class.": weights is not None,
        f"To stay quick, {len(train):,} of the {len(rows.train):,} training rows train.": is_sampled,
        f"The plot shows {len(canvas.rows):,} of {len(train):,} rows.": len(canvas.rows) < len(train),
        f"All {len(train)} rows train: there are too few to hold any out.": rows.test is rows.train,
    }
    return Boosted(model, canvas, scores, kept, losses, tuple(filter(notices.get, notices)))
