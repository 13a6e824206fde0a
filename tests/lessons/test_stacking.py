import re

import numpy as np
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


def test_a_table_sorted_by_class_shows_every_class_in_each_fold(lesson):
    page = lesson("combine", data="iris", **SMALL)
    assert re.findall("setosa|versicolor|virginica", page.text) == ["setosa", "versicolor", "virginica"] * 5


def test_with_three_classes_the_table_multiplies_out_to_the_terms_of_the_score(lesson):
    def numbers(text):
        found = re.findall(r"(?:− ?)?\d+(?:\.\d+)?(?:e-\d+)?", text)
        return [float(each.replace("−", "-").replace(" ", "")) for each in found]

    page = lesson("combine", data="iris", step=6, **SMALL)
    _, *terms, _ = numbers(page.working[0].partition("w p =")[2])
    cells = [numbers(cell) for cell in re.findall(r">([^<]*×[^<]*)</td>", page.markup)]
    assert len(cells) == len(terms) == 4
    for (w1, p1, w2, p2, w3, p3, total), term in zip(cells, terms, strict=True):
        assert p1 + p2 + p3 == pytest.approx(1, abs=0.002)
        assert [w1 * p1 + w2 * p2 + w3 * p3, term] == pytest.approx([total, total], abs=0.0006)


def test_without_folds_the_full_tree_is_trusted_most(lesson):
    assert "most weight to member 3, Tree." in lesson("combine", step="last", **SMALL).sentence


def test_it_takes_a_mixed_pool_and_needs_a_row_for_each_fold(lesson, make_data):
    assert lesson("combine", method="bagging", members=2).choose("view", "stack").params["method"] == "mixed"
    own = OwnTable(make_data(x=[1, 2, 3], y="ABA"))
    assert "5 folds need" in lesson("combine", own=own, data="own", **SMALL).errors[0]


def test_a_stacked_number_adds_up(lesson):
    page = lesson("combine", view="stack", data="auto_mpg", algorithms="tree,logistic", step=2)
    *_, terms, total = page.working[0].replace("−", "-").split(" = ")
    products = (
        np.prod([float(each.strip("()")) for each in term.split(" × ")]) for term in terms.split(" + ")
    )
    assert sum(products) == pytest.approx(float(total), abs=1e-3)
    assert "Ridge" in page.go(0).text and "plain mean" in page.go(2).sentence
