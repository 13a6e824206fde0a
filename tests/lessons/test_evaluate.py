"""Judging a model. Every figure is read from the screen, and set beside scikit-learn's."""

import re
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

import splitwood
from core.data import catalog, generators
from core.data.dataset import UNSEEN, Column, Dataset
from core.trees.routing import predict
from lessons.common.pools import fitted
from lessons.evaluate.models import answers, trained
from lessons.gradient.model import boosted
from lessons.kit.own_table import OwnTable
from lessons.kit.source import GENERATED, REAL, TEXTBOOK
from lessons.prune.settings import pruned
from render.frame import Working
from render.markup import links_in
from tests.lessons.tables import table_rows

RARE = {"data": "rare", "size": 1200}
TRAIN, VALIDATION, TEST = (generators.generate("moons", size, 0.35, size) for size in (120, 43, 57))


def results(page):
    return {line.symbol.text: line.value for line in page.frame.working}


def peers(truth, said):
    return {
        "Precision": pytest.approx(metrics.precision_score(truth, said)),
        "Recall": pytest.approx(metrics.recall_score(truth, said)),
        "F1": pytest.approx(metrics.f1_score(truth, said)),
    }


def every_step(page):
    for step in range(page.reply["steps"]):
        assert not (page.go(step).errors or page.warnings)
        assert not re.search(r"\bnan\b|\bNone\b(?! of)", page.text)
        yield page


def test_it_opens_where_no_is_right_95_times_in_100(lesson):
    page = lesson("evaluate", **lesson("evaluate").playback.lesson.opening)
    assert results(page) == {"Accuracy": 0.95, "Recall": 0, "F1": 0}
    assert {"tp", "fn", "tn"} <= {link for line in page.frame.working for link in line.links}
    assert list(page.frame.within.values()).count("fn") == 15


def test_the_worked_check_has_an_area_of_three_quarters(lesson):
    """Leaves that score 0.9, 0.8, 0.4 and 0.2, on rows that are +, + and −, +, and −."""

    def table(x, y):
        X, columns = np.array(x, dtype=float)[:, None], ((Column("x"),), Column("y", ("−", "+")))
        return Dataset("check", *columns, X, np.array(y, dtype=float), np.arange(1, len(x) + 1))

    train = table(np.repeat([9, 8, 4, 2], 10), [row < x for x in (9, 8, 4, 2) for row in range(10)])
    rows = table([9, 8, 8, 4, 2], [1, 1, 0, 1, 0])
    page = lesson(
        "evaluate", own=OwnTable(train, rows, rows), data="own", positive="+", threshold=0.8, step=4
    )
    assert results(page) == dict.fromkeys(["Precision", "Recall", "F1"], pytest.approx(2 / 3))
    points = [tuple(results(page.go(step)).values()) for step in range(4, 8)]
    assert points == [(1 / 3, 0), (2 / 3, 1 / 2), (1, 1 / 2), (1, 1)]
    assert page.press("Last").working[0].endswith("4.5/(3 × 2) = 0.75")


@pytest.mark.parametrize(
    ("rows", "model"),
    [
        (RARE, "tree"),
        ({"data": "heart_disease"}, "forest"),
        ({"data": "glass", "positive": "building window (float)"}, "linear"),
    ],
)
def test_the_measures_for_classes_are_scikit_learns(lesson, rows, model):
    page = lesson("evaluate", **rows, model=model, members=10, threshold=0.3, step=2)
    judged = page.playback.run.settings
    parts, j, outputs = judged.setup.rows, judged.positive, trained(judged.setup).outputs
    truth, scores = parts.test.labels, outputs(parts.test.X)
    accuracy = metrics.accuracy_score(truth, scores.argmax(axis=1))
    assert results(page) == {"Accuracy": accuracy} | peers(truth == j, scores.argmax(axis=1) == j)
    assert results(page.go(3)) == peers(truth == j, scores[:, j] >= 0.3)
    assert results(page.press("Last")) == {
        "Area": pytest.approx(metrics.roc_auc_score(truth == j, scores[:, j]))
    }

    dial, truth, scores = (
        page.go(2).frame.dial,
        parts.validation.labels == j,
        outputs(parts.validation.X)[:, j],
    )
    for at in (5, 30):
        said = scores >= float(dial.values[at])
        cells = [int(dial.texts[kind][at]) for kind in ("tn", "fp", "fn", "tp")]
        assert cells == metrics.confusion_matrix(truth, said).ravel().tolist()
        for title, peer in peers(truth, said).items():
            assert float(dial.texts[title.lower()][at]) == pytest.approx(peer.expected, abs=5e-4)


def test_a_trees_curve_has_scikit_learns_points(lesson):
    page = lesson("evaluate", **RARE)
    judged = page.playback.run.settings
    across, up, _ = metrics.roc_curve(judged.on().truth, judged.on().scores, drop_intermediate=False)
    shown = [tuple(results(page.go(step)).values()) for step in range(4, page.reply["steps"] - 1)]
    assert shown == list(zip(up[1:], across[1:], strict=True))


