"""In the lessons about one tree, what a formula points at is on screen, and a question keeps its answer."""

import re

import numpy as np
import pytest

from core.notation import TRACE
from render.frame import Text
from render.layers import Boxes, Dots, Handle
from render.plane import Plane
from render.svg import draw_tree
from render.tables import Table
from render.tree_panel import TreePanel


def targets(frame):
    """The links that light something."""
    markup = [str(panel.markup) for panel in frame.panels((Text, Table))]
    markup += [
        node.attributes + node.tall
        for each in frame.panels(TreePanel)
        for node in draw_tree(each.tree, each.scene).values()
    ]
    found = set(" ".join(re.findall(r'data-link="([^"]*)"', "".join(markup))).split())
    for layer in (layer for plane in frame.panels(Plane) for layer in plane.layers):
        found |= set(layer.links) if isinstance(layer, Boxes) else set()
        found |= (
            {f"r{row}" for row in layer.rows} if isinstance(layer, Dots) and layer.rows is not None else set()
        )
    while holders := {each for link in found for each in frame.within.get(link, "").split()} - found:
        found |= holders
    return found


def traces(frame):
    return set(re.findall(f"{TRACE[0]}([^{TRACE[1]}]*)", "".join(line.math.latex for line in frame.working)))


def asked(page, kind):
    return [panel for panel in page.frame.question().stage.walk() if isinstance(panel, kind)]


@pytest.mark.parametrize(
    ("name", "params", "steps"),
    [
        ("impurity", {"counts": "3,4,5", "measure": "gain-ratio"}, [0, 1]),
        ("impurity", {"target": "number"}, [0, 1]),
        ("grow", {}, [0, 1, 2]),
        ("grow", {"data": "hours_played"}, [0, 1]),
        ("grow", {"data": "penguins", "algorithm": "c45", "candidate": 4}, [0]),
        ("grow", {"view": "use", "values": "1:?"}, [0]),
        ("stop", {"view": "chi-square"}, [0, 1]),
        ("stop", {"view": "leaves"}, [0, 3]),
        ("prune", {"data": "iris", "method": "bottom-up"}, [1]),
        ("prune", {"data": "iris", "method": "cost-complexity"}, [1]),
        ("prune", {"data": "iris", "method": "error-based"}, [1]),
        ("prune", {"data": "iris", "view": "cross-validation", "folds": 3}, [1, 3, 4, 5]),
        ("rules", {}, [1, 3, 10, 14]),
        ("rules", {"view": "vote"}, [0]),
        ("rules", {"view": "winnow"}, [0, 2, 6]),
        ("rules", {"view": "costs"}, [0, 1, 3]),
    ],
)
def test_the_working_is_traced_to_what_is_on_screen(lesson, name, params, steps):
    page = lesson(name, **params)
    for step in steps:
        frame = page.go(step).frame if step else page.frame
        assert traces(frame) and traces(frame) <= targets(frame), step


def test_a_class_share_lights_the_rows_that_it_counts(lesson):
    within = lesson("grow").frame.within  # Mitchell's sunny days of no, and then all days of no
    assert [row for row, holders in within.items() if "n1c0" in holders.split()] == ["r1", "r2", "r8"]
    assert {link for link, holder in within.items() if holder == "n0c0"} == {"n1c0", "n3c0"}


def test_a_rule_lights_its_rows_and_the_values_that_it_reads(lesson):
    page = lesson("rules", view="vote")
    (link,) = re.findall(r'data-link="(rule\d+)"[^>]*><td class="r">1<', page.markup)
    assert [row for row, rules in page.frame.within.items() if link in rules.split()] == [
        f"r{n}" for n in range(1, 51)
    ]
    assert re.findall(rf'data-link="feature[^"]* {link}\b[^>]*><td class="l">(\w+)', page.markup) == [
        "petal_width_cm"
    ]


def test_every_threshold_of_the_largest_table_is_a_stop_of_a_small_dial(lesson):
    page = lesson("grow", data="breast_cancer", view="hand", feature=4)
    values = np.unique(page.playback.run.settings.rows.train.X[:, 3])
    assert list(map(float, page.frame.dial.values)) == pytest.approx((values[:-1] + values[1:]) / 2)
    assert sum(map(len, page.frame.pack().parts.values())) < 100_000


def test_the_means_on_the_plot_follow_a_drag(lesson):
    page = lesson("grow", data="auto_mpg", candidate=4)
    data, (plot, *_) = page.playback.run.settings.rows.train, page.frame.panels(Plane)
    (handle,) = [layer for layer in plot.layers if isinstance(layer, Handle)]
    left = data.X[:, 3] <= handle.x[40]
    assert handle.levels[:, 40] == pytest.approx([data.y[left].mean(), data.y[~left].mean()])


def test_the_question_of_growth_hints_at_no_feature(lesson):
    page = lesson("grow", data="iris", algorithm="cart", reveal=1)
    (plot,), (offers,) = asked(page, Plane), asked(page, Table)
    assert (plot.x.title, plot.y.title) == ("sepal_length_cm", "sepal_width_cm")  # the table's first two
    assert len(offers.body) == 4 and "0.333" not in offers.markup


def test_the_cost_of_stopping_is_asked_before_its_row_is_filled(lesson):
    page = lesson("stop", view="cost", reveal=1, step=3)
    (ways,) = asked(page, Table)
    assert ["%" in row for row in ways.body] == [True, True, *[False] * 5, True]
    assert "93.3% on validation rows, against 94.7%" in page.sentence and page.frame.question().right == [0]
    assert "92.0%" not in page.text  # the next step's


def test_the_best_size_is_not_marked_before_the_last_step(lesson):
    page = lesson("stop", reveal=1, step=6)
    assert "best on validation" not in "".join(page.frame.pack(reveals=True).parts.values())
    assert "best on validation" in "".join(page.press("Last").frame.pack().parts.values())


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("rules", {"data": "play_tennis", "algorithm": "id3"}, {"It stays": " stays:", "It goes": " goes:"}),
        ("rules", {"view": "winnow"}, {"Yes": "set aside", "No": "it stays"}),
        ("rules", {"view": "costs"}, {"C": "answers C in place"}),
        ("rules", {"view": "vote"}, {"virginica": "virginica wins"}),
    ],
)
def test_the_right_guess_is_what_the_sentence_says(lesson, name, params, words):
    page, checked = lesson(name, **params), 0
    for step in range(page.reply["steps"]):
        question = (ask := page.go(step).frame.question) and ask()
        if question and (answer := question.options[question.right[0]]) in words:
            assert words[answer] in page.sentence
            checked += 1
    assert checked


def test_the_folds_ask_whether_the_leader_holds(lesson):
    page = lesson("prune", data="wine", view="cross-validation", folds=4)
    for step in (2, 3, 4):
        question = page.go(step).frame.question()
        leader = re.search(r"is (\d+ lea\w+)\.", question.text)[1]
        assert (f"is for {leader}," in page.text) == (question.right == [0])
    assert ("also takes" in page.press("Last").sentence) == (page.frame.question().right == [1])


def test_the_leaf_that_goes_next_is_the_right_guess(lesson):
    page = lesson("stop", view="leaves", step=4)
    question, (drawn,) = page.frame.question(), asked(page, TreePanel)
    assert drawn.scene.focus is None
    assert (
        drawn.scene.badges[page.frame.panels(TreePanel)[0].scene.focus][0]
        == question.options[question.right[0]]
    )
