"""Sentences, questions and controls that must be true of the screen beside them."""

import re

import numpy as np
import pytest

from core.notation import decimal, fixed, percent, rounded, significant
from lessons.kit.own_table import OwnTable
from render.tables import Table
from tests.lessons.views import view_links

TYPED = "outlook = sunny -> no\noutlook = overcast, rain -> yes"


def test_halves_go_up():
    assert [decimal(10.5625), decimal(-0.0625), decimal(0.285, 2)] == ["10.563", "−0.063", "0.29"]
    assert [percent(1 / 16), percent(1 / 8, 0), decimal(0.00125)] == ["6.3%", "13%", "0.0013"]
    assert [fixed(1e9 + 0.125, 2), significant(0.125, 2), rounded(2.5)] == ["1000000000.13", "0.13", 3]
    assert [decimal(0.12449999), fixed(-0.001, 2), decimal(1e14 + 0.5)] == ["0.124", "0.00", f"{10**14}.5"]


def nodes_in_rows(page):
    (table,) = page.frame.panels(Table)
    rows = re.findall(r"<tr.*?</tr>", str(table.markup))[1:]
    return [int(re.sub("<[^>]+>", "", re.findall(r"<td.*?</td>", row)[1])) for row in rows]


@pytest.mark.parametrize(
    ("limit", "most"), [({"depth": 2}, 7), ({"max_leaves": 3}, 5), ({"min_gain": 0.4}, 1)]
)
def test_a_limit_holds_for_every_method_that_is_compared(lesson, limit, most):
    assert max(nodes_in_rows(lesson("prune", view="compare", **limit))) == most


@pytest.mark.parametrize(("more", "named"), [({"depth": 2}, "limit of 2"), ({"algorithm": "c45"}, "C4.5")])
def test_the_tree_with_no_rule_names_the_limits_that_it_has(lesson, more, named):
    assert "no rule at all" in lesson("stop", view="cost", step=7).sentence
    sentence = lesson("stop", view="cost", step=7, **more).sentence
    assert named in sentence and "no rule at all" not in sentence


def test_no_limit_on_leaves_is_no_number(lesson):
    page = lesson("stop", view="leaves", max_leaves="none")
    assert "makes 2 leaves" in page.sentence and "no limit" in page.press("Last").sentence


def test_the_guess_at_a_weakest_link_agrees_with_its_sentence(lesson):
    page = lesson("prune", method="cost-complexity", reveal=1)
    for step in range(1, page.reply["steps"] - 1):
        moved = re.search(r"from ([\d.]+)% to ([\d.]+)%", page.go(step).sentence)
        way = np.sign(float(moved[2]) - float(moved[1])) if moved else 0
        assert page.frame.question().right == [1 + way]


@pytest.mark.parametrize(
    ("criterion", "name", "alpha"),
    [("gini", "Gini", 90 / 196 - 5 / 14 * 12 / 25 - 9 / 14 * 28 / 81), ("error", "misclass", (5 - 4) / 14)],
)
def test_a_typed_tree_is_charged_by_the_cost_that_it_names(lesson, criterion, name, alpha):
    page = lesson(
        "prune", data="play_tennis", tree=TYPED, method="cost-complexity", criterion=criterion, step=2
    )
    assert name in page.sentence and page.frame.working[-1].value == pytest.approx(alpha)
    assert list(page.controls["view"].field.options) == ["steps", "hand"]


def test_leaves_turn_one_at_a_time(lesson):
    page, seen = lesson("rules", view="costs", data="heart_disease"), []
    while "The costs turn" not in page.sentence:
        seen.append(re.findall(r'data-link="answers[^>]*>(\d+)', page.markup))
        page.press("Next")
    final = re.findall(r'data-link="answers[^>]*>(\d+)', page.markup)
    assert len(seen) > 2 and seen[0] != seen[1] != final == seen[-1]


def test_a_row_with_a_gap_is_shared_among_a_forests_leaves(lesson):
    page = lesson("bagging", view="forest", data="congress_votes", row=249, step=8)
    assert "shares it among" in page.sentence and "is missing" in page.text
    assert " = " not in page.text.partition("Its way down")[2]  # row 249 has no votes at all


