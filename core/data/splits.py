"""Training, validation and test rows: stratified and seeded."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from core import limits
from core.arrays import Bools, Ints
from core.data.dataset import Dataset
from core.errors import InputError
from core.notation import count
from core.settings import Setting, SettingError
from core.values import Structured

VALIDATION = Setting(
    "Validation rows", "Rows that make choices.", Structured("rows", has_lines=True),
    keyword="X_val", flag="validation", usual="a third of DATA, if the settings need any",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Partition:
    """Training rows fit a model, validation rows make choices, and test rows only report."""

    train: Dataset
    validation: Dataset
    test: Dataset


@dataclass(frozen=True, eq=False)
class WithFiles(Dataset):
    """A table whose validation or test rows came with it. Every `partition` of it takes those."""

    validation: Dataset | None = None
    test: Dataset | None = None

    @classmethod
    def of(cls, data: Dataset, validation: Dataset | None, test: Dataset | None) -> "WithFiles":
        return cls(**_own_fields(data), validation=validation, test=test)


def _own_fields(data: Dataset) -> dict[str, Any]:
    return {each.name: getattr(data, each.name) for each in fields(Dataset)}


def partition(data: Dataset, seed: int, validation: float = 0.25, test: float = 0.25) -> Partition:
    """Deal the rows out in the given shares. Every class keeps at least one training row."""
    if isinstance(data, WithFiles):
        shares = (validation if data.validation is None else 0, test if data.test is None else 0)
        dealt = partition(Dataset(**_own_fields(data)), seed, *shares)
        return Partition(dealt.train, data.validation or dealt.validation, data.test or dealt.test)
    shuffled = np.random.default_rng(seed).permutation(len(data))
    by_target = shuffled[np.argsort(data.y[shuffled], kind="stable")]
    must_train = np.zeros(len(data), dtype=bool)
    if not data.is_regression:
        must_train[by_target[np.unique(data.y[by_target], return_index=True)[1]]] = True
    in_test = _deal(by_target, test, must_train)
    in_validation = _deal(by_target[~in_test[by_target]], validation / (1 - test), must_train)
    if (test and not in_test.any()) or (validation and not in_validation.any()):
        raise InputError(f"{data.name} has too few rows ({len(data)}) to hold some out.")
    return Partition(data.take(~in_test & ~in_validation), data.take(in_validation), data.take(in_test))


def model_seed(data: Dataset, seed: int, repeat: int) -> int:
    """One seed serves every split. Where files fix the split, repeats can differ only by their seeds."""
    is_fixed = isinstance(data, WithFiles) and data.validation is not None and data.test is not None
    return (seed + repeat) % (limits.SEED + 1) if is_fixed else seed


def hold_out(
    data: Dataset, validation: Dataset | None, seed: int, is_needed: bool
) -> tuple[Dataset, Dataset | None, tuple[str, ...]]:
    """The training rows, the validation rows and notices. If none are given, a third of `data` if needed."""
    if validation is not None:
        return data, validation, validation.notices
    if not is_needed:
        return data, None, ()
    try:
        rows = partition(data, seed, validation=1 / 3, test=0)
    except InputError as error:
        raise SettingError("{} Give validation rows with {}.", str(error), VALIDATION) from None
    return rows.train, rows.validation, (f"{count(len(rows.validation), 'row')} held out for validation.",)


def _deal(ordered: Ints, share: float, must_train: Bools) -> Bools:
    """Pick every (1 / share)-th of the rows. As they are in order of the target, that stratifies."""
    dealt = min(int(len(ordered) * share + 0.5), int((~must_train[ordered]).sum()))
    free = ordered[~must_train[ordered]]
    picked = np.zeros(len(must_train), dtype=bool)
    picked[free[((np.arange(dealt) + 0.5) * len(free) / max(dealt, 1)).astype(np.intp)]] = True
    return picked


def flip_labels(data: Dataset, share: float, seed: int) -> Dataset:
    """Label noise: give a share of the rows another class, or for regression another row's target."""
    if not share:
        return data
    rng = np.random.default_rng([seed, 1])
    # The whole order is drawn first, so that more noise only adds to the rows that less noise flipped.
    order = rng.permutation(len(data))
    if data.is_regression:
        wrong = rng.permutation(data.y)
    else:
        wrong = (data.y + rng.integers(1, len(data.classes), len(data))) % len(data.classes)
    flipped = order[: round(share * len(data))]
    y = data.y.copy()
    y[flipped] = wrong[flipped]
    return replace(data, y=y)


def sampled(data: Dataset, most: int) -> Dataset:
    """The table itself or, past `most` rows, its `sample_rows`."""
    return data if len(data) <= most else data.take(sample_rows(len(data), most))


def sample_rows(rows: int, most: int) -> Ints:
    """All of the row indexes or, past `most`, a fixed random sample of them in order."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
