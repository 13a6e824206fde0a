"""What the ensembles' steps say and ask, away from their opening examples."""

import re

import pytest

from lessons.kit.own_table import OwnTable


def right_guess(page):
    question = page.frame.question()
    (right,) = question.right
    return question.options[right]


def test_all_three_classes_votes_are_shown(lesson):
    page = lesson("boosting", data="iris", members=2)
    assert sum(line.startswith("vote(") for line in page.working) == 3
    assert "The 3 largest of 6 classes' votes." in lesson("boosting", data="glass", members=2).text


@pytest.mark.parametrize(
    ("name", "view"),
    [("boosting", "rounds"), ("boosting", "sum"), ("gradient", "rounds"), ("gradient", "sum")],
)
def test_the_followed_row_outlasts_a_change_of_rounds(lesson, name, view):
    page = lesson(name, view=view, data="play_tennis", members=3, row=9).choose("members", 4)
    assert page.params["row"] == "9"
    assert re.search(r"[Rr]ow 9\b", page.text)


def test_a_graphviz_drawing_promises_no_badge_or_click(lesson):
    assert "Badges" in lesson("prune").text
    assert not re.search("Badges|Click to cut", lesson("prune", drawing="graphviz").text)


def test_a_round_asks_which_way_the_row_moves(lesson, make_data):
    own = OwnTable(make_data(x=[1, 2, 3, 4], y=[0, 1, 10, 11]))
    for settings, right in (({"row": 2}, "Down"), ({"row": 3}, "Up"), ({"learning_rate": 0}, "Not at all")):
        assert right_guess(lesson("gradient", own=own, data="own", members=1, **settings)) == right


@pytest.mark.parametrize(("gamma", "right"), [(100, "None"), (150, "All")])
def test_gamma_asks_what_it_undoes(lesson, make_data, gamma, right):
    """By hand, the root gains 120.33 and the split below it 140.17."""
    own = OwnTable(make_data(x=[10, 20, 25, 35], y=[-10, 7, 8, -7]))
    settings = {"view": "xgboost", "start": 0.5, "lambda": 0, "gamma": gamma, "step": "last"}
    assert right_guess(lesson("gradient", own=own, data="own", **settings)) == right


@pytest.mark.parametrize("step", [1, 3])
def test_the_right_guess_of_where_to_stop_is_the_sentences(lesson, step):
    page = lesson("gradient", view="rate", members=20, size=60, step=step)
    stop = re.search(r"least after (\d+)", page.sentence)
    expected = "At the last round" if not stop else "By round 5" if int(stop[1]) <= 5 else "Later"
    assert right_guess(page).startswith(expected)


def test_the_right_guesses_are_what_the_sentences_then_say(lesson):
    page = lesson("boosting", view="sum", data="iris", members=4, step=3)
    assert f"says {right_guess(page)}," in page.sentence
    page = lesson("bagging", view="importance", data="iris", members=3, step=2)
    assert f"shuffling {right_guess(page)} raises" in page.sentence
    page = lesson("bagging", view="compare", data="iris", members=3, step=2)
    after, before = map(float, re.findall(r"([\d.]+)%", page.sentence))
    assert right_guess(page) == ("Lower" if after < before else "Higher" if after > before else "The same")
    page = lesson("bagging", view="bias", members=2, step=2)
    assert right_guess(page) == "Higher"  # a deep tree varies more than a stump


def test_one_of_a_thing(lesson):
    assert "draws the only feature" in lesson("bagging", view="draws", data="sine", members=1).sentence
    assert "leads" not in lesson("bagging", view="forest", data="play_tennis", members=1).sentence
    page = lesson("combine", view="stack", data="play_tennis", members=1, step="last")
    assert "to the only member" in page.sentence
    assert "favour whatever memorises them" in page.text


def test_a_leaf_of_rows_that_are_all_certain_takes_no_step(lesson):
    page = lesson("gradient", data="iris", learning_rate=1, members=120, depth=4, step="last")
    assert not page.errors
    assert not [line for line in page.working if "/0 =" in line]
