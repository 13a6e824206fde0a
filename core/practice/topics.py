"""The topics, and the problems that a seed gives for each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.data.dataset import Dataset
from core.errors import InputError
from core.notation import count as count_of
from core.practice.boosting import adaboost_problem
from core.practice.combining import borda_problem, probability_problem, voting_problem
from core.practice.cross_validation import cross_validation_problem
from core.practice.from_table import FROM_TABLE
from core.practice.gradient import gradient_problem
from core.practice.impurity import (
    entropy_problem,
    gain_of,
    gain_ratio_of,
    gini_of,
    split_problem,
    variance_problem,
)
from core.practice.marking import is_fair
from core.practice.measures import measures_problem
from core.practice.out_of_bag import out_of_bag_problem
from core.practice.problem import PrintedTable, Problem
from core.practice.pruning import pruning_problem
from core.practice.stopping import chi_square_problem
from core.practice.whole_tree import whole_tree_problem

# Draws in a row that give nothing new. A table may have no good problem, which must soon be said.
_PATIENCE, _PATIENCE_WITH_TABLE = 20_000, 500


@dataclass(frozen=True)
class Topic:
    """`draw` gives None for numbers that make a poor problem, such as one with a tie."""

    title: str
    draw: Callable[[np.random.Generator], Problem | None]


TOPICS = {
    "entropy": Topic("Entropy", entropy_problem),
    "information-gain": Topic("Information gain", partial(split_problem, gain_of)),
    "gain-ratio": Topic("Gain ratio", partial(split_problem, gain_ratio_of)),
    "gini": Topic("Gini impurity", partial(split_problem, gini_of)),
    "variance": Topic("Variance reduction", variance_problem),
    "whole-tree": Topic("A whole tree by ID3", whole_tree_problem),
    "chi-square": Topic("The chi-square test", chi_square_problem),
    "pruning": Topic("Reduced-error pruning", pruning_problem),
    "cross-validation": Topic("Cross-validation", cross_validation_problem),
    "measures": Topic("Precision, recall and ROC", measures_problem),
    "out-of-bag": Topic("Out-of-bag error", out_of_bag_problem),
    "adaboost": Topic("AdaBoost", adaboost_problem),
    "gradient-boosting": Topic("Gradient boosting", gradient_problem),
    "voting": Topic("Voting", voting_problem),
    "probability-rules": Topic("Probability rules", probability_problem),
    "borda": Topic("Borda count", borda_problem),
}


def problems(
    topic: str, seed: int, count: int, data: Dataset | None = None, fewest: int | None = None
) -> list[Problem]:
    """The seed's first problems, all different. Asking for more leaves the earlier ones as they are.

    With `data`, a topic of `FROM_TABLE` takes its numbers from there. The `fewest` will do, if that is given.
    """
    # The name is mixed in, or topics that draw alike would share their numbers.
    rng = np.random.default_rng([seed, *topic.encode()])
    draw, patience = TOPICS[topic].draw, _PATIENCE
    if data and topic in FROM_TABLE:
        draw, patience = FROM_TABLE[topic].on(data, TOPICS[topic].title), _PATIENCE_WITH_TABLE
    found: dict[PrintedTable, Problem] = {}
    misses = 0
    while len(found) < count and misses < patience:
        problem, misses = draw(rng), misses + 1
        if problem and problem.table not in found and is_fair(problem):
            found[problem.table], misses = problem, 0
    if len(found) < (fewest or count):
        raise _too_few(topic, len(found), data)
    return list(found.values())


def _too_few(topic: str, found: int, data: Dataset | None) -> InputError:
    some = f"only {count_of(found, 'problem')}" if found else "no problem"
    if not (data and topic in FROM_TABLE):
        return InputError(f"{TOPICS[topic].title} has {some}. Ask for fewer.")
    advice = "Ask for fewer, or use" if found else "Use"
    return InputError(
        f"{data.name} gives {some} on “{TOPICS[topic].title}”, which needs {FROM_TABLE[topic].needs}. "
        f"{advice} another table."
    )
