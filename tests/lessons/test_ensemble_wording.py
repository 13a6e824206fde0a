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


def test_a_saturated_residual_is_printed_to_the_figures_that_give_it(lesson):
    page = lesson("gradient", data="play_tennis", learning_rate=1, depth=4, members=16, row=3, step="last")
    p, residual = re.fullmatch(r"r = y − p = 1 − (0\.9+\d+) = (\S+)", page.working[1]).groups()
    assert 1 - float(p) == pytest.approx(float(residual), rel=0.05) and float(residual) < 1e-6


@pytest.mark.parametrize("view", ["rounds", "sum"])
def test_what_cancels_is_printed_as_0(lesson, make_data, view):
    own = OwnTable(make_data(x=[1, 2, 3], y=[0.1, 0.2, -0.3]))
    page = lesson("gradient", own=own, data="own", view=view, learning_rate=1, members=7, row=2)
    assert not [step for step in range(7) if re.search(r"\de-", page.go(step).text + " ".join(page.working))]


def test_a_result_that_ends_in_a_half_needs_no_more_figures(lesson):
    assert lesson("gradient", data="lihang_boosting_tree").working[2].startswith("leaf = (Σ r)/n = 35.65/4 =")


def test_the_forests_questions_are_answered_by_their_sentences(lesson):
    page = lesson("bagging", view="draws", members=1)
    assert f"best of those, {right_guess(page)} (" in page.sentence
    assert "splits" not in page.frame.question().stage.children[1].children[1].markup
    page = lesson("bagging", view="out-of-bag", samples="1,2,3,4,5,6,7,8,9,10,11,12,14")
    assert right_guess(page) == "Row 13"
    page = lesson("bagging", view="correlation", data="iris", members=3)
    before, after = (float(re.search(r"correlate by ([\d.]+\d)", page.go(n).sentence)[1]) for n in (0, 1))
    assert right_guess(page) == ("Lower" if after < before else "Higher" if after > before else "The same")


def test_xgboost_asks_for_a_threshold_and_for_a_leaf(lesson, make_data):
    """By hand, from a start of 0.5: x ≤ 15 gains most, and its leaf says −10.5 / (1 + 1)."""
    own = OwnTable(make_data(x=[10, 20, 25, 35], y=[-10, 7, 8, -7]))
    page = lesson("gradient", own=own, data="own", view="xgboost", start=0.5)
    assert [right_guess(page.go(step)) for step in (0, 1)] == ["x ≤ 15", "−5.25"]


def test_wrong_labels_are_asked_about(lesson):
    page = lesson("boosting", label_noise=15, members=10, step="last")
    start, now = map(int, re.search(r"The (\d+)% of rows .* hold (\d+)%", page.sentence).groups())
    assert now > start and right_guess(page) == "More"


def test_bagging_offers_a_topic_and_then_its_views(lesson):
    page = lesson("bagging", data="play_tennis", members=2, step=2)
    assert list(page.controls["view"].field.options) == ["steps", "out-of-bag", "why", "bias"]
    assert page.choose("topic", "forest").params == {"data": "play_tennis", "members": "2", "view": "forest"}
    assert page.choose("forest-view", "draws").params["view"] == "draws"
