"""Each unit's challenge, played through its lesson's own controls."""

from functools import partial

import pytest

from core.practice.units import units
from core.trees.routing import score
from lessons.kit.screen import Visitor
from lessons.kit.standing import Standing, challenge_address
from lessons.prune.settings import pruned

EVERY_UNIT = pytest.mark.parametrize("name", units())


def opened(lesson, name, **changes):
    page, params = challenge_address(units()[name])
    return lesson(page, **params | changes)


def is_met(played):
    """Press the bar's button. The bar and the learner's progress must agree."""
    played.playback.act("challenge-judge")
    bar, name = played.playback.challenge.bar, played.params["challenge"]
    assert not played.warnings and ("Solved" in bar) != ("Not yet" in bar)
    assert ("Solved" in bar) == bool(Standing.of(played.screen.visitor).outcomes("challenge", name))
    return "Solved" in bar


def split_root(played, feature, threshold=None):
    played.act("feature", feature)
    if threshold is not None:
        played.act("threshold", threshold)
    played.act("Split here")


def cut(played, *nodes):
    for node in nodes:
        played.act("tree-pick", node)


def pick(played, *thresholds):
    for step, threshold in enumerate(thresholds):
        played.go(step).act("pick", f"1:{threshold}")


def type_rows(played, *rows):
    for member, row in enumerate(rows):
        for place, number in enumerate(row):
            played.act("type", f"cell:{member}:{place}={number}")


THREE_WINNERS = ((0.4, 0.35, 0.25), (0.4, 0.35, 0.25), (0.1, 0.5, 0.4), (0.05, 0.15, 0.8))
# As each challenge's last hint says.
SOLUTIONS = {
    "first-tree": partial(split_root, feature=3),
    "criteria": partial(split_root, feature=2, threshold=-0.1),
    "pruning": lambda played: cut(played, 4, 2, 3),
    "evaluate": lambda played: played.act("threshold", "0.16"),
    "bagging": lambda played: played.playback.act("challenge-depth", "5"),
    "forests": lambda played: played.playback.act("challenge-max-features", "3"),
    "adaboost": lambda played: pick(played, 2.5, 8.5, 5.5),
    "gradient": lambda played: played.playback.act("challenge-learning-rate", "0.1"),
    "combining": lambda played: type_rows(played, *THREE_WINNERS),
}
# Honest tries that fall short, and ways round the problem.
FAILURES = [
    ("first-tree", {"splits": "r:2:each"}),
    ("first-tree", {"splits": "r:leaf"}),
    ("first-tree", {"splits": "r:3:each", "depth": "1"}),
    ("first-tree", {"data": "restaurant", "splits": "r:6:each"}),
    ("criteria", {"splits": "r:2:-0.1", "depth": "none"}),
    ("criteria", {"splits": "r:2:-0.1", "noise": "0"}),
    ("pruning", {"cuts": "r"}),
    ("pruning", {"cuts": "r.0.1,r.1"}),
    ("pruning", {"cuts": "reduced-error:3:0"}),
    ("pruning", {"depth": "2"}),
    ("pruning", {"view": "steps"}),
    ("evaluate", {"threshold": "0.14"}),
    ("evaluate", {"threshold": "0.18"}),
    ("evaluate", {"threshold": "0.12", "model": "tree"}),
    ("bagging", {"members": "200"}),
    ("bagging", {"members": "1", "depth": "none"}),
    ("bagging", {"data": "iris", "depth": "5"}),
    ("forests", {"max-features": "6"}),
    ("forests", {"data": "wine", "max-features": "3"}),
    ("adaboost", {"stumps": "1:2.5"}),
    ("adaboost", {"stumps": "1:2.5,1:2.5,1:2.5"}),
    ("adaboost", {"stumps": "1:2.5,1:8.5,1:5.5", "members": "9"}),
    ("gradient", {"learning-rate": "0.01"}),
    ("gradient", {"learning-rate": "0.5"}),
    ("gradient", {"learning-rate": "0.1", "noise": "0"}),
    ("combining", {"profile": "three_winners", "probabilities": "", "classes": ""}),
    ("combining", {"probabilities": "0.5,0.5,0:0.5,0.5,0:0,0.5,0.5:0,0,1"}),
    ("combining", {"probabilities": "", "classes": ""}),
]


@EVERY_UNIT
def test_a_challenge_opens_unsolved_and_its_last_hint_solves_it(lesson, name):
    played = opened(lesson, name)
    assert not (played.warnings or played.errors or is_met(played))
    SOLUTIONS[name](played)
    assert "Not yet" not in played.playback.challenge.bar  # that was said of other settings
    assert is_met(played)


@pytest.mark.parametrize(("name", "changes"), FAILURES)
def test_a_near_miss_or_another_problem_does_not_pass(lesson, name, changes):
    played = opened(lesson, name, **changes)
    assert not (played.warnings or played.errors or is_met(played))


def test_no_way_of_cutting_beats_the_tree_that_the_pruning_challenge_asks_for(lesson):
    setup = opened(lesson, "pruning").playback.run.settings
    full, rows = pruned(setup).full, setup.rows.validation

    def ways(node):
        if full.is_leaf[node]:
            return [[]]
        left, right = (ways(full.find((*full.path(node), branch))) for branch in (0, 1))
        return [[node], *(one + other for one in left for other in right)]

    trees = [full.cut(cuts) for cuts in ways(0)]
    assert max((round(score(tree, rows), 9), -len(tree.preorder)) for tree in trees) == (0.9, -5)


def test_hints_come_one_at_a_time_and_only_the_free_settings_are_offered(lesson):
    played, hints = opened(lesson, "bagging"), units()["bagging"].challenge.hints
    assert (
        list(played.playback.challenge.knobs) == ["challenge-members", "challenge-depth"]
        and not played.controls
    )
    for shown in (None, *hints):
        bar = played.playback.challenge.bar.unescape()
        assert [hint for hint in hints if hint in bar] == ([shown] if shown else [])
        played.playback.act("challenge-hint")


def test_a_challenge_of_another_page_is_dropped_with_a_notice(lesson):
    played = lesson("stop", challenge="pruning")
    assert played.playback.challenge is None and played.warnings


def test_a_challenges_data_does_not_follow_the_learner(lesson):
    played, carried = opened(lesson, "criteria"), {}
    played.screen.visitor = Visitor(carry=carried.__setitem__)
    played.screen.open(challenge_address(units()["criteria"])[1])
    assert not is_met(played) and not carried
