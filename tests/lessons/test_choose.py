import numpy as np
import pytest

from core.data import catalog
from core.data.splits import partition
from core.ensembles import algorithms
from core.ensembles.diversity import contested_rows
from core.ensembles.generation import METHODS, generate_pool
from core.ensembles.pool import PoolSettings
from tests.pages import boards
from ui import pools
from ui.own_data import Table
from ui.source import GENERATED, REAL, TEXTBOOK, with_classes

BAGGED = {"data": "heart_disease", "method": "bagging", "members": 7}


@pytest.fixture(scope="module")
def right():
    """Which member of the BAGGED pool is right on which validation row."""
    rows = partition(catalog.load("heart_disease"), 0)
    return generate_pool(rows.train, PoolSettings(members=7)).answers(rows.validation.X) == rows.validation.y


def members(page):
    return boards.rows(page, "The members&#39; mistakes")


def ticked(page):
    return [t for t, row in enumerate(members(page)) if row[0].startswith("✓")]


def test_opens_on_six_algorithms_and_ends_by_saying_whom_to_keep(lesson):
    page = lesson("choose")
    assert boards.markup(page).count('aria-label="The regions of') == len(members(page)) == 6
    assert "keep just it" in page.press("Last").sentence
    assert lesson("choose", **BAGGED, step="last").sentence.startswith("Keep the first")


@pytest.mark.parametrize("data", [*REAL, *GENERATED, *TEXTBOOK])
def test_every_data_set(lesson, data):
    page = lesson("choose", data=data, step="last")
    if not with_classes([data]):
        assert "is a number" in page.errors[0]
        return
    assert ticked(page)
    assert page.choose("view", "diversity").latex


@pytest.mark.parametrize("method", METHODS)
def test_every_method_and_strategy_steps_without_refitting(lesson, monkeypatch, method):
    page = lesson("choose", data="moons", method=method, members=4)
    monkeypatch.setattr(pools, "evaluate_pool", None)
    for strategy in ("best-k", "diverse", "greedy"):
        assert len(ticked(page.choose("strategy", strategy).press("Next"))) == 2


def test_best_k_takes_the_most_accurate(lesson, right):
    page = lesson("choose", **BAGGED, strategy="best-k", step=3)
    assert [row[1] for row in members(page)] == [f"{own.mean():.1%}" for own in right]
    assert ticked(page) == sorted(sorted(range(7), key=lambda t: -right[t].sum())[:3])


def test_ticks_outvote_the_strategy_until_the_next_step(lesson, right):
    page = lesson("choose", **BAGGED, chosen="2,4,7")
    assert ticked(page) == [1, 3, 6]
    assert f"your 3 scores {(right[[1, 3, 6]].sum(axis=0) >= 2).mean():.1%}" in page.sentence
    assert "chosen" not in page.press("Next").params
    assert lesson("choose", **BAGGED, chosen="none").sentence.startswith("Nobody")
    assert lesson("choose", **BAGGED, chosen="8").warnings


def test_diversity_opens_on_the_most_diverse_pair(lesson, right):
    most = max((first != second).sum() for first in right for second in right)
    assert f"cover for each other on {most} rows" in lesson("choose", **BAGGED, view="diversity").sentence
    assert "at least two" in lesson("choose", members=1, view="diversity").errors[0]


def test_the_grid_has_the_missed_rows_with_the_most_missed_first():
    right = np.array([[1, 0, 1, 0, 0], [1, 1, 0, 0, 1]], dtype=bool)
    assert contested_rows(right).tolist() == [3, 1, 4, 2]


def test_a_member_that_did_not_converge_is_marked(lesson, make_data, monkeypatch):
    monkeypatch.setattr(algorithms, "_MLP_ITERATIONS", 1)
    table = Table(make_data(a=range(40), b=[n * 7 % 11 for n in range(40)], y="ABBA" * 10))
    page = lesson("choose", {"own-table": table}, data="own")
    assert ["did not converge" in row[0] for row in members(page)] == [
        False,
        True,
        False,
        False,
        False,
        False,
    ]
