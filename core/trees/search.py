"""Every feature's best split at every node of a frontier, and the choice among them.

Gain ratio and the sharing out of missing values are from Quinlan (1993, chapters 2 and 3).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import TIE, Bools, Floats
from core.trees import c45
from core.trees.categories import Grouping, best_groupings
from core.trees.criteria import entropy
from core.trees.frontier import Frontier
from core.trees.settings import TreeSettings
from core.trees.thresholds import best_thresholds, can_be_cut, tolerance
from core.trees.tree import Split

# From the features that could split each node, those that it may use: (features, nodes) -> the same.
Offer = Callable[[Bools], Bools]


@dataclass(frozen=True, eq=False)
class Candidates:
    """Arrays of (features, nodes), with NaN where a feature cannot split a node.

    gain: the impurity removed, less `penalty`, which is C4.5's price for a threshold.
    score: what the criterion ranks by: the gain, or the gain ratio.
    groupings: how each categorical feature would send its categories.
    """

    gain: Floats
    score: Floats
    threshold: Floats
    penalty: Floats
    valid: Bools
    groupings: dict[int, Grouping]

    def split(self, feature: int, node: int) -> Split:
        if feature in self.groupings:
            return Split.from_route(feature, self.groupings[feature].routes(np.array([node]))[0])
        return Split(feature, float(self.threshold[feature, node]))


def split_information(sides: Floats, weight: Floats) -> Floats:
    """The entropy of the branches' sizes, with the missing values as one more: (branches, ...) -> (...)."""
    missing = np.maximum(weight - sides.sum(axis=0), 0)
    return entropy(np.concatenate([sides, missing[None]]) / weight)


def gain_ratio(gain: Floats, information: Floats) -> Floats:
    return gain / np.maximum(information, TIE)


def find_candidates(frontier: Frontier, settings: TreeSettings, offer: Offer | None = None) -> Candidates:
    """If there is an `offer`, only the features that it keeps are `valid`, and others may go unsearched."""
    data, weight, is_ratio = frontier.data, frontier.summary.weight, settings.scoring.is_ratio
    shape = (len(data.features), len(weight))
    gain, threshold = np.full(shape, np.nan), np.full(shape, np.nan)
    penalty, divisor, groupings = np.zeros(shape), np.ones(shape), best_groupings(frontier, settings)
    for feature, grouping in groupings.items():
        gain[feature] = grouping.gain
        if is_ratio:
            divisor[feature] = split_information(grouping.sides, weight)
    offered = None
    if len(data.numeric):
        searched: Any = data.numeric
        if offer and (able := can_be_cut(frontier, settings)) is not None:
            could = ~np.isnan(gain)
            could[data.numeric] = able
            offered = offer(could)
            frontier, columns = frontier.narrowed(offered[data.numeric])
            searched = data.numeric[columns], np.arange(len(weight))
        gain[searched], threshold[searched], sides, penalty[searched] = best_thresholds(
            frontier.with_values(), settings
        )
        if is_ratio:
            divisor[searched] = split_information(sides, weight)
    if offered is None:
        valid = ~np.isnan(gain)
        if settings.corrections:
            valid[data.numeric] &= gain[data.numeric] >= c45.SMALL
        offered = offer(valid) if offer else valid
    return Candidates(gain, gain_ratio(gain, divisor), threshold, penalty, offered, groupings)


def eligible(frontier: Frontier, settings: TreeSettings, candidates: Candidates) -> Bools:
    """Which of the valid candidates may win: with C4.5, those with a score and an average gain or more."""
    if not settings.corrections:
        return candidates.valid
    average = c45.average_gain(frontier.data, candidates.gain, candidates.valid)
    return (
        candidates.valid & (candidates.gain >= average - c45.AVERAGE_SLACK) & (candidates.score > c45.SMALL)
    )


def tied_best(frontier: Frontier, settings: TreeSettings, candidates: Candidates) -> Bools:
    """The winners at each node: (features, nodes). The first of them splits it; none makes it a leaf."""
    competing = eligible(frontier, settings, candidates)
    score = np.where(competing, candidates.score, -np.inf)
    return np.asarray(competing & (score >= score.max(axis=0) - tolerance(frontier, settings)))
