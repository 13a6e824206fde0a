"""A lesson reports on a test file, holds out only what no file gives, and chooses nothing by it."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier

from core.data import catalog, generators, splits
from core.ensembles.choice import STRATEGIES
from core.ensembles.comparison import repeat_choice
from core.ensembles.depths import study_depths
from core.ensembles.diversity import MEASURES
from core.ensembles.evaluation import Experiment
from core.ensembles.settings import PoolSettings
from core.errors import InputError
from lessons.contents import LESSONS
from lessons.kit.own_table import OwnTable, pack, unpack
from lessons.kit.source import Source, split
from lessons.walkthrough import Slide, Walkthrough, read, save
from tests.lessons.views import view_links

TRAIN, VALIDATION, TEST = (
    replace(generators.generate("moons", size, 0.3, size), name=f"{size}.csv") for size in (120, 43, 57)
)
VIEWS = [
    pytest.param(name, link["view"], id=f"{name}-{link['view']}")
    for name in LESSONS
    for link in view_links(name)[1:]
    if name not in ("impurity", "practice") and link["view"] not in ("profile", "condorcet")
]


def last_step(lesson, name, table, **params):
    return lesson(name, own=table, data="own", step="last", members=4, splits=2, **params)


@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_no_view_holds_out_test_rows_of_its_own(lesson, monkeypatch, name, view):
    dealt, make = [], splits.Partition
    monkeypatch.setattr(splits, "Partition", lambda *rows: dealt.append(rows[2]) or make(*rows))
    page = last_step(lesson, name, OwnTable(TRAIN, test=TEST), view=view)
    assert not page.errors
    assert {rows.name for rows in dealt if len(rows)} <= {TEST.name}


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("grow", {}),
        ("grow", {"view": "typed"}),
        ("bagging", {"view": "forest"}),
        ("boosting", {}),
        ("gradient", {}),
        ("stop", {"view": "overfit"}),
        ("stop", {"view": "chi-square"}),
        ("stop", {"view": "leaves"}),
        ("prune", {"view": "cross-validation"}),
        ("rules", {}),
        ("rules", {"view": "winnow"}),
        ("rules", {"view": "costs"}),
        ("combine", {"view": "stack"}),
    ],
)
def test_a_lesson_reports_on_it(lesson, name, params):
    assert "57 test rows" in last_step(lesson, name, OwnTable(TRAIN, test=TEST), **params).text


@pytest.mark.parametrize(
    ("name", "params", "validation", "rows"),
    [
        ("grow", {"view": "hand"}, None, 120),
        ("bagging", {}, None, 120),
        ("boosting", {}, None, 120),
        ("prune", {"method": "error-based"}, None, 120),
        ("prune", {}, None, 90),
        ("prune", {}, VALIDATION, 120),
    ],
)
def test_rows_are_held_out_only_for_a_role_that_no_file_fills(lesson, name, params, validation, rows):
    page = lesson(name, own=OwnTable(TRAIN, validation, TEST), data="own", **params)
    parts = page.playback.run.settings.rows
    assert (len(parts.train), parts.test) == (rows, TEST)


@pytest.mark.parametrize("method", ["reduced-error", "cost-complexity", "error-based"])
def test_it_chooses_nothing(lesson, method):
    pages = [
        last_step(lesson, "prune", OwnTable(TRAIN, test=rows), method=method)
        for rows in (TEST, replace(TEST, y=1 - TEST.y))
    ]
    assert pages[0].sentence == pages[1].sentence and pages[0].text != pages[1].text


def test_a_method_that_needs_no_validation_rows_names_none(lesson):
    page = lesson("prune", own=OwnTable(TRAIN, test=TEST), data="own", method="error-based")
    for step in (0, 1, page.reply["steps"] - 1):
        assert not re.search("validation", page.go(step).text, re.IGNORECASE)


def test_repeats_differ_though_the_files_fix_the_split():
    fixed = Experiment(splits.WithFiles.of(TRAIN, VALIDATION, TEST), PoolSettings(members=3))
    assert study_depths(fixed).together[-1].std() > 0
    how = next(iter(STRATEGIES)), next(iter(MEASURES)), 0.5
    assert repeat_choice(fixed, how, repeats=4).spreads.max() > 0


def test_a_small_table_trains_whole_and_is_still_tested(lesson):
    tennis = catalog.load("play_tennis")
    page = last_step(lesson, "bagging", OwnTable(tennis, test=tennis.take(np.arange(5))))
    rows = page.playback.run.settings.rows
    assert (len(rows.train), len(rows.test)) == (14, 5)


def test_it_follows_a_choice_of_features():
    source = Source("own", table=OwnTable(TRAIN, test=TEST), features=("x2",))
    np.testing.assert_array_equal(split(source).test.X, TEST.X[:, 1:])


def test_it_travels_in_a_link_and_a_walkthrough():
    loans = catalog.load("tan_loan")
    table = OwnTable(loans, test=loans.take(np.arange(3)))
    saved = save(Walkthrough("", (Slide("grow", {"data": "own"}, "", "", table),)))
    assert unpack(pack(table)).token == read(saved).slides[0].table.token == table.token
    assert table.token != OwnTable(loans, validation=table.test).token
    assert json.loads(saved)["version"] == 2


def test_saved_test_rows_are_checked():
    plain = OwnTable(TRAIN, test=TEST).to_plain()
    plain["test"]["rows"][2][-1] = False
    with pytest.raises(InputError, match=r"Row 3 of 57\.csv has a class that 120\.csv lacks"):
        OwnTable.from_plain(plain)


@pytest.mark.parametrize("params", [{"method": "cost-complexity", "alpha": 0.02}, {"method": "error-based"}])
def test_pruning_without_validation_rows_calls_the_test_rows_by_their_name(lesson, params):
    page = lesson("prune", own=OwnTable(TRAIN, test=TEST), data="own", **params)
    for step in range(page.playback.steps):
        frame = page.go(step).frame
        assert "validation" not in frame.sentence + (frame.question().text if frame.question else "")


@pytest.mark.parametrize(
    ("name", "params", "peer"),
    [
        ("boosting", {}, AdaBoostClassifier(n_estimators=4)),
        (
            "gradient",
            {"depth": 1},
            GradientBoostingClassifier(n_estimators=4, max_depth=1, learning_rate=0.3),
        ),
    ],
)
def test_a_boosted_model_gives_its_test_score_in_words(lesson, name, params, peer):
    right = (peer.fit(TRAIN.X, TRAIN.y).predict(TEST.X) == TEST.y).sum()
    page = last_step(lesson, name, OwnTable(TRAIN, test=TEST), **params)
    assert f"gets {right} of 57 test rows right" in page.text


def test_members_that_answer_a_number_train_on_the_whole_table(lesson):
    train, test = (generators.generate("sine", size, 0.3, size) for size in (120, 57))
    table = OwnTable(train, test=test)
    assert "15 of 120 rows" in lesson("combine", own=table, data="own", view="stack", algorithms="tree").text
    averaged = lesson("combine", own=table, data="own", view="pool", members=2)
    assert len(averaged.playback.run.settings.pool.rows.train) == 120


@pytest.mark.parametrize(("name", "view"), [("choose", "steps"), ("combine", "pool")])
@pytest.mark.parametrize(("rows", "stands_in"), [(12, True), (40, False)])
def test_training_rows_do_not_pass_for_validation_rows(lesson, name, view, rows, stands_in):
    table = OwnTable(TRAIN.take(np.arange(rows)), test=TEST)
    page = lesson(name, own=table, data="own", view=view, method="bagging", members=3)
    assert ("training rows stand in" in page.text) == stands_in