def test_the_measures_for_a_number_are_scikit_learns(lesson):
    page = lesson("evaluate", data="auto_mpg", step="last")
    measured = page.playback.run.settings.on()
    pair = measured.truth, measured.outputs[:, 0]
    expected = [
        metrics.mean_absolute_error(*pair),
        metrics.root_mean_squared_error(*pair),
        metrics.r2_score(*pair),
    ]
    assert list(results(page).values()) == pytest.approx(expected)


def test_validation_rows_choose_the_threshold_and_test_rows_do_not(lesson):
    def chosen(validation, test):
        dial = lesson(
            "evaluate", own=OwnTable(TRAIN, validation, test), data="own", model="linear", step=3
        ).frame.dial
        assert dial.texts["f1"][dial.at] == max(dial.texts["f1"], key=float)
        return dial.values[dial.at]

    flipped = replace(TEST, y=1 - TEST.y)
    assert chosen(VALIDATION, TEST) == chosen(VALIDATION, flipped) != chosen(flipped, TEST)


def test_a_threshold_stays_for_the_test_rows_and_a_bad_one_is_refused(lesson):
    page = lesson("evaluate", **RARE, step=3).act("threshold", "0.615")
    assert "0.615" in page.sentence and "0.615" in page.press("Next").sentence
    assert page.press("Back").act("threshold", "2").warnings and page.params["threshold"] == "0.615"
    assert "threshold" not in page.press("Take the best F1").params


def test_balancing_moves_the_recall_as_in_scikit_learn(lesson):
    page = lesson("evaluate", view="balance", **RARE)
    rows = page.playback.run.settings.setup.rows
    trees = (
        DecisionTreeClassifier(max_depth=3, class_weight=each, random_state=0) for each in (None, "balanced")
    )
    recalls = [
        metrics.recall_score(rows.test.y, t.fit(rows.train.X, rows.train.y).predict(rows.test.X))
        for t in trees
    ]
    assert [line.value for line in page.frame.working if line.symbol.text == "Recall"] == recalls
    assert recalls[1] > 2 * recalls[0] and results(page)["Weight of yes"] == 10


def opened_model(page):
    """The rows of a lesson's screen, and its own model's classes or numbers on the test rows."""
    name, settings = page.playback.name, page.playback.run.settings
    setup = getattr(settings, "setup", settings)
    rows = setup.rows
    if name in ("bagging", "boosting"):
        return rows, fitted(setup).on_test.together[page.reply["step"]]
    outputs = {
        "evaluate": lambda X: trained(setup).outputs(X),
        "prune": lambda X: predict(pruned(setup).tree, X),
        "gradient": lambda X: boosted(setup).model.first(page.reply["step"] + 1).predict(X),
    }[name](rows.test.X)
    return rows, outputs[:, 0] if rows.test.is_regression else outputs.argmax(axis=1)


@pytest.mark.parametrize(
    ("own", "rows"),
    [
        (None, {"data": "heart_disease", "seed": 3, "features": "1,3,8,12"}),
        (None, {"data": "hill", "size": 80, "noise": 0.5}),
        (None, {"data": "watermelon_2_train"}),
        (OwnTable(TRAIN, test=TEST), {"data": "own"}),
        (OwnTable(VALIDATION, TEST), {"data": "own"}),
        (OwnTable(TRAIN, VALIDATION, TEST), {"data": "own"}),
    ],
)
def test_each_line_opens_that_very_model(lesson, own, rows):
    page = lesson("evaluate", own=own, view="scoreboard", members=4, step="last", **rows)
    board = page.playback.run.settings
    models = [each for each in board.models if each != "adaboost" or rows["data"] != "hill"]
    for model, (address, _) in zip(models, links_in(page.markup), strict=True):
        name, _, query = address.partition("?")
        linked = lesson(name, own=own, **dict(parse_qsl(query)))
        assert not (linked.errors or linked.warnings), address
        (theirs, said), ours = opened_model(linked), board.setup(model)
        np.testing.assert_array_equal(theirs.train.X, ours.rows.train.X)
        np.testing.assert_array_equal(theirs.test.X, board.setup("baseline").rows.test.X)
        outputs = answers(ours).outputs
        assert said == pytest.approx(outputs[:, 0] if outputs.shape[1] == 1 else outputs.argmax(axis=1)), (
            address
        )


