"""What the tree lessons offer for setting up a question as it is written."""

import pickle
import re

import pytest

from core.data import catalog
from core.trees import tuning
from core.trees.recipe import Recipe
from core.trees.settings import PRESETS
from lessons.kit.own_table import OwnTable

# Mitchell's tree without its test of wind, which is wrong on the two rainy days with strong wind.
TENNIS = (
    "outlook = sunny\n  humidity = high -> no\n  humidity = normal -> yes\noutlook = overcast, rain -> yes"
)


def sentences(page):
    return [page.go(step).sentence for step in range(page.reply["steps"])]


def test_error_misses_a_split_that_entropy_sees(lesson):
    page = lesson("impurity", step=2).press("A split that error cannot see")
    assert "gains nothing" in page.sentence
    # H(14, 6) = 0.881, and 13/20 of H(7, 6) = 0.996 is 0.647.
    assert "Yet entropy gains 0.234 bits" in page.text


def test_error_joins_the_compared_criteria(lesson):
    page = lesson("grow", view="compare", data="wine")
    assert "Misclassification" not in page.sentence
    assert "Misclassification error" in page.act("criteria", "error").sentence
    assert "Misclassification error" in lesson("grow", view="compare", criterion="error").sentence
    assert "two or more" in lesson("grow", view="compare", criteria="gini").sentence


def test_a_limit_on_leaves_on_each_page(lesson):
    assert "has 4 leaves" in lesson("grow", data="iris", max_leaves=4, step="last").sentence
    assert "has 9 nodes" in lesson("prune", max_leaves=5).sentence
    assert "at most 1 leaf" in lesson("stop", rule="max-leaves").sentence
    turns = sentences(lesson("stop", view="leaves", data="play_tennis", algorithm="id3", max_leaves=4))
    assert ["outlook" in turns[0], "humidity" in turns[1]] == [True, True]
    assert turns[2] == "Growth stops at 4 leaves: the limit is reached. Without it the tree would have 5."
    assert "Growth stops at 1 leaf" in lesson("stop", view="leaves", max_leaves=1).sentence


@pytest.mark.parametrize("data", ["play_tennis", "iris", "hours_played", "restaurant"])
def test_the_example_to_type_over_can_be_read(lesson, data):
    page = lesson("grow", view="typed", data=data)
    assert page.sentence.startswith("This tree has")
    assert page.press("Follow a row").sentence.startswith("The tree predicts")


def test_a_typed_tree_is_drawn_followed_and_mended(lesson):
    page = lesson("grow", view="typed").act("tree", TENNIS.replace("humidity = high", "damp = high"))
    assert page.sentence.startswith("Line 2: the table has no feature called 'damp'")
    assert "damp = high" in page.markup
    assert "gets 12 of 14" in page.act("tree", TENNIS).sentence
    assert 'href="prune?data=play_tennis&amp;tree=outlook' in page.markup
    assert (
        "predicts yes for this row because outlook = overcast or rain"
        in page.press("Follow a row").act("row", 6).sentence
    )
    assert "tree" not in page.choose("data", "iris").params


def test_a_class_that_only_the_text_names_breaks_no_panel(lesson):
    for panel in ("row", "rules", "confusion", "importance"):
        page = lesson("grow", view="use", panel=panel, tree="wind = weak -> maybe\nwind = strong, calm -> no")
        assert page.sentence and not page.errors


def test_a_typed_tree_is_pruned_on_the_tables_rows(lesson, make_data):
    rows = OwnTable(make_data(x=[1, 2, 6, 7], z=[0, 1, 0, 1], y="BBAA"))
    text = "x > 5 -> A (9 A, 1 B)\nx <= 5\n  z <= 0.5 -> A (2 A, 1 B)\n  z > 0.5 -> B (6 B)"
    page = lesson("prune", own=rows, data="own", tree=text)
    opening, cut, end = sentences(page)
    assert opening == "Your tree has 5 nodes. It gets 3 of 4 validation rows right (75.0%)."
    assert "from 75.0% to 100.0%" in cut and "3 of 5 nodes" in end
    assert "error-based" not in page.controls["method"].field.options
    assert all(sentences(page.choose("method", "cost-complexity")))
    assert "from 75.0% to 100.0%" in page.choose("view", "hand").act("tree-pick", 1).sentence


def test_a_typed_tree_takes_the_second_table_for_validation(lesson):
    page = lesson(
        "prune", data="watermelon_2_train", tree=f"root -> {catalog.load('watermelon_2_train').classes[0]}"
    )
    assert "of 7 validation rows" in page.sentence and "Training" in page.text


def test_leaving_one_out_by_hand(lesson, make_data):
    # Left out, the first B lies on the new threshold and goes left, so it is the one mistake.
    rows = OwnTable(make_data(x=[1, 2, 3, 4, 5, 6], y="AAABBB"))
    page = lesson("prune", own=rows, data="own", view="cross-validation")
    dealt, *folds, least, one_se = sentences(page)
    assert dealt.startswith("The 6 rows are dealt into 6 folds") and len(folds) == 6
    assert "least error is 16.7%, with 2 leaves" in least and "also takes 2 leaves" in one_se
    assert page.working[0].endswith("= 0.1521")  # √(1/6 × 5/6 / 6)


@pytest.mark.parametrize("tune", ["alpha", "depth", "min-leaf"])
@pytest.mark.parametrize("data", ["play_tennis", "hours_played"])
def test_every_step_of_cross_validation_shows(lesson, tune, data):
    for more in ({}, {"depth": 0}):
        page = lesson("prune", view="cross-validation", data=data, tune=tune, folds=3, **more)
        assert len(sentences(page)) == 6 and not page.errors + page.warnings
    tuned = tuning.tune(tune, catalog.load("play_tennis"), Recipe(PRESETS["id3"]), 2, 0, lambda share: None)
    copy, least = pickle.loads(pickle.dumps(tuned)), tuned.judged.least  # as it must be, to leave a worker
    assert copy.trees[least].nodes == tuned.trees[least].nodes


def test_the_marked_sizes_are_those_of_the_trees_shown(lesson):
    page = lesson("prune", view="cross-validation", data="glass", algorithm="id3", folds=3, step="last")
    (drawn,) = (panel.tree for panel in page.frame.stage.walk() if hasattr(panel, "tree"))
    assert re.search(r"(\d+) leaves, grown on all rows", page.text)[1] == str(len(drawn.leaves))


def test_more_folds_than_rows_get_a_message(lesson):
    page = lesson("prune", view="cross-validation", data="play_tennis", folds=15)
    assert page.errors == ["15 folds need as many training rows, and play_tennis has 14."]
