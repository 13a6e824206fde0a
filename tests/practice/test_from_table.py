"""Problems from a table, solved again from nothing but their printed words and cells."""

import math
import re
import statistics
from collections import Counter

import pytest
from scipy import stats

from core.data import catalog
from core.errors import InputError
from core.practice.sheets import class_set, make_sheet
from core.practice.topics import problems


def entropy(values):
    return stats.entropy(list(Counter(values).values()), base=2)


def gini(values):
    return 1 - sum((n / len(values)) ** 2 for n in Counter(values).values())


def children(problem):
    sign, value = re.search(r"Those with \S+ ([≤=]) (.+) go to the left", problem.statement).groups()
    sides = {True: [], False: []}
    for _, cell, target in problem.table.rows:
        sides[float(cell) <= float(value) if sign == "≤" else cell == value].append(target)
    return sides[True], sides[False]


def scores(impurity, left, right):
    node = left + right
    remaining = (len(left) * impurity(left) + len(right) * impurity(right)) / len(node)
    return [impurity(node), impurity(left), impurity(right), remaining, impurity(node) - remaining]


def answers(problem):
    return [part.answer for part in problem.parts]


@pytest.mark.parametrize("name", ["penguins", "play_tennis", "congress_votes", "glass"])
def test_splits_of_real_rows(name):
    data = catalog.load(name)
    for problem in problems("gain-ratio", 1, 6, data):
        left, right = children(problem)
        gains, information = scores(entropy, left, right), entropy("l" * len(left) + "r" * len(right))
        assert answers(problem) == pytest.approx([*gains, information, gains[-1] / information])
    for problem in problems("gini", 1, 6, data):
        assert answers(problem) == pytest.approx(scores(gini, *children(problem)))
    for problem in problems("entropy", 1, 6, data):
        targets = [row[-1] for row in problem.table.rows]
        shares = {f"p({each})": n / len(targets) for each, n in Counter(targets).items()}
        assert {p.label.text: p.answer for p in problem.parts} == pytest.approx(
            shares | {"H(S)": entropy(targets)}
        )
        column = data.feature_names.index(problem.table.header[1])
        for number, cell, target in problem.table.rows:
            at = data.row_numbers.tolist().index(int(number))
            assert (cell, target) == (
                data.features[column].text(data.X[at, column]),
                data.target.text(data.y[at]),
            )
            assert cell != "?"


def test_variance_of_real_rows():
    for problem in problems("variance", 1, 10, catalog.load("auto_mpg")):
        left, right = (list(map(float, side)) for side in children(problem))
        expected = [statistics.mean(left + right), *scores(statistics.pvariance, left, right)]
        assert answers(problem) == pytest.approx(expected)


def test_chi_square_and_boosting_of_real_rows():
    data = catalog.load("heart_disease")
    for problem in problems("chi-square", 1, 5, data):
        test = stats.chi2_contingency(
            [list(map(int, row[1:])) for row in problem.table.rows], correction=False
        )
        assert answers(problem)[:-1] == pytest.approx([*test.expected_freq.ravel(), test.statistic, test.dof])
    for problem in problems("adaboost", 1, 5, data):
        first, second = ([row[1] != row[stump] for row in problem.table.rows] for stump in (2, 3))
        error = statistics.mean(first)
        weights = [0.5 / first.count(wrong) for wrong in first]
        next_error = sum(weight for weight, wrong in zip(weights, second, strict=True) if wrong)
        assert answers(problem)[:2] == pytest.approx([error, math.log(1 / error - 1) / 2])
        assert answers(problem)[5] == pytest.approx(next_error)


def test_a_table_that_gives_too_little_says_what_it_lacks(make_data):
    with pytest.raises(InputError, match="no problem on “AdaBoost”, which needs a numeric feature"):
        problems("adaboost", 0, 1, catalog.load("play_tennis"))
    tiny = make_data(x=[1, 2, 3], y="ABB")
    with pytest.raises(InputError, match="only 1 problem on"):
        problems("entropy", 0, 2, tiny)
    with pytest.raises(InputError, match="only 1 different sheet"):
        class_set("entropy", 0, 1, ["Ana", "Bo"], tiny)


def test_each_topic_of_a_sheet_has_the_problems_that_it_has_alone():
    iris = catalog.load("iris")
    sheet = make_sheet("gini,voting", 7, 2, data=iris)
    alone = [*problems("gini", 7, 2, iris), *problems("voting", 7, 2)]
    assert [problem.table for problem in sheet.problems] == [problem.table for problem in alone]
