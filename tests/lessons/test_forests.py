"""The views of /bagging that look inside a forest, measure bias and variance, and take given samples."""

import re

import pytest

from lessons.kit.own_table import OwnTable

VIEWS = ["out-of-bag", "bias", "forest", "draws", "compare", "correlation", "importance"]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("data", ["hours_played", "watermelon_2_alpha", "blobs"])
def test_every_view_plays_on_every_kind_of_table(lesson, view, data):
    page = lesson("bagging", view=view, data=data, size=40, members=2)
    assert page.sentence
    assert page.press("Last").sentence
    assert not page.errors + page.warnings


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("columns", [{"x": [1], "y": "A"}, {"x": [None] * 6, "y": [2.5] * 6}])
def test_a_table_with_nothing_to_learn_plays_or_says_why_not(lesson, make_data, view, columns):
    page = lesson(
        "bagging", own=OwnTable(make_data(**columns)), data="own", view=view, members=1, step="last"
    )
    assert page.sentence or page.errors


def test_given_samples_by_hand(lesson, make_data):
    own = OwnTable(make_data(x=[1, 2, 3, 4], y="AABB"))
    page = lesson("bagging", own=own, data="own", view="out-of-bag").act("samples", "1 1 2 2\n1,4,4,4")
    assert page.params["samples"] == "1,1,2,2\n1,4,4,4"
    # Member 1 always says A, and member 2 cuts at 2.5. Row 2 is right, row 3 is a tie, and row 4 is wrong.
    assert page.press("Last").working == ["out-of-bag error = wrong/(rows answered) = 2/3 = 0.667"]
    assert "Sample 1 names row 5" in page.act("samples", "5").warnings[0]
    assert page.params["samples"] == "1,1,2,2\n1,4,4,4"


def test_given_samples_may_name_any_row_of_a_large_table(lesson):
    page = lesson("bagging", data="iris", samples="1,51,150:2,2,149")
    assert page.sentence.startswith("Member 1 draws 3 of the 150 rows")


def test_the_votes_on_screen_are_the_trees_answers(lesson):
    page = lesson("bagging", view="forest", members=7, step="last")
    said = re.findall(r"\d: \W+(absent|present)", page.text.replace(" :", ":"))
    leader, votes = re.search(r"Now (\w+) leads with (\d) of 7 votes", page.sentence).groups()
    assert (len(said), said.count(leader)) == (7, int(votes))
    assert "test row" in page.act("row", 9999).warnings[0]
    assert (
        "Make each member a tree"
        in lesson("bagging", view="forest", method="bagging", learner="knn", members=1).errors[0]
    )


def test_a_node_names_the_better_feature_that_it_did_not_draw(lesson, make_data):
    own = OwnTable(make_data(weak=[1, 2, 2, 1, 2, 2], strong=[1, 1, 1, 2, 2, 2], y="AAABBB"))
    settings = {"own": own, "data": "own", "view": "draws", "samples": "1,2,3,4,5,6", "max_features": 1}
    assert {
        lesson("bagging", seed=seed, **settings).sentence.partition(", and ")[2] for seed in range(6)
    } == {
        "splits on strong (0.5). No feature that was left out would have done better.",
        "splits on the best of those, weak (0). But strong would have scored 0.5, had it been drawn.",
    }


def test_the_printed_parts_add_up_to_the_error(lesson):
    line = lesson("bagging", view="bias", noise=0.5).working[-1]
    *parts, error = map(float, re.findall(r"\d\.\d+", line))
    assert (parts[-1], sum(parts)) == (0.25, pytest.approx(error, abs=0.0015))


def test_the_random_column_gets_impurity_and_can_be_left_out(lesson):
    page = lesson("bagging", view="importance", members=5)
    assert "The random numbers, which say nothing, get" in page.sentence
    assert "random number" not in page.choose("decoy", 0).text
