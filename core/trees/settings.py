"""The engine's settings. ID3, C4.5 and CART are three ways to fill them in."""

from dataclasses import dataclass, replace

import numpy as np

from core import limits
from core.data.dataset import Dataset
from core.errors import InputError
from core.trees.criteria import CRITERIA, ENTROPY, Criterion


@dataclass(frozen=True)
class TreeSettings:
    """
    multiway: a branch for each category, instead of the best two subsets.
    min_leaf: the least weight in a branch. At 1, a sliver of a row with a missing value earns no leaf.
        With weights that do not count rows, as in boosting, set it to 0.
    corrections: C4.5's amendments to the search; see `core.trees.c45`.
    """

    criterion: str = "gini"
    multiway: bool = False
    max_depth: int | None = None
    min_leaf: float = 1
    corrections: bool = False

    @property
    def scoring(self) -> Criterion:
        return CRITERIA[self.criterion]


PRESETS = {
    "id3": TreeSettings("entropy", multiway=True),
    "c45": TreeSettings("gain-ratio", multiway=True, min_leaf=2, corrections=True),
    "cart": TreeSettings("gini"),
}
PRESET_TITLES = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}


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
    if data.is_regression and np.abs(data.y).max() > limits.TARGET_SIZE:
        raise InputError(f"'{target}' has values past {limits.TARGET_SIZE:g}. Rescale it.")
    if data.is_regression and 0 < np.ptp(data.y) < limits.TARGET_SPREAD:
        raise InputError(
            f"The values of '{target}' differ by less than {limits.TARGET_SPREAD:g}. Rescale it."
        )