def test_a_start_that_is_no_number_gets_plain_words(lesson):
    (notice,) = lesson("gradient").choose("start", "0,5").warnings
    assert "number" in notice and "float" not in notice


@pytest.mark.parametrize("name", ["grow", "stop", "prune", "bagging", "gradient"])
def test_a_huge_target_prints_briefly_and_overflows_nothing(lesson, make_data, name):
    rng = np.random.default_rng(0)
    own = OwnTable(make_data(a=rng.normal(size=40).tolist(), y=(rng.normal(size=40) * 1e98).tolist()))
    for link in view_links(name)[1:]:
        page = lesson(name, own, data="own", members=3, **link)
        for step in {0, min(1, page.reply["steps"] - 1), page.reply["steps"] - 1}:
            assert not re.search(
                r"\d{20}", page.go(step).frame.pack(reveals=True).text + page.text + page.latex
            )
            assert not re.search(r"\d{20}", " ".join(page.frame.pack().parts.values()))


def test_growth_that_a_depth_limit_ends_does_not_end_by_itself(lesson):
    sentence = lesson("stop", view="leaves", depth=2, step="last").sentence
    assert "4 leaves with a depth limit of 2" in sentence and "by itself" not in sentence


def test_weights_are_not_called_rows(lesson):
    """Five days of no weigh 3 each, beside nine of yes."""
    page = lesson("grow", view="use", panel="rules", depth=0, class_weight="no=3")
    assert page.text.endswith("Weight anything ● no 24")


def test_a_subtree_that_weighted_errors_pick_says_so(lesson):
    link = {"data": "rare", "method": "cost-complexity", "step": "last"}
    assert "weighted errors" in lesson("prune", **link, class_weight="balanced").sentence
    assert "weighted errors" not in lesson("prune", **link).sentence


def test_given_features_are_not_said_to_be_drawn(lesson):
    given = {"data": "play_tennis", "subspaces": "1,2:3,4"}
    page = lesson("bagging", view="draws", **given)
    assert not re.search(r"\bdr(aws|awn|ew)\b", f"{page.text} {page.frame.question().text}")
    assert "random number" not in lesson("bagging", view="importance", **given).text


@pytest.mark.parametrize("name", ["bagging", "choose", "combine"])
def test_a_study_says_that_it_draws_its_own_samples(lesson, name):
    link = {"view": "compare", "data": "iris", "method": "forest", "splits": 2}
    page = lesson(name, **link, samples="1,2,3:4,5,6")
    assert page.sentence == lesson(name, **link, members=2).sentence != ""
    assert "in place of the given" in str(page.screen.form.lines)


def test_one_set_of_rows_is_not_compared_with_itself(lesson):
    assert lesson("evaluate", data="play_tennis", step=4).frame.question is None


@pytest.mark.parametrize(("name", "view"), [("grow", "beyond"), ("combine", "pool")])
def test_a_negative_term_stands_in_brackets(lesson, make_data, name, view):
    table = OwnTable(make_data(x=[-4, -3, -2, -1], y=[-1, -2, -3, -4]))
    working = " ".join(lesson(name, own=table, data="own", view=view, members=3).working)
    assert "+ (−" in working and not re.search("[+−] −", working)


def test_a_typed_test_may_have_two_equals_signs_but_no_negation(lesson):
    """Six of the eight weak days are yes, and three of the six strong ones are no."""
    assert (
        "9 of 14" in lesson("grow", view="typed", tree="wind == weak -> yes\nwind == strong -> no").sentence
    )
    for view in ("typed", "partition"):
        page = lesson("grow", view=view, tree="wind = weak -> yes\nwind != weak -> no")
        assert page.sentence.startswith("Line 2: 'wind != weak' is not a test")


def test_a_page_calls_a_setting_by_its_label(lesson):
    (message,) = lesson("grow", data="iris", algorithm="c45", class_weight="balanced").errors
    assert message.startswith("“Class weights” does not go with C4.5")


def test_a_threshold_may_be_typed_with_a_decimal_comma(lesson):
    page = lesson("evaluate", data="rare", step=3).act("threshold", "0,3")
    assert page.params["threshold"] == "0.3"
