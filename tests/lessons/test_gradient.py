import re

import numpy as np
import pytest

from core import limits
from core.ensembles.settings import BoostSettings
from lessons.gradient import VIEW, model
from lessons.kit.own_table import OwnTable
from lessons.kit.playback import Playback
from lessons.kit.source import Source

DOSES = {"data": "own", "start": 0.5, "view": "xgboost"}


@pytest.fixture
def doses(make_data):
    return OwnTable(make_data(x=[10, 20, 25, 35], y=[-10, 7, 8, -7]))


@pytest.mark.parametrize("view", VIEW.options)
@pytest.mark.parametrize("data", ["sine", "auto_mpg", "blobs", "congress_votes", "penguins"])
def test_every_view_plays_on_every_kind_of_table(lesson, view, data):
    page = lesson("gradient", view=view, data=data, size=40, members=6, step=2)
    assert page.press("Last").sentence
    assert not page.errors + page.warnings


@pytest.mark.parametrize("view", ["rounds", "sum", "xgboost"])
@pytest.mark.parametrize(
    "columns",
    [
        {"x": [1], "y": [3]},
        {"x": [None, None], "y": "AB"},
        {"x": [-1.7e308, 1.7e308, 0], "y": [1e100, 1e100, -1e100]},
        {"a": [1, 2, None], "b": [None, 1, 2], "y": "ABC"},
        {"<b>$x$</b>": ["<i>", "R&D", None], "y": ["<u>", "{}", "{}"]},
    ],
)
def test_odd_tables_play(lesson, make_data, view, columns):
    page = lesson(
        "gradient", own=OwnTable(make_data(**columns)), data="own", view=view, members=2, min_cover=0
    )
    assert page.sentence
    assert not re.search("<[iu]>|undefined", page.go(-1).markup + page.sentence.replace("<u>", ""))


def test_it_reproduces_li_hang(lesson):
    page = lesson("gradient", data="lihang_boosting_tree", row=1)
    assert page.working == [
        "F₀ = 0",
        "r = y − F₀ = 5.56 − 0 = 5.56",
        "leaf = (Σ r)/n = 37.42/6 = 6.237",
        "F₁ = F₀ + rate × tree = 0 + 1 × 6.237 = 6.237",
    ]
    assert page.press("Next").sentence.endswith("falls from 0.193 to 0.080.")
    assert page.press("Last").choose("view", "sum").sentence.endswith("That predicts 5.63, where y is 5.56.")


def test_a_row_is_followed_through_the_rounds(lesson):
    page = lesson("gradient", data="lihang_boosting_tree").act("follow", 7)
    assert "Row 7 (" in page.press("Next").text
    assert "training row" in page.act("follow", 11).warnings[0]


def test_xgboosts_arithmetic(lesson, doses):
    page = lesson("gradient", own=doses, **DOSES)
    assert page.working[0] == "S_node = G²/(H + λ) = 4²/(4 + 1) = 3.2"
    assert page.frame.working[-1].value == pytest.approx(62.4875)
    assert page.press("Next").sentence.endswith("The leaf says −5.25, which λ has shrunk from −10.5.")
    page.choose("lambda", 0).choose("gamma", 130).press("Last")
    assert "undoes no split" in page.sentence
    assert "1 split under γ stays" in page.sentence
    assert "undoes 2 of 2 splits" in page.choose("gamma", 150).sentence


def test_a_smaller_rate_stops_later(lesson):
    page = lesson("gradient", view="rate", members=60)
    stops = [int(re.search(r"after (\d+) round", page.go(step).sentence)[1]) for step in range(3)]
    assert stops == sorted(set(stops))
    assert "too small" in lesson("gradient", view="rate", data="lihang_boosting_tree").errors[0]


def test_stepping_refits_nothing(lesson, monkeypatch):
    page = lesson("gradient", seed=41, members=3)
    monkeypatch.setattr(model, "boost", None)
    assert page.press("Last").choose("view", "sum").sentence.startswith("Row ")


def test_scores_between_the_kept_rounds_are_worked_out_again(monkeypatch):
    monkeypatch.setattr(model, "_KEPT_CELLS", 20_000)
    setup = model.BoostSetup(Source("blobs", seed=77), BoostSettings(rounds=12))
    run, brief = model.boosted(setup), model.stopped(setup)
    expected = np.array(list(run.model.staged(run.canvas.points)))
    assert 1 < len(run.kept) < 6
    assert np.array([run.drawn(done) for done in range(13)]) == pytest.approx(expected)
    assert model.drawn_score(setup, 1) == pytest.approx(expected[:, :, 1])
    assert brief.drawn(12) == pytest.approx(expected[12]) and not brief.model.rounds[0].trees


def test_a_tree_lesson_refuses_a_table_of_too_many_cells_until_features_are_picked(monkeypatch):
    monkeypatch.setattr(limits, "LESSON_CELLS", 300)
    for name in ("grow", "stop", "prune", "rules"):
        refused, narrowed = (Playback(name, {"data": "iris"} | more) for more in ({}, {"features": "1,3"}))
        assert refused.steps and "up to 2 features" in refused.failure
        assert narrowed.steps and not narrowed.failure
