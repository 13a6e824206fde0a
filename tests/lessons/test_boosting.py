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


def test_least_error_stumps(lesson):
    assert (
        "ε = Σ_wrong w_i = 5 × 0.0714 = 0.357"
        in lesson("boosting", data="stump_choice", criterion="error", step=2).working
    )


def test_the_sum_of_li_hangs_stumps(lesson):
    page = lesson("boosting", view="sum", data="lihang_adaboost", row=1, step="last")
    assert page.working == ["f = Σ α h = 0.4236 + 0.6496 − 0.7520 = 0.321"]
    assert (
        "The largest sum says"
        in lesson("boosting", view="sum", data="iris", members=3, **{"class": 2}).sentence
    )


def test_the_learner_picks_each_stump(lesson):
    page = lesson("boosting", view="pick", data="lihang_adaboost").act("pick", "1:8.5")
    assert page.sentence.startswith("Your stump has ε = 0.3, and none has less. It votes with α = 0.424.")
    # x = 3, 4 and 5 now weigh 1/6 each, and the others 1/14. A cut at 5.5 is wrong on x = 0, 1, 2 and 9.
    page.press("Next").act("pick", "1:5.5")
    assert page.sentence.startswith("Your stump has ε = 0.286, where the best has 0.214.")
    assert page.params["stumps"] == page.links[-1]["stumps"] == "1:8.5,1:5.5"
    assert page.press("Take back this pick").sentence.startswith("Round 2: pick a stump.")
    assert page.act("pick", "7:x").params["stumps"] == "1:8.5"


def test_a_picked_category_and_a_pick_no_better_than_chance(lesson):
    page = lesson("boosting", view="pick", data="play_tennis", stumps="3:1")
    assert page.sentence.startswith("Your stump has ε = 0.286")  # humidity is wrong on 4 of 14
    assert (
        "no better than chance"
        in lesson("boosting", view="pick", data="stump_choice", stumps="1:1.5").sentence
    )


def test_a_numeric_target_is_sent_to_gradient_boosting(lesson, make_data):
    assert 'href="gradient?data=auto_mpg"' in lesson("boosting", data="auto_mpg").markup
    own = OwnTable(make_data(x=[1, 2], y=[0.5, 1.5]))
    assert 'href="gradient?data=own"' in lesson("boosting", own=own, data="own").markup


def test_a_round_asks_whether_the_vote_improves(lesson):
    """Li Hang's example 8.1 has 3, 3 and then 0 rows wrong."""
    page = lesson("boosting", data="lihang_adaboost")
    asked = [page.go(step).frame.question() for step in range(3)]
    assert [each.options[each.right[0]] for each in asked] == ["They grow", "As many", "Fewer"]
    assert "wrong on 3 training rows" in asked[2].text
