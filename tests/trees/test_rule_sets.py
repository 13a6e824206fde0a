"""Rule sets and winnowing, against plain loops and C5.0's results."""

from collections import Counter
from dataclasses import replace
from math import comb, factorial, log2

import numpy as np
import pytest

from benchmarks.c50 import C45, ours, theirs
from core import limits
from core.data import catalog
from core.errors import InputError
from core.explain.rule_sets import explain_decision, rule_text
from core.explain.winnowing import explain_winnowing
from core.trees.growth import grow
from core.trees.pruning.error_based import estimated_errors
from core.trees.recipe import fit
from core.trees.routing import score
from core.trees.rules.induction import induce_rules
from core.trees.settings import PRESETS, TreeSettings
from core.trees.winnowing import winnow, with_noise
from lessons.rules.vote import explain_vote


def meets(x, condition):
    value = x[condition.feature]
    if np.isnan(value):
        return False
    if condition.threshold is None:
        return value in condition.categories
    return (value > condition.threshold) == condition.is_above


def covered(data, conditions):
    return {row for row, x in enumerate(data.X) if all(meets(x, each) for each in conditions)}


def pessimistic(data, conditions, label):
    rows = covered(data, conditions)
    wrong = sum(data.y[row] != label for row in rows)
    return round(float(estimated_errors(np.array(len(rows)), np.array(wrong))) / len(rows), 9) if rows else 1


@pytest.fixture(scope="module", params=range(6))
def case(request, mixed_table):
    data = mixed_table(request.param, rows=70, missing=0.08 * (request.param % 2))
    return data, induce_rules(grow(data, PRESETS[("id3", "c45", "cart")[request.param % 3]]), data)


def test_conditions_are_dropped_as_a_plain_loop_drops_them(case):
    data, induction = case
    for each in induction.simplifications:
        kept, label = list(each.first.conditions), each.first.label
        if not np.isnan(data.X).any():
            assert len(covered(data, kept)) == induction.tree.weight[each.first.leaf]
        while kept:
            shorter = min(
                (kept[:i] + kept[i + 1 :] for i in range(len(kept))),
                key=lambda conditions: pessimistic(data, conditions, label),
            )
            if pessimistic(data, shorter, label) > pessimistic(data, kept, label):
                break
            kept = shorter
        assert list(each.last.conditions) == kept


def test_rules_are_dropped_while_that_shortens_the_description(case):
    data, induction = case

    def length(rules, label):
        rows, members = set().union(*(cover[rule] for rule in rules)), set(np.flatnonzero(data.y == label))
        ways = comb(len(rows), len(rows - members)) * comb(len(data) - len(rows), len(members - rows))
        stated = sum(log2(4 * values[each.feature]) for rule in rules for each in rule.conditions)
        return log2(ways) + (stated - sum(log2(factorial(len(rule.conditions))) for rule in rules)) / 2

    values = [len(set(column[~np.isnan(column)])) for column in data.X.T]
    cover = {account.rule: covered(data, account.rule.conditions) for account in induction.accounts}
    for label in range(3):
        accounts = [account for account in induction.accounts if account.rule.label == label]
        left = {account.rule for account in accounts}
        for account in accounts:
            profits = {rule: length(left - {rule}, label) - length(left, label) for rule in left}
            assert account.saves - account.bits == pytest.approx(profits[account.rule])
            if not account.pays:
                assert profits[account.rule] == pytest.approx(min(profits.values()))
                left.remove(account.rule)
        assert left == {rule for rule in induction.rule_set.rules if rule.label == label}
    assert len(induction.needless) + len(induction.accounts) == len(induction.simplifications)
    assert set(induction.rules_before(len(induction.decisions))) == set(induction.rule_set.rules)
    assert all(explain_decision(each, induction).sentence for each in induction.decisions)


