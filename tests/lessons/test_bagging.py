import re

import pytest

from ui import pools
from ui.source import GENERATED, REAL, TEXTBOOK

OFFERED = [*GENERATED, *REAL, *TEXTBOOK]


@pytest.mark.parametrize(("place", "data"), list(enumerate(OFFERED)))
def test_every_data_set_shows_its_last_member(lesson, place, data):
    page = lesson("bagging", data=data, method=pools.BAGGED[place % 3], members=4, step="last")
    assert not page.errors + page.warnings
    assert page.sentence.startswith("Member 4 ")
    assert page.components.count('"figure"') == 2


def test_the_grid_the_sentence_and_the_working_tell_of_one_sample(lesson):
    page = lesson("bagging", step=3)
    grid = next(body for body in page.markup if "sw-cells" in body)
    draws = [int(times or 0) for times in re.findall(r'title="row \d+">(\d*)<', grid)]
    assert len(draws) == sum(draws) == 150
    assert f"leaves {draws.count(0)} out of bag" in page.sentence
    assert rf"\frac{{{150 - draws.count(0)}}}{{150}}" in page.latex
    assert "0.632" in page.latex


def test_a_subspace_shows_who_sees_what(lesson):
    page = lesson("bagging", data="iris", method="subspace", max_features=3, step=2)
    assert "only 3 of the 4 features" in page.sentence
    assert page.text.count("•") == 6


def test_stepping_refits_nothing(lesson, monkeypatch):
    page = lesson("bagging", seed=41)
    monkeypatch.setattr(pools, "evaluate_pool", None)
    assert page.press("Next").sentence.startswith("Member 2 ")
    assert "the vote of 25" in page.press("Last").sentence


def test_it_opens_on_data_where_deep_trees_gain_and_stumps_hardly(lesson):
    assert "stumps mostly share their mistakes" in lesson("bagging", view="why").sentence


@pytest.mark.parametrize("data", ["sine", "play_tennis", "hours_played", "congress_votes"])
def test_why_it_works_on_other_kinds_of_data(lesson, data):
    page = lesson("bagging", view="why", data=data, members=3)
    assert not page.errors
    assert ("Averaging" in page.sentence) == (data in ("sine", "hours_played"))


def test_other_learners_have_no_tree_and_no_depths(lesson):
    assert "KNN (k = 5). It has no tree" in lesson("bagging", learner="knn", members=2).text
    assert "Make each member a tree" in lesson("bagging", learner="knn", view="why").errors[0]


def test_a_bad_link_gives_the_defaults_and_says_so(lesson):
    page = lesson("bagging", method="adaboost", members=501, depth=0)
    assert len(page.warnings) == 3
    assert "the vote of 25" in page.press("Last").sentence
