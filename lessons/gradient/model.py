"""The remembered model, with its scores after every round wherever a view needs them."""

from dataclasses import dataclass

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import UNSEEN, Dataset
from core.data.splits import Partition, sample_rows
from core.ensembles.gradient import BoostedModel, boost
from core.ensembles.gradient_inspection import Fit, inspect_round
from core.ensembles.losses import targets
from core.ensembles.pool import Progress
from core.ensembles.settings import BoostSettings
from lessons.common.pools import is_large_enough, whole_table
from lessons.common.sums import Canvas, canvas_for
from lessons.kit.cache import remembered
from lessons.kit.jobs import Job
from lessons.kit.source import Source, split

_FEWEST_SAMPLED = 300  # training rows, however many rounds and features there are
_SECONDS_A_NODE, _SECONDS_A_CELL = 2e-4, 1e-7


@dataclass(frozen=True)
class BoostSetup:
    source: Source
    settings: BoostSettings

    @property
    def rows(self) -> Partition:
        return split(self.source) if is_large_enough(self.source) else whole_table(self.source)


@dataclass(frozen=True)
class Shown:
    """`score` says which class's trees are in view."""

    setup: BoostSetup
    score: int


@dataclass(frozen=True, eq=False)
class Boosted:
    """Each array has the start first, and then every round.

    scores, drawn: (rounds + 1, rows or points, scores). F on the training rows, and on the canvas.
    losses: (rounds + 1,), for "training" and for each other role that has rows of its own.
    """

    model: BoostedModel
    canvas: Canvas
    scores: Floats
    drawn: Floats
    losses: dict[str, Floats]
    notices: tuple[str, ...]

    def fit(self, index: int, score: int) -> Fit:
        return inspect_round(self.model, index, score, self.scores[index])

    def worst_row(self, score: int) -> int:
        """The plotted row that the start misses by most."""
        rows = self.canvas.rows
        return int(rows[np.abs(self.fit(0, score).residuals[rows]).argmax()])


@remembered
def boosted(setup: BoostSetup) -> Boosted:
    rows, settings = setup.rows, setup.settings
    trees = settings.rounds * targets(rows.train).shape[1]
    depth = min(settings.depth or len(rows.train), len(rows.train).bit_length())
    seconds = trees * (_SECONDS_A_NODE * 2**depth + _SECONDS_A_CELL * depth * rows.train.X.size)
    return Job("Boosting", seconds, _train, (rows, settings), reports=True).result()


def _train(rows: Partition, settings: BoostSettings, progress: Progress) -> Boosted:
    cells_a_row = settings.rounds * len(rows.train.features) * targets(rows.train).shape[1]
    train = _sample(rows.train, max(_FEWEST_SAMPLED, limits.TRIAL_CELLS // cells_a_row))
    model, canvas = boost(train, settings, progress), canvas_for(train)
    stages = np.array(list(model.staged(np.vstack([train.X, canvas.points]))))
    y = targets(train)
    losses = {"training": np.array([model.loss.of(y, scores[: len(train)]).mean() for scores in stages])}
    for role, held_out in (("validation", rows.validation), ("test", rows.test)):
        if (
            held_out
            and held_out is not rows.train
            and (held_out.is_regression or (held_out.y != UNSEEN).any())
        ):
            losses[role] = model.losses(_sample(held_out, limits.PLOTTED_ROWS))
    notices = {
        f"To stay quick, {len(train):,} of the {len(rows.train):,} training rows train.": train
        is not rows.train,
        f"The plot shows {len(canvas.rows):,} of {len(train):,} rows.": len(canvas.rows) < len(train),
        f"All {len(train)} rows train: there are too few to hold any out.": rows.test is rows.train,
    }
    scores, drawn = np.split(stages, [len(train)], axis=1)
    return Boosted(model, canvas, scores, drawn, losses, tuple(filter(notices.get, notices)))


def _sample(data: Dataset, most: int) -> Dataset:
    return data if len(data) <= most else data.take(sample_rows(len(data), most))
