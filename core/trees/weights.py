"""Rows that matter more than others. A row's weight is its own times its class's.

Weights enter impurities, answers and errors. They are not counts: the least leaf size still counts rows.
"""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.numbers import number_text
from core.data.wording import listed, quoted
from core.errors import InputError
from core.settings import Setting, SettingError
from core.values import Reals, Structured

ClassWeights = Literal["balanced"] | tuple[tuple[str, float], ...] | None

_WEIGHTS = Reals(0, limits.COST)


def _checked(value: Any) -> ClassWeights:
    if isinstance(value, str) and value == "balanced":
        return "balanced"
    if not isinstance(value, Mapping):
        raise TypeError(value)
    for name, weight in value.items():
        try:
            _WEIGHTS.check(weight)
        except ValueError:
            words = "{} gives {} a weight of {}. It must be {}."
            found = f"{weight:g}" if isinstance(weight, float) else f"{weight!r:.20}"
            raise SettingError(words, CLASS_WEIGHT, quoted(str(name)), found, _WEIGHTS.words) from None
    return tuple((str(name), float(weight)) for name, weight in value.items()) or None


def _read(text: str) -> ClassWeights:
    """Like a line of CSV, so that an entry with a comma can be quoted."""
    if text.strip().lower() in ("balanced", "none"):
        return "balanced" if text.strip().lower() == "balanced" else None
    entries = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    pairs = [entry.rpartition("=") for entry in filter(str.strip, entries)]
    weights = {name.strip(): float(weight) for name, _, weight in pairs}
    if not weights or len(weights) < len(pairs) or "" in weights:
        raise ValueError(text)
    return _checked(weights)


def _write(weights: ClassWeights) -> str:
    if not isinstance(weights, tuple):
        return weights or ""
    entries = (f"{name}={number_text(weight)}" for name, weight in weights)
    return ",".join('"' + each.replace('"', '""') + '"' if {*each} & {*',"'} else each for each in entries)


CLASS_WEIGHT = Setting(
    "Class weights",
    "How much a row of each class counts. With balanced, all classes weigh the same in all.",
    Structured("balanced, or a weight for each named class, as in yes=5,no=1", _checked, _read, _write),
    for_classes=True,
).held_by("class_weight")
ClassWeight = Annotated[ClassWeights, CLASS_WEIGHT]
SAMPLE_WEIGHT = Setting(
    "Sample weights", "Each row's weight.", Structured("numbers"), keyword="sample_weight", flag=None
)
LeastShare = Annotated[
    float,
    Setting(
        "Least share of the weight", "No split may leave less of the training rows' weight in a branch.",
        Reals(0, 0.5), keyword="min_weight_fraction_leaf", flag=None, link=None,
    ),
]  # fmt: skip


def class_weights(asked: ClassWeights, data: Dataset) -> Floats | None:
    """(classes,). A class that is not named weighs 1. `balanced` gives class k the weight N / (K × N_k)."""
    if asked is None:
        return None
    if data.is_regression:
        raise SettingError("{} needs classes, and '{}' is a number.", CLASS_WEIGHT, data.target.name)
    if asked == "balanced":
        counts = np.bincount(data.labels, minlength=len(data.classes))
        shares = np.count_nonzero(counts) * counts
        return np.where(counts > 0, len(data) / np.maximum(shares, 1), 1.0)
    weights = np.ones(len(data.classes))
    for name, weight in asked:
        if name not in data.classes:
            words = "{} names {}, and the classes are {}."
            raise SettingError(words, CLASS_WEIGHT, quoted(name), listed(data.classes))
        weights[data.classes.index(name)] = weight
    return weights


@dataclass(frozen=True, eq=False)
class Weighing:
    """How the training rows are weighed. by_class: (classes,). A leaf needs `least_share` of their weight."""

    train: Dataset
    by_class: Floats | None
    least_share: float = 0

    @classmethod
    def of(cls, train: Dataset, asked: ClassWeights, least_share: float = 0) -> "Weighing":
        weighing = cls(train, class_weights(asked, train), least_share)
        if weighing.rows is not None and not weighing.rows.any():
            raise InputError("Every training row has a weight of zero, so there is nothing to learn.")
        return weighing

    @cached_property
    def rows(self) -> Floats | None:
        """Each training row's weight, (rows,); or None if they are not weighed."""
        if self.by_class is None:
            return self.train.weights
        weights = self.by_class[self.train.labels]
        return weights if self.train.weights is None else weights * self.train.weights

    @cached_property
    def least(self) -> float:
        return self.least_share * (len(self.train) if self.rows is None else float(self.rows.sum()))

    def times(self, counts: Floats) -> Floats:
        """The weight of so much of each training row: (..., rows)."""
        return counts if self.rows is None else counts * self.rows

    def of_losses(self, judged: Dataset) -> Floats:
        """How much the loss of each row counts, where an average training row's counts 1: (rows,)."""
        weights = np.ones(len(judged))
        if self.by_class is not None:
            # A class that training never saw weighs 1.
            weights *= np.append(self.by_class, 1)[judged.labels] / self.by_class[self.train.labels].mean()
        if judged.weights is not None and self.train.weights is not None:
            weights *= judged.weights / self.train.weights.mean()
        return weights


def refuse_weights(data: Dataset, asked: ClassWeights, who: str, instead: str) -> None:
    """For a method that has no sound use of weights."""
    if asked is not None or data.weights is not None:
        named = SAMPLE_WEIGHT if asked is None else CLASS_WEIGHT
        raise SettingError("{} does not go with {}, which counts rows. {}", named, who, instead)
