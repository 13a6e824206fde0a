import re

import pytest

from lessons.common import pools
from lessons.kit.own_table import OwnTable, pack
from lessons.kit.source import GENERATED, REAL, TEXTBOOK, with_classes


@pytest.mark.parametrize("data", with_classes([*GENERATED, *REAL, *TEXTBOOK]))
def test_every_data_set_boosts_to_the_end(lesson, data):
    page = lesson("boosting", data=data, members=4, step="last")
    assert not page.errors + page.warnings
    assert page.sentence.startswith(("Member 4 ", "Boosting stops"))


def test_it_reproduces_li_hang(lesson, textbook):
    page = lesson("boosting", data="lihang_adaboost")
    assert "All 10 rows train" in page.text
    for number, expected in enumerate(textbook["lihang_adaboost"]["rounds"], start=1):
        if number > 1:
            page.press("Next")
        assert f"α = {expected['alpha']:.3f}" in page.sentence
        assert f"= {expected['Z']:.3f}" in page.latex
        ledger = re.findall(r"(0\.\d+) (?:right|wrong) (0\.\d+) (right|wrong)", page.text)
        before, after, votes = zip(*ledger, strict=True)
        assert list(map(float, before)) == pytest.approx(expected["weights_before"], abs=5e-5)
        assert list(map(float, after)) == pytest.approx(expected["weights_after"], abs=5e-5)
        assert votes.count("wrong") == expected["wrong"]
    assert page.params["step"] == "last"


def test_a_row_can_be_followed(lesson):
    page = lesson("boosting", data="lihang_adaboost", row=4)
    assert "Row 4 (" in page.text
    assert "= 0.0714" in page.latex
    assert "Row 4 (" in page.press("Next").text
    assert lesson("boosting", data="lihang_adaboost", row=11).warnings


def test_it_says_why_it_stopped(lesson, make_data):
    def opened(**columns):
        return lesson("boosting", table=pack(OwnTable(make_data(**columns))), step="last")

    assert "makes no error" in opened(x=[1, 2, 3, 4], y="AABB").sentence
    assert "round 1: that member's error of 0.5" in opened(a=[0, 0, 1, 1], b=[0, 1, 0, 1], y="ABBA").sentence
    late = opened(x=[1, 1, 1], y="ABB")
    assert "stops at round 2" in late.sentence
    assert late.press("Back").sentence.startswith("Member 1 is wrong on 1 row")


def test_wrong_labels_gather_weight(lesson):
    sentence = lesson("boosting", label_noise=10, step="last").sentence
    assert int(re.search(r"The 10% of rows with wrong labels now hold (\d+)%", sentence)[1]) > 20


@pytest.mark.parametrize(
    ("settings", "title"),
    [
        ({"depth": 3}, "Tree (depth 3)"),
        ({"learner": "c45"}, "C4.5 tree"),
        ({"learner": "knn"}, "KNN (k = 5)"),
    ],
)
def test_it_boosts_other_learners(lesson, settings, title):
    page = lesson("boosting", data="heart_disease", members=3, step=2, below="tree", **settings)
    assert page.sentence.startswith("Member 2 ")
    assert title in page.text


def test_stepping_refits_nothing(lesson, monkeypatch):
    page = lesson("boosting", seed=41)
    monkeypatch.setattr(pools, "evaluate_pool", None)
    assert page.press("Last").sentence.startswith("Member 25 ")


def test_the_links_name_the_pool(lesson):
    page = lesson("boosting", depth=2, members=5, step=3)
    assert page.links[-1] == {"data": "moons", "method": "adaboost", "depth": "2", "members": "5"}
