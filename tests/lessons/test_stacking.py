import re

import pytest

from lessons.kit.own_table import OwnTable

SMALL = {"view": "stack", "algorithms": "tree,logistic", "members": 4}


@pytest.mark.parametrize("data", ["play_tennis", "iris"])
def test_the_table_fills_and_every_step_plays(lesson, data):
    page = lesson("combine", data=data, **SMALL)
    cells = [len(re.findall(r"\b[01]\.\d\d\b", page.go(step).text)) for step in range(5)]
    assert cells == sorted(set(cells))
    assert page.sentence.endswith("The table is now full.")
    *terms, score = re.findall(
        r"(?:− ?)?\d+(?:\.\d+)?(?:e-\d+)?", page.press("Next").working[0].partition("w p =")[2]
    )
    numbers = [float(text.replace("−", "-").replace(" ", "")) for text in (*terms, score)]
    assert sum(numbers[:-1]) == pytest.approx(numbers[-1], abs=0.003)
    assert "the 10 fixed rules" in page.press("Next").sentence
    assert not page.press("Next").errors + page.warnings


def test_without_folds_the_full_tree_is_trusted_most(lesson):
    assert "most weight to member 3, Tree." in lesson("combine", step="last", **SMALL).sentence


def test_it_takes_a_mixed_pool_and_needs_a_row_for_each_fold(lesson, make_data):
    assert lesson("combine", method="bagging", members=2).choose("view", "stack").params["method"] == "mixed"
    own = OwnTable(make_data(x=[1, 2, 3], y="ABA"))
    assert "5 folds need" in lesson("combine", own=own, data="own", **SMALL).errors[0]
