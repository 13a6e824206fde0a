"""The topics, and the problems that a seed gives for each."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.practice.boosting import adaboost_problem
from core.practice.combining import borda_problem, probability_problem, voting_problem
from core.practice.cross_validation import cross_validation_problem
from core.practice.gradient import gradient_problem
from core.practice.impurity import (
    entropy_problem,
    gain_problem,
    gain_ratio_problem,
    gini_problem,
    variance_problem,
)
from core.practice.marking import is_fair
from core.practice.out_of_bag import out_of_bag_problem
from core.practice.problem import PrintedTable, Problem
from core.practice.pruning import pruning_problem
from core.practice.stopping import chi_square_problem
from core.practice.whole_tree import whole_tree_problem


@dataclass(frozen=True)
class Topic:
    """`draw` gives None for numbers that make a poor problem, such as one with a tie."""

    title: str
    draw: Callable[[np.random.Generator], Problem | None]


TOPICS = {
    "entropy": Topic("Entropy", entropy_problem),
    "information-gain": Topic("Information gain", gain_problem),
    "gain-ratio": Topic("Gain ratio", gain_ratio_problem),
    "gini": Topic("Gini impurity", gini_problem),
    "variance": Topic("Variance reduction", variance_problem),
    "whole-tree": Topic("A whole tree by ID3", whole_tree_problem),
    "chi-square": Topic("The chi-square test", chi_square_problem),
    "pruning": Topic("Reduced-error pruning", pruning_problem),
    "cross-validation": Topic("Cross-validation", cross_validation_problem),
    "out-of-bag": Topic("Out-of-bag error", out_of_bag_problem),
    "adaboost": Topic("AdaBoost", adaboost_problem),
    "gradient-boosting": Topic("Gradient boosting", gradient_problem),
    "voting": Topic("Voting", voting_problem),
    "probability-rules": Topic("Probability rules", probability_problem),
    "borda": Topic("Borda count", borda_problem),
}


def problems(topic: str, seed: int, count: int) -> list[Problem]:
    """The seed's first problems, all different. Asking for more leaves the earlier ones as they are."""
    # The name is mixed in, or topics that draw alike would share their numbers.
    rng = np.random.default_rng([seed, *topic.encode()])
    found: dict[PrintedTable, Problem] = {}
    while len(found) < count:
        problem = TOPICS[topic].draw(rng)
        if problem and is_fair(problem):
            found.setdefault(problem.table, problem)
    return list(found.values())
