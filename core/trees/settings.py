"""The engine's settings. ID3, C4.5 and CART are three ways to fill them in."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from core import limits
from core.data.dataset import Dataset
from core.errors import InputError
from core.settings import Setting
from core.trees.criteria import CRITERIA, CRITERION_NAMES, ENTROPY, Criterion
from core.trees.weights import ClassWeight, LeastShare, Weighing, refuse_weights
from core.values import Integers, Limits, Names, Switch

_PRESETS = "the algorithm's"


# fmt: off
@dataclass(frozen=True)
class TreeSettings:
    """What decides the search for a split.

    At a `min_leaf` of 1, a sliver of a row with a missing value earns no leaf. Boosting sets it to 0.
    """

    criterion: Annotated[str, Setting(
        "Criterion", "How splits are ranked. Variance is for a numeric target.", CRITERION_NAMES,
        usual=_PRESETS,
    )] = "gini"
    branching: Annotated[str, Setting(
        "Categories split", "Into a branch for each category, or into the best two subsets.",
        Names({"multiway": "A branch each", "binary": "In two"}), usual=_PRESETS,
    )] = "binary"
    max_depth: Annotated[int | None, Setting(
        "Greatest depth", "No node is deeper. The root is at depth 0.", Limits(0, limits.ROWS), link="depth",
    )] = None
    min_leaf: Annotated[float, Setting(
        "Least rows per leaf", "No split may leave fewer rows in a branch.", Integers(1, limits.ROWS),
        usual="1, or 2 for c45",
    )] = 1
    corrections: Annotated[bool, Setting(
        "C4.5's corrections", "The threshold penalty, the average-gain filter and collapsing.", Switch(),
        usual=_PRESETS, for_classes=True,
    )] = False
    class_weight: ClassWeight = None
    least_share: LeastShare = 0

    def weighing(self, data: Dataset) -> Weighing:
        return Weighing.of(data, self.class_weight, self.least_share)

    @property
    def multiway(self) -> bool:
        return self.branching == "multiway"

    @property
    def scoring(self) -> Criterion:
        return CRITERIA[self.criterion]
# fmt: on


PRESETS = {
    "id3": TreeSettings("entropy", "multiway"),
    "c45": TreeSettings("gain-ratio", "multiway", min_leaf=2, corrections=True),
    "cart": TreeSettings("gini"),
}
PRESET_TITLES = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}
ALGORITHM = Setting("Algorithm", "A preset: it fills in the other settings.", Names(PRESET_TITLES)).held_by(
    "algorithm", "cart"
)


def presets_for(is_regression: bool) -> list[str]:
    return [name for name, settings in PRESETS.items() if not (is_regression and settings.corrections)]


def preset(algorithm: str, is_regression: bool, criterion: str | None = None) -> TreeSettings:
    """An algorithm's settings for the task, with another criterion if one is given."""
    settings = PRESETS[algorithm]
    if algorithm not in presets_for(is_regression):
        raise InputError("C4.5 predicts classes, and this target is a number. Use CART or ID3.")
    return with_criterion(settings, criterion or ("variance" if is_regression else settings.criterion))


def with_criterion(settings: TreeSettings, criterion: str) -> TreeSettings:
    # C4.5's corrections are counted in bits, so they mean nothing beside another measure.
    corrections = settings.corrections and CRITERIA[criterion].measure is ENTROPY
    return replace(settings, criterion=criterion, corrections=corrections)


def check(settings: TreeSettings, data: Dataset) -> None:
    """Refuse settings that do not apply to the data."""
    target, criterion = data.target.name, settings.scoring
    if criterion.is_regression and not data.is_regression:
        raise InputError(f"Variance needs a numeric target, and '{target}' holds classes.")
    if data.is_regression and not criterion.is_regression:
        raise InputError(f"{criterion.title} needs classes, and '{target}' is a number. Use variance.")
    if settings.corrections and criterion.measure is not ENTROPY:
        raise InputError("C4.5's corrections are counted in bits, so they need entropy or gain ratio.")
    if settings.corrections:
        refuse_weights(data, settings.class_weight, "C4.5", "Use CART or ID3.")
    if data.is_regression and np.abs(data.y).max() > limits.TARGET_SIZE:
        raise InputError(f"'{target}' has values past {limits.TARGET_SIZE:g}. Rescale it.")
    if data.is_regression and 0 < np.ptp(data.y) < limits.TARGET_SPREAD:
        raise InputError(
            f"The values of '{target}' differ by less than {limits.TARGET_SPREAD:g}. Rescale it."
        )
