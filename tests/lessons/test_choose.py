import re

import numpy as np
import pytest

from core.data import catalog
from core.data.splits import partition
from core.ensembles import algorithms
from core.ensembles.diversity import contested_rows
from core.ensembles.generation import generate_pool
from core.ensembles.methods import METHODS
from core.ensembles.settings import PoolSettings
from lessons.choose import LESSON
from lessons.common import pools
from lessons.kit.own_table import OwnTable
from lessons.kit.source import GENERATED, REAL, TEXTBOOK, with_classes
from tests.lessons.tables import table_rows

BAGGED = {"data": "heart_disease", "method": "bagging", "members": 7}


@pytest.fixture(scope="module")
def right():
    """Which member of the BAGGED pool is right on which validation row."""
    rows = partition(catalog.load("heart_disease"), 0)
    return generate_pool(rows.train, PoolSettings(members=7)).answers(rows.validation.X) == rows.validation.y


def members(page):
    return table_rows(page, "The members' mistakes")


def ticked(page):
    return [t for t, row in enumerate(members(page)) if row[0].startswith("✓")]


def test_opens_on_six_algorithms_and_ends_by_saying_whom_to_keep(lesson):
    page = lesson("choose")
    assert page.markup.count('aria-label="The regions of') == len(members(page)) == 6
    assert "keep just it" in page.press("Last").sentence
    page = lesson("choose", **BAGGED, step="last")
    assert page.sentence.startswith("Keep members 1, 3 and 4:")
    assert ticked(page) == [0, 2, 3]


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
    assert "is drawn" not in page.text
    assert (
        f"drawn on {(right[1] != right[3]).sum()} validation" in lesson("choose", **BAGGED, chosen="2,4").text
    )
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
    monkeypatch.setitem(algorithms._MLP, "max_iter", 1)
    table = OwnTable(make_data(a=range(40), b=[n * 7 % 11 for n in range(40)], y="ABBA" * 10))
    page = lesson("choose", table, data="own")
    assert ["did not converge" in row[0] for row in members(page)] == [
        False,
        True,
        False,
        False,
        False,
        False,
    ]


def test_on_the_opening_pool_choosing_pays_and_does_so_on_most_splits(lesson):
    page = lesson("choose", **LESSON.opening, step="last")
    alone, everyone = map(
        float, re.search(r"On test: the best member alone (.+?)%, the whole pool (.+?)%", page.text).groups()
    )
    assert 100 * page.frame.working[1].value > max(alone, everyone)
    wins = re.findall(r"on (\d+) and lose", page.choose("view", "compare").text)
    assert min(map(int, wins)) >= 8


def test_the_repeated_splits_against_votes_counted_by_hand(lesson):
    scores = []
    for seed in range(2):
        rows = partition(catalog.load("heart_disease"), seed)
        pool = generate_pool(rows.train, PoolSettings(members=7))
        best = (pool.answers(rows.validation.X) == rows.validation.y).sum(axis=1).argmax()
        hits = pool.answers(rows.test.X) == rows.test.y
        scores.append([hits[best].mean(), (hits.sum(axis=0) > 3).mean()])
    page = lesson("choose", **BAGGED, view="compare", splits=2)
    alone, _, everyone = table_rows(page, "The ensembles over the splits")
    assert [alone[1].split()[0], everyone[1].split()[0]] == [
        f"{mean:.1%}" for mean in np.mean(scores, axis=0)
    ]
    assert "too few" in page.sentence


def test_quick_ticks_add_up_and_go_on_to_be_combined(lesson):
    page = lesson("choose", **BAGGED)
    for member in (3, 5, 0, 6, 5):
        page.act("tick", member)
    assert ticked(page) == [3, 6]
    assert re.search(r'href="combine\?[^"]*members=7[^"]*chosen=4,7"', page.markup)


@pytest.mark.parametrize("strategy", ["best-k", "greedy", "diverse"])
def test_the_question_offers_the_member_that_joins_and_hides_the_merits(lesson, strategy):
    page = lesson("choose", **BAGGED, strategy=strategy, reveal=1)
    for step in range(6):
        asked = page.go(step).frame.question()
        assert re.search(r"#\d+", page.sentence)[0] in [asked.options[place] for place in asked.right]
        merits = {f"#{t + 1}": float(row[2]) for t, row in enumerate(members(page)) if row[2]}
        best = max(merits.values())
        assert list(asked.right) == [
            place for place, name in enumerate(asked.options) if merits[name] == best
        ]
        assert not re.search(r'<td class="r">0\.', str(list(asked.stage.walk())))


@pytest.mark.parametrize("data", ["iris", "wine", "xor"])
def test_members_cover_for_each_other_only_if_both_do(lesson, data):
    page = lesson("choose", data=data, method="bagging", members=5, view="diversity")
    for step in range(10):
        counts = table_rows(page.go(step), "Counts of rows for the pair")
        b, c = (int(cell.split()[-1]) for cell in (counts[0][2], counts[1][1]))
        assert ("for each other" in page.sentence) == (b > 0 and c > 0)
        assert ("never the other way" in page.sentence) == ((b > 0) != (c > 0))


def test_one_member_is_no_choice(lesson):
    page = lesson("choose", data="iris", method="bagging", members=1, step="last")
    assert "nothing to choose" in page.sentence
    assert "1 members" not in page.text + page.choose("view", "compare").text


@pytest.mark.parametrize("seed", range(4))
def test_the_last_question_is_answered_by_the_two_accuracies(lesson, seed):
    page = lesson("choose", data="iris", seed=seed, step="last")
    validation, test = (line.value for line in page.frame.working)
    question = page.frame.question()
    expected = "Lower" if test < validation else "Higher" if test > validation else "The same"
    assert [question.options[place] for place in question.right] == [expected]