def test_counts_the_default_and_the_vote(case):
    data, induction = case
    rules = induction.rule_set.rules
    cover = {rule: covered(data, rule.conditions) for rule in rules}
    assert len({(frozenset(rule.conditions), rule.label) for rule in rules}) == len(rules)
    votes = np.zeros((len(data), 3))
    for rule, rows in cover.items():
        right = sum(data.y[row] == rule.label for row in rows)
        assert (rule.covered, rule.wrong) == (len(rows), len(rows) - right)
        assert rule.lift == pytest.approx((right + 1) / (len(rows) + 2) / np.mean(data.y == rule.label))
        votes[list(rows), rule.label] += (right + 1) / (len(rows) + 2)
    uncovered = Counter(data.labels[~votes.any(axis=1)].tolist() or data.labels.tolist())
    default = max(range(3), key=lambda label: uncovered[label])
    expected = [int(row.argmax()) if row.any() else default for row in votes]
    assert induction.rule_set.predict(data.X).argmax(axis=1).tolist() == expected
    assert all(
        data.classes[j] in explain_vote(induction, x).sentence for x, j in zip(data.X, expected, strict=True)
    )


def test_iris_has_the_rules_of_c50():
    iris = catalog.load("iris")
    rule_set = induce_rules(fit(C45, iris).tree, iris).rule_set
    found = {
        (r.label, r.covered, r.wrong, round(r.confidence, 3), round(r.lift, 1)): r for r in rule_set.rules
    }
    wide = (2, 46, 1, 0.958, 2.9)
    assert {(0, 50, 0, 0.981, 2.9), (1, 48, 1, 0.96, 2.9), wide, (2, 46, 2, 0.938, 2.8)} <= set(found)
    assert rule_text(found[wide], rule_set) == "IF petal_width_cm > 1.7 THEN species = virginica"
    assert rule_set.default == 0


@pytest.mark.parametrize("variant", ["rules", "winnow"])
def test_within_two_points_of_c50(variant):
    peer = theirs(variant)
    accuracy, size = np.mean([ours(variant, catalog.load(name)) for name in peer], axis=0)
    their_accuracy, their_size = np.mean(list(peer.values()), axis=0)
    assert accuracy >= their_accuracy - 0.02 and size <= 1.5 * their_size


def test_a_lone_leaf_leaves_only_the_default(make_data):
    data = make_data(x=[1, 1, 1], y="ABB")
    rule_set = induce_rules(grow(data, PRESETS["cart"]), data).rule_set
    assert (rule_set.rules, rule_set.predict(data.X[:1]).tolist()) == ((), [[0, 1]])


def test_trees_that_make_no_rule_set_are_refused(monkeypatch):
    hours, iris = catalog.load("hours_played"), catalog.load("iris")
    with pytest.raises(InputError, match="predicts classes"):
        induce_rules(grow(hours, TreeSettings("variance")), hours)
    monkeypatch.setattr(limits, "RULES", 3)
    with pytest.raises(InputError, match="at most 3 leaves"):
        induce_rules(grow(iris, PRESETS["cart"]), iris)


@pytest.mark.parametrize("seed", range(6))
def test_winnowing_follows_its_three_steps(seed):
    data = with_noise(catalog.load("heart_disease"), 5, seed)
    result = winnow(data, C45.settings, seed)
    growing, judging = result.growing, result.judging
    assert sorted([*growing.row_numbers, *judging.row_numbers]) == data.row_numbers.tolist()
    tree, names = fit(C45, growing).tree, data.feature_names

    def hidden(feature):
        return replace(judging, X=np.where(np.arange(len(names)) == feature, np.nan, judging.X))

    used = sorted(set(tree.feature[tree.internal]))
    left = tuple(names[f] for f in used if score(tree, hidden(f)) <= score(tree, judging))
    is_worse = score(fit(C45, growing.select(left)).tree, judging.select(left)) < score(tree, judging)
    assert result.kept == (names if is_worse else left)
    assert len(explain_winnowing(result)) == 3 + len(used)


def test_winnowing_drops_noise_but_never_every_feature(make_data):
    assert not any(
        "noise" in name for name in winnow(with_noise(catalog.load("iris"), 8, 0), C45.settings).kept
    )
    assert winnow(make_data(x=[1] * 6, z=[2] * 6, y="AAABBB"), C45.settings).dropped == ()
    with pytest.raises(InputError, match="halves the rows"):
        winnow(make_data(x=[1, 2], y="AB"), C45.settings)
