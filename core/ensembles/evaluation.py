"""A pool with the rows that judge it, cut down to what can be trained and shown while a visitor waits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np

from core import limits
from core.arrays import Bools, Floats
from core.data.dataset import Dataset
from core.data.splits import Partition, flip_labels, model_seed, partition, sampled
from core.ensembles.combiners import Outputs
from core.ensembles.curves import Growth, growth, out_of_bag
from core.ensembles.generation import generate_pool
from core.ensembles.losses import targets
from core.ensembles.pool import Pool
from core.ensembles.settings import BoostSettings, PoolSettings
from core.progress import Progress, unwatched

_FEWEST_SAMPLED = 300  # training rows, however many members and features there are
_MOST_SPLITS = 10  # unless the visitor says how many


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The pool saw `pool.data` only. Validation rows may weigh and choose its members; test rows only report.

    flipped: (training rows,). Those that were given a wrong label on purpose.
    """

    pool: Pool
    validation: Dataset
    test: Dataset
    flipped: Bools
    notices: tuple[str, ...]

    @cached_property
    def on_training(self) -> Growth:
        return growth(self.pool, self.pool.data)

    @cached_property
    def on_out_of_bag(self) -> Growth | None:
        return out_of_bag(self.pool, self.on_training)

    @cached_property
    def on_test(self) -> Growth:
        return growth(self.pool, self.test)

    @cached_property
    def flipped_weight(self) -> Floats:
        """The share of AdaBoost's weight on the wrongly labelled rows after each round: (members,)."""
        return np.array([round_.after[self.flipped].sum() for round_ in self.pool.rounds])

    @cached_property
    def validation_outputs(self) -> Outputs:
        return self.pool.outputs(self.validation.X)

    @cached_property
    def validation_right(self) -> Bools:
        """(members, validation rows)."""
        return self.pool.right(self.validation)


def evaluate_pool(
    parts: Partition, settings: PoolSettings, label_noise: float = 0.0, progress: Progress = unwatched
) -> Evaluation:
    """`label_noise` is the share of the training rows that get a wrong label."""
    width = max(len(parts.train.features), len(parts.train.classes))
    clean = sampled(parts.train, max(_FEWEST_SAMPLED, limits.TRIAL_CELLS // (settings.members * width)))
    noisy = flip_labels(clean, label_noise, settings.seed)
    pool = generate_pool(noisy, settings, progress)
    most = min(pool.most_rows, limits.PLOTTED_ROWS)
    validation, test = sampled(parts.validation, most), sampled(parts.test, most)
    notices = tuple(
        f"To stay quick, this uses a sample of {len(kept):,} of the {len(whole):,} {role} rows."
        for role, kept, whole in (
            ("training", clean, parts.train),
            ("validation", validation, parts.validation),
            ("test", test, parts.test),
        )
        if len(kept) < len(whole)
    )
    return Evaluation(pool, validation, test, noisy.y != clean.y, notices)


def rows_to_boost(train: Dataset, settings: BoostSettings) -> Dataset:
    """As many of the rows as gradient boosting can train on while a visitor waits."""
    cells_a_row = settings.rounds * len(train.features) * targets(train).shape[1]
    return sampled(train, max(_FEWEST_SAMPLED, limits.TRIAL_CELLS // cells_a_row))


@dataclass(frozen=True, eq=False)
class Experiment:
    """One kind of pool, trained afresh on each of a series of splits. One small test set is too noisy."""

    data: Dataset
    settings: PoolSettings
    label_noise: float = 0.0

    @property
    def affordable_splits(self) -> int:
        return min(max(limits.TRIAL_CELLS // (self.settings.members * self.data.X.size), 1), _MOST_SPLITS)

    def run(self, splits: int, progress: Progress, *variants: dict[str, Any]) -> Iterator[Evaluation]:
        """Every split in turn or, given `variants` of the settings, each of those on the same splits."""
        runs = list(product(variants or [{}], range(splits)))

        def report(done: int, share: float) -> None:
            progress((done + share) / len(runs))

        for done, (changes, split) in enumerate(runs):
            own = replace(self.settings, seed=model_seed(self.data, self.settings.seed, split), **changes)
            parts = partition(self.data, self.settings.seed + split)
            yield evaluate_pool(parts, own, self.label_noise, partial(report, done))
