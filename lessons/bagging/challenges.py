"""The judges of the course's challenges in this lesson."""

import numpy as np

from core.notation import percent
from lessons.common.pools import PoolSetup, fitted
from lessons.kit.challenge import Judge, Verdict
from lessons.kit.screen import Screen

_BAGGING_GOAL, _FOREST_GOAL = 0.1, 0.2  # out-of-bag errors


def unstick_the_vote(yours: PoolSetup, opening: PoolSetup, screen: Screen) -> Verdict:
    unseen = fitted(yours).on_out_of_bag
    if unseen is None or np.isnan(unseen.together[-1]).any():
        return Verdict(False, "With so few members, some rows are never out of bag. Add members.")
    error = unseen.errors[-1]
    return Verdict(error <= _BAGGING_GOAL, f"The vote's out-of-bag error is {percent(error)}.")


def less_choice(yours: PoolSetup, opening: PoolSetup, screen: Screen) -> Verdict:
    own, bagged = fitted(yours), fitted(opening)
    assert own.on_out_of_bag and bagged.on_out_of_bag
    alone, usual = (each.on_test.member_errors.mean() for each in (own, bagged))
    error = own.on_out_of_bag.errors[-1]
    return Verdict(
        error <= _FOREST_GOAL,
        f"The vote's out-of-bag error is {percent(error)}. On the test rows a tree alone averages "
        f"{percent(alone)}, against {percent(usual)} when it may use every feature.",
    )


JUDGES: dict[str, Judge] = {"bagging": unstick_the_vote, "forests": less_choice}
