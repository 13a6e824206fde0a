import re

import numpy as np
import pytest

from core.data import catalog
from core.ensembles.depths import DepthStudy
from lessons.bagging.wording import depth_sentence
from lessons.common import pools
from lessons.kit.source import GENERATED, REAL, TEXTBOOK
from render.charts import Chart
from render.plane import Plane
from render.tables import Table

OFFERED = [*GENERATED, *REAL, *TEXTBOOK]


@pytest.mark.parametrize(("place", "data"), list(enumerate(OFFERED)))
def test_every_data_set_shows_its_last_member(lesson, place, data):
    page = lesson("bagging", data=data, method=pools.BAGGED[place % 3], members=4, step="last")
    assert not page.errors + page.warnings
    assert page.sentence.startswith("Member 4 ")
    assert len(page.frame.panels(Chart)) == 1
    assert (len(page.frame.panels(Plane)), len(page.frame.panels(Table))) in ((2, 0), (0, 1))


def test_the_grid_the_sentence_and_the_working_tell_of_one_sample(lesson):
    page = lesson("bagging", step=3)
    draws = [int(times or 0) for times in re.findall(r'title="row \d+">(\d*)<', page.markup)]
    assert len(draws) == sum(draws) == 150
    assert f"leaves {draws.count(0)} out of bag" in page.sentence
    assert rf"\frac{{{150 - draws.count(0)}}}{{150}}" in page.latex
    assert "0.632" in page.latex
    assert page.markup.count(' drawn"') == 150 - draws.count(0)  # the cells that the formula's count lights


def test_a_textbook_table_shows_its_own_rows(lesson):
    page = lesson("bagging", data="play_tennis", method="forest", step=3)
    (table,) = page.frame.panels(Table)
    rows = [[re.sub("<[^>]+>", "", cell) for cell in each.split("</td>")] for each in map(str, table.body)]
    assert rows[0][:5] == ["1", "sunny", "hot", "high", "weak"]
    assert sum(int(each[5].replace("out", "0")) for each in rows) == len(rows) == 14
    alone, together = (sum("✗" in each[column] for each in rows) / 14 for column in (7, 8))
    assert f"error is {alone:.1%}; the vote of 3 has {together:.1%}" in page.sentence
    assert all(f"r{number}" in page.frame.within for number in range(1, 15))


def test_a_subspace_shows_who_sees_what(lesson):
    page = lesson("bagging", data="iris", method="subspace", max_features=3, step=2)
    assert "only 3 of the 4 features" in page.sentence
    assert page.text.count("•") == 6
    assert "only" not in page.choose("max-features", 4).sentence


def test_stepping_refits_nothing(lesson, monkeypatch):
    page = lesson("bagging", seed=41)
    monkeypatch.setattr(pools, "evaluate_pool", None)
    assert page.press("Next").sentence.startswith("Member 2 ")
    assert "the vote of 25" in page.press("Last").sentence


def test_the_right_guess_is_what_the_sentence_then_says(lesson):
    page = lesson("bagging", size=80, members=8)
    asked = page.frame.question()
    assert "leaves 16 out of bag" in page.sentence  # of 40
    assert [asked.options[at] for at in asked.right] == ["About a third"]
    for _ in range(7):
        alone, together = map(float, re.findall(r"([\d.]+)%", page.press("Next").sentence))
        assert page.frame.question().right == [{-1: 0, 1: 1, 0: 2}[np.sign(alone - together)]]


def test_it_opens_on_data_where_deep_trees_gain_and_stumps_hardly(lesson):
    assert "stumps mostly share their mistakes" in lesson("bagging", view="why").sentence


def test_members_that_guess_are_not_said_to_cancel(lesson):
    sentence = lesson("bagging", view="why", data="xor", method="subspace").sentence
    assert "from 49.8% to 48.5%" in sentence
    assert "too little" in sentence


@pytest.mark.parametrize(("place", "data"), list(enumerate(OFFERED)))
def test_why_it_works_concludes_only_what_its_table_shows(lesson, place, data):
    page = lesson("bagging", view="why", data=data, method=pools.BAGGED[place % 3], members=3, size=60)
    assert not page.errors
    (table,) = page.frame.panels(Table)
    rows = [re.findall(r'"r">([^<%]+)', each.replace("−", "-")) for each in map(str, table.body)]
    alone, together, gain = np.array(rows, dtype=float).T
    assert gain == pytest.approx(alone - together, abs=1e-9)
    assert ("Averaging" in page.sentence) == ("squared error" in page.text)
    assert ("gain nothing" in page.sentence) == (gain[-1] <= 0)
    if "cancels" in page.sentence:
        assert gain[-1] > 0.09 * alone[-1]
    if "even the stumps" in page.sentence:
        assert gain[0] > 0.09 * alone[0]


@pytest.mark.parametrize(
    ("together", "shared", "ending"),
    [
        ([0.1], 0.3, "With only 1 split of the rows, a difference may be luck."),
        ([0.0, 0.4, 0.4], 0.3, "too seldom, to count on."),
        ([0.2, 0.2, 0.2], 0.3, "stumps mostly share their mistakes."),
        ([0.2, 0.2, 0.2], 0.1, "which cancels."),
    ],
)
def test_a_conclusion_needs_its_evidence(together, shared, ending):
    alone = np.full((4, len(together)), 0.4)
    study = DepthStudy(alone, np.vstack([alone[:3], together]), (), np.full_like(alone, shared))
    assert depth_sentence(study, catalog.load("iris")).endswith(ending)


def test_other_learners_have_no_tree_and_no_depths(lesson):
    assert "KNN (k = 5). It has no tree" in lesson("bagging", learner="knn", members=2).text
    assert "Make each member a tree" in lesson("bagging", learner="knn", view="why").errors[0]


def test_a_bad_link_gives_the_defaults_and_says_so(lesson):
    page = lesson("bagging", method="adaboost", members=501, depth=0)
    assert len(page.warnings) == 3
    assert "the vote of 25" in page.press("Last").sentence


def test_a_link_carries_the_pool_on(lesson):
    page = lesson("bagging", data="iris", method="forest", members=7, seed=3, step=2)
    assert page.links[-1] == {"data": "iris", "method": "forest", "members": "7", "seed": "3"}


def test_the_forests_question_is_answered_by_counting_the_trees_so_far(lesson):
    page, said, answers = lesson("bagging", view="forest", members=12), [], set()
    for step in range(12):
        said.append(re.search(r"a leaf that says (\w+)", page.go(step).sentence)[1])
        if step:
            question, lead = page.frame.question(), said.count("present") - said.count("absent")
            (answer,) = (question.options[place] for place in question.right)
            assert answer == ("A tie" if not lead else "present" if lead > 0 else "absent")
            assert f"will say {said[-1]}" in question.text
            answers.add(answer)
    assert len(answers) > 1
