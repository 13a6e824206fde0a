import pytest

from lessons.kit.own_table import OwnTable
from lessons.rules import VIEW


def sentences(page):
    return [page.go(step).sentence for step in range(page.reply["steps"])]


@pytest.mark.parametrize("view", VIEW.options)
@pytest.mark.parametrize("data", ["play_tennis", "restaurant", "lihang_adaboost", "tan_loan", "penguins"])
def test_every_step_shows(lesson, view, data):
    page = lesson("rules", view=view, data=data, algorithm="id3", pruned=0)
    assert all(sentences(page)) and not page.errors + page.warnings


@pytest.mark.parametrize("view", VIEW.options)
def test_a_tree_that_is_one_leaf(lesson, view):
    page = lesson("rules", view=view, depth=0)
    assert all(sentences(page)) and not page.errors + page.warnings


def test_iris_ends_with_c50s_figures(lesson):
    page = lesson("rules", step="last")
    assert "petal_width_cm > 1.7 ▲ virginica 46 1 0.958 2.88" in page.text
    assert page.working[0].endswith("(50 − 0 + 1)/(50 + 2) = 0.981")
    assert page.links == [{"data": "iris", "learner": "c45", "members": "10"}]


def test_a_dropped_condition_is_asked_for_and_then_gone(lesson):
    page = lesson("rules", data="play_tennis", step=3)
    # With no error in 2 rows the limit is 1 − √0.25.
    assert page.sentence.startswith(
        "Rule 2 drops outlook = sunny: without it, its pessimistic error falls from 50.0%"
    )
    question = page.frame.question()
    assert [question.options[each] for each in question.right] == ["outlook = sunny"]
    assert "Rule 2: humidity = normal " in page.press("Next").text


def test_the_vote_opens_on_a_disagreement_and_follows_any_row(lesson):
    page = lesson("rules", view="vote", data="play_tennis")
    # Day 6 is rain and strong wind, 3/4 for no, at normal humidity, 7/9 for yes.
    assert "yes wins, 0.778 to 0.75" in page.sentence
    assert page.act("row", 4).sentence == "No rule fires, so the default answers: yes."
    assert page.act("row", 15).warnings == ["Row: type the number of a row, such as 14."]


def test_winnowing_drops_the_noise_from_iris(lesson):
    page = lesson("rules", view="winnow", data="iris", noise_features=3, step="last")
    assert all(f"noise {number} unused dropped" in page.text for number in (1, 2, 3))


def test_typed_costs_turn_a_leaf(lesson, make_data):
    rows = make_data(x=[1, 1, 1, 1, 2, 2], y="AAABAA")
    page = lesson("rules", own=OwnTable(rows, rows), view="costs", data="own", algorithm="cart", step=2)
    assert "answers B in place of A: that is expected to cost 0.75 a row, against 1.25" in page.sentence
    assert "makes 3 mistakes at a cost of 3, where it made 1 mistake at 5" in page.press("Next").sentence
    page.act("cost", "2=2")
    assert page.params["costs"] == "0,1,2,0" and "turn no leaf" in page.go(1).sentence


@pytest.mark.parametrize("typed", ["1=-1", "1=many", "1=1,000", "1=", "1=inf"])
def test_a_bad_cost_is_refused_and_changes_nothing(lesson, typed):
    page = lesson("rules", view="costs").act("cost", typed)
    assert page.warnings[0].startswith("Costs: ") and "costs" not in page.params


@pytest.mark.parametrize("costs", ["0,1,1,0", "0,0,0,0,0,0,0,0,0", "x"])
def test_a_link_with_other_costs_gets_a_notice(lesson, costs):
    page = lesson("rules", view="costs", costs=costs)
    assert page.warnings and not page.errors
