"""Four ensembles as a textbook prints them. This file is for reading, after `core.trees.textbook`.

Each takes the training rows, and gives a function that predicts. The engines give the same answers much
faster, and the tests hold them to that.

>>> line = [((x,), sign) for x, sign in enumerate("+++---+++-")]
>>> boosted = adaboost(line, rounds=3)
>>> "".join(boosted(x) for x, _ in line)
'+++---+++-'
"""

from collections.abc import Callable, Iterable
from math import exp, log
from random import Random
from statistics import fmean
from typing import Any

from core.trees.textbook import Features, Node, Rows, Test, gain, gini, grow, possible_tests, predict

Classifier = Callable[[Features], str]
Regressor = Callable[[Features], float]


def vote(ballots: Iterable[tuple[str, float]]) -> str:
    """The class with most weight behind it; the first on a tie."""
    tally: dict[str, float] = {}
    for label, weight in ballots:
        tally[label] = tally.get(label, 0) + weight
    return max(sorted(tally), key=lambda label: round(tally[label], 10))


def bagging(rows: Rows, members: int, random: Random) -> Classifier:
    """Breiman (1996): each tree grows on its own bootstrap sample, and they vote."""
    trees = [grow(random.choices(rows, k=len(rows)), gini) for _ in range(members)]
    return lambda x: vote((predict(tree, x), 1) for tree in trees)


def random_forest(rows: Rows, members: int, features: int, random: Random) -> Classifier:
    """Breiman (2001): bagging, but each node may test only a few features, drawn afresh."""

    def grow_by_chance(rows: Rows) -> Node:
        label, tests = vote((y, 1) for _, y in rows), list(possible_tests(rows))
        if gini(rows) == 0 or not tests:
            return Node(label)
        able = sorted({test.feature for test in tests})
        drawn = random.sample(able, min(features, len(able)))
        offered = [test for test in tests if test.feature in drawn]
        best = max(offered, key=lambda test: round(gain(test, rows, gini), 10))
        parts = sorted(best.split(rows).items())
        return Node(label, best, {branch: grow_by_chance(part) for branch, part in parts})

    trees = [grow_by_chance(random.choices(rows, k=len(rows))) for _ in range(members)]
    return lambda x: vote((predict(tree, x), 1) for tree in trees)


def adaboost(rows: Rows, rounds: int) -> Classifier:
    """Freund and Schapire (1997), for two classes: the stump of least weighted error, then new weights.

    It is left out here that boosting stops at an error of 0 or of ½.
    """
    weights = [1 / len(rows)] * len(rows)
    members: list[tuple[Node, float]] = []

    def stump(test: Test) -> Node:
        """Each side answers its heaviest class."""
        sides: dict[str, list[tuple[str, float]]] = {}
        for (x, y), weight in zip(rows, weights, strict=True):
            sides.setdefault(test.branch(x), []).append((y, weight))
        return Node("", test, {branch: Node(vote(side)) for branch, side in sides.items()})

    def error(member: Node) -> float:
        return sum(weight for (x, y), weight in zip(rows, weights, strict=True) if predict(member, x) != y)

    for _ in range(rounds):
        member = min(map(stump, possible_tests(rows)), key=lambda each: round(error(each), 10))
        alpha = log((1 - error(member)) / error(member)) / 2
        factors = [exp(-alpha if predict(member, x) == y else alpha) for x, y in rows]
        scaled = [weight * factor for weight, factor in zip(weights, factors, strict=True)]
        weights = [weight / sum(scaled) for weight in scaled]
        members.append((member, alpha))
    return lambda x: vote((predict(member, x), alpha) for member, alpha in members)


def gradient_boosting(rows: list[tuple[Features, float]], rounds: int, rate: float) -> Regressor:
    """Friedman (2001), for squared error: start at the mean, and fit each stump to what is left over."""
    start = fmean(y for _, y in rows)
    stumps: list[tuple[Test, dict[str, float]]] = []

    def score(x: Features) -> float:
        return start + rate * sum(means[test.branch(x)] for test, means in stumps)

    def fit(test: Test) -> dict[str, float]:
        """Each side answers its mean residual."""
        return {branch: fmean(float(r) for _, r in part) for branch, part in test.split(residuals).items()}

    def squared_error(test: Test) -> float:
        means = fit(test)
        return float(sum((r - means[test.branch(x)]) ** 2 for x, r in residuals))

    for _ in range(rounds):
        residuals: list[Any] = [(x, y - score(x)) for x, y in rows]
        best = min(possible_tests(residuals), key=lambda test: round(squared_error(test), 10))
        stumps.append((best, fit(best)))
    return score