@pytest.mark.parametrize(
    ("measure", "peer"),
    [
        ("accuracy", lambda y, p: metrics.accuracy_score(y, p.argmax(axis=1))),
        ("precision", lambda y, p: metrics.precision_score(y, p.argmax(axis=1), zero_division=np.nan)),
        ("recall", lambda y, p: metrics.recall_score(y, p.argmax(axis=1))),
        ("f1", lambda y, p: metrics.f1_score(y, p.argmax(axis=1))),
        ("auc", lambda y, p: metrics.roc_auc_score(y, p[:, 1])),
        ("rmse", metrics.root_mean_squared_error),
        ("mae", metrics.mean_absolute_error),
        ("r2", metrics.r2_score),
    ],
)
def test_the_scoreboards_figures_are_scikit_learns(lesson, measure, peer):
    data = "hill" if measure in ("rmse", "mae", "r2") else "heart_disease"
    page = lesson("evaluate", view="scoreboard", data=data, measure=measure, members=5, step="last")
    board, lines = page.playback.run.settings, table_rows(page, "The scoreboard")
    expected = {}
    for model, (_, shown, *_, gap) in zip(board.models, lines, strict=True):
        if (data, model) == ("hill", "adaboost"):
            assert "needs classes" in gap
            continue
        own = answers(board.setup(model))
        expected[model] = peer(own.truth, own.outputs)
        figure = float(shown.replace("–", "nan").replace("−", "-").replace("%", "e-2"))
        assert figure == pytest.approx(expected[model], abs=5e-4, nan_ok=True)
    best = (np.nanmin if measure in ("rmse", "mae") else np.nanmax)(list(expected.values()))
    marked = [model for model, line in zip(board.models, lines, strict=True) if line[-1] == "The best"]
    assert marked == [model for model in expected if expected[model] == pytest.approx(best)]


def test_a_wide_gap_is_noise_on_few_rows_and_real_on_many(lesson):
    def baseline(rows):
        table = OwnTable(TRAIN, VALIDATION, TEST.take(np.arange(rows)))
        page = lesson("evaluate", own=table, data="own", view="scoreboard", members=3, step=2)
        return table_rows(page, "The scoreboard")[0][-1]

    assert baseline(8) == "May be noise"
    wide = lesson("evaluate", view="scoreboard", data="breast_cancer", step=2)
    assert table_rows(wide, "The scoreboard")[0][-2:] == ["< 0.001", "More than noise"]


def test_the_first_line_trains_nothing(lesson, monkeypatch):
    monkeypatch.setattr("lessons.kit.jobs.Job.result", lambda job: pytest.fail(job.label))
    assert "baseline" in lesson("evaluate", view="scoreboard", data="glass", seed=77).playback.reply()


@pytest.mark.parametrize("data", [*GENERATED, *REAL, *TEXTBOOK])
def test_every_view_works_on_every_bundled_table(lesson, data):
    assert list(every_step(lesson("evaluate", data=data, depth=2)))
    for view in ("balance", "scoreboard"):
        assert not lesson("evaluate", data=data, view=view, members=2, step="last").errors


def awkward_tables():
    rng, penguins = np.random.default_rng(0), catalog.load("penguins")
    many = replace(TRAIN, target=Column("y", tuple(f"<c{j}>" for j in range(50))), y=np.arange(120.0) % 50)
    gaps = replace(penguins, X=np.where(rng.random(penguins.X.shape) < 0.3, np.nan, penguins.X))
    flat = replace(TRAIN, target=Column("y"), y=np.full(120, 0.1))
    return {
        "50 classes": OwnTable(many),
        "gaps": OwnTable(gaps),
        "two rows": OwnTable(TRAIN.take(np.array([TRAIN.y.argmin(), TRAIN.y.argmax()]))),
        "no positive": OwnTable(TRAIN, test=TEST.take(TEST.y == 0)),
        "only positive": OwnTable(TRAIN, TEST.take(TEST.y == 1), TEST.take(TEST.y == 1)),
        "a new class": OwnTable(TRAIN, test=replace(TEST, y=np.where(np.arange(57) < 5, UNSEEN, TEST.y))),
        "one target": OwnTable(flat),
    }


@pytest.mark.parametrize("name", awkward_tables())
def test_every_view_works_on_awkward_tables(lesson, name):
    own = awkward_tables()[name]
    assert list(every_step(lesson("evaluate", own=own, data="own", depth=2)))
    assert not lesson("evaluate", own=own, data="own", view="balance").errors
    board = lesson("evaluate", own=own, data="own", view="scoreboard", members=2, step="last")
    for measure in board.controls["measure"].field.options:
        assert not (board.choose("measure", measure).errors or board.warnings)


def test_a_measure_that_is_undefined_says_why(lesson):
    own = {"own": awkward_tables()["no positive"], "data": "own"}
    (working,) = lesson("evaluate", **own, step=2).frame.panels(Working)
    assert "Recall = undefined, as no row is positive" in [line.text for line in working.lines]
    assert "none of these rows are B" in lesson("evaluate", **own, step="last").sentence
    assert "no test row is B" in lesson("evaluate", **own, view="scoreboard", measure="auc").sentence


def test_a_notebook_can_give_a_test_table():
    table = splitwood.load("iris")
    assert "the 30 test rows" in repr(
        splitwood.lesson("evaluate", table.drop(table.index[::5]), test=table[::5])
    )
