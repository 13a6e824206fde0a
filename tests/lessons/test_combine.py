import math
from collections import Counter

import numpy as np
import pytest

from core.data import catalog
from core.data.splits import partition
from core.ensembles.condorcet import right_votes
from core.ensembles.generation import METHODS, generate_pool
from core.ensembles.pool import PoolSettings
from core.ensembles.profiles import load_profile, make_profile
from core.ensembles.sheet import Sheet
from core.errors import InputError
from tests.pages import boards
from ui import pools
from ui.combine.typed import edited, profile_params
from ui.own_data import Table
from ui.source import GENERATED, REAL, TEXTBOOK

IN_THE_BOOK = {
    "Majority vote": "majority", "Sum": "sum", "Product": "product", "Max": "max", "Min": "min",
    "Median": "median", "Borda count": "borda_average_ties", "Reciprocal Borda": "reciprocal_average_rank",
}  # fmt: skip


def verdicts(page):
    return {title: cells for title, *cells in boards.rows(page, "The rules&#39; winners and scores")}


def test_opens_on_the_books_scores(lesson, textbook):
    page = lesson("combine")
    assert page.sentence.startswith("The rules disagree")
    shown = verdicts(page)
    assert len(shown) == 10
    for title, key in IN_THE_BOOK.items():
        book, (winner, *scores) = textbook["polikar_profile"][key], shown[title]
        assert list(map(float, scores)) == pytest.approx(book["scores"])
        assert winner.endswith(f"class{book['winners'][0]}")


def test_a_step_works_one_rule(lesson):
    page = lesson("combine", step=3).press("Next")
    assert "class2 wins, with 1.91 against 1.55" in page.sentence
    assert "0.85 + 0.3 + 0.2 + 0.1 + 0.1 = 1.55" in page.latex


def test_smoothing_lifts_the_vetoes(lesson):
    page = lesson("combine", profile="product_veto", step=6)
    assert "No winner" in page.sentence
    assert "B gets a zero from member 1" in page.sentence
    # With n = 8, a 1 becomes 0.9 and a 0 becomes 0.1.
    page.choose("laplace", True).choose("laplace-rows", 8)
    assert verdicts(page)["Product"] == ["■ B", "0.009", "0.081"]


def test_ranks_leave_out_the_probability_rules(lesson, textbook):
    page = lesson("combine", profile="borda_disagreement", laplace=1, step=4)
    assert "does not apply" in page.sentence
    assert list(map(float, verdicts(page)["Borda count"][1:])) == textbook["borda_disagreement"]["method1"]


def test_a_link_carries_any_profile_and_names_stay_text(lesson):
    names = ['<b>x</b>, "y"', "R&D: $1"]
    profile = make_profile(names, np.array([[0.6, 0.4], [0.6, 0.4], [0, 1]]), [1, 1, 2], members=list("p,q"))
    page = lesson("combine", **profile_params(profile))
    assert not page.warnings
    assert "<b>x" not in boards.markup(page)
    shown = verdicts(page)
    assert shown["Majority vote"] == [f"● {names[0]}", "2", "1"]
    assert shown["Sum"] == [f"■ {names[1]}", "1.2", "1.8"]
    assert shown["Weighted majority"][0].startswith("tie")


@pytest.mark.parametrize(
    "params",
    [
        {"probabilities": "0.5,0.5:1"}, {"probabilities": "2,0"}, {"probabilities": "nan,1"}, {"ranks": ":"},
        {"ranks": "x"}, {"ranks": "1,2", "probabilities": "1,0"}, {"weights": "1,2"}, {"classes": "a,a,b"},
        {"weights": "0,0,0,0,0"}, {"classes": "a,b"}, {"names": "a\nb"}, {"view": "nope"},
        {"probabilities": ":".join(["1,0,0"] * 400)},
    ],
)  # fmt: skip
def test_a_bad_link_gives_the_example_and_a_notice(lesson, params):
    page = lesson("combine", **params)
    assert len(page.warnings) == 1
    assert verdicts(page)["Sum"][1:] == ["1.55", "1.91", "1.54"]
    assert page.params == {"view": "profile"}


def test_editing_a_sheet():
    sheet = Sheet.of(load_profile("product_veto"))
    changed = edited(sheet, {"cell:0:1": "0,5", "weight:2": "3", "class:0": " yes ", "cell:9:9": "1"})
    assert changed.cells.tolist() == [[1, 0.5], [0, 1], [0, 1]]
    assert (changed.weights.tolist(), changed.classes) == ([1, 1, 3], ("yes", "B"))
    assert sheet.with_class().with_member().profile().outputs.support[-1] == pytest.approx([1 / 3] * 3)
    ranks = sheet.with_class().switched()
    assert ranks.cells[0].tolist() == [1, 2.5, 2.5]
    assert ranks.switched().cells[0].tolist() == [0.5, 0.25, 0.25]
    assert ranks.without_class().without_member().profile().outputs.ranks.tolist() == [[1, 2], [2, 1]]
    with pytest.raises(InputError, match="2 to 50 classes"):
        sheet.without_class().profile()


@pytest.mark.parametrize("data", [*REAL, *GENERATED, *TEXTBOOK])
def test_every_data_set(lesson, data):
    page = lesson("combine", data=data, members=5, splits=2, step="last")
    assert page.params["view"] == "pool"
    assert page.sentence
    assert not page.choose("view", "compare").errors
    assert all("Regions need two numeric" in error for error in page.choose("view", "regions").errors)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_and_weighting(lesson, method):
    page = lesson("combine", data="glass", method=method, members=4, rule="weighted-sum", step="last")
    for weighting in ("equal", "accuracy", "log-odds", "typed"):
        assert not page.choose("weighting", weighting).errors
    assert not page.warnings


def test_accuracy_is_that_of_a_vote_counted_by_hand(lesson):
    rows = partition(catalog.load("breast_cancer"), 0)
    answers = generate_pool(rows.train, PoolSettings()).answers(rows.test.X)
    hits = sum(
        Counter(said).most_common(1)[0][0] == y for said, y in zip(answers.T, rows.test.y, strict=True)
    )
    page = lesson("combine", data="breast_cancer", weighting="typed", typed="1" + ",0" * 24)
    majority, weighted, *_ = boards.rows(page, "Accuracy by rule")
    assert majority[1].startswith(f"{hits}/{len(rows.test)}")
    assert weighted[1].startswith(f"{(answers[0] == rows.test.y).sum()}/{len(rows.test)}")
    # With no missing values full trees are sure, so where two of them differ every class is vetoed.
    assert f"disagree on {(answers != answers[0]).any(axis=0).sum()} of the" in page.sentence


def test_a_disputed_row_goes_to_the_editable_table_and_nothing_is_refitted(lesson, monkeypatch):
    page = lesson("combine", data="penguins", chosen="2,3,5")
    monkeypatch.setattr(pools, "evaluate_pool", None)
    before = {title: cells[1:] for title, cells in verdicts(page.press("Next")).items()}
    page.press("Edit these numbers")
    assert (page.params["view"], page.params["names"]) == ("profile", "2. Tree,3. Tree,5. Tree")
    assert {title: cells[1:] for title, cells in verdicts(page).items()} == before


def test_bad_typed_weights_are_refused(lesson):
    page = lesson("combine", view="pool", members=3, weighting="typed").choose("typed", "1,2")
    assert "3 members but 2 weights" in page.warnings[0]


def test_a_numeric_target_is_averaged(lesson):
    assert "averaged" in lesson("combine", data="auto_mpg", members=3).sentence
    assert "is a number" in lesson("combine", data="auto_mpg", method="adaboost").errors[0]


def test_own_table(lesson, make_data):
    table = Table(make_data(a=range(30), b=[n * 7 % 11 for n in range(30)], y=["<i>", "$b", "$b"] * 10))
    for view in ("pool", "regions", "compare"):
        page = lesson("combine", {"own-table": table}, data="own", view=view, members=5, step=2)
        assert not page.errors
        assert "<i>" not in boards.markup(page)


def test_the_comparison_tells_noise_from_vetoes(lesson):
    shown = {
        row[0]: row[-1] for row in boards.rows(lesson("combine", view="compare"), "The rules over the splits")
    }
    assert shown["Product"] == shown["Min"] == "behind"
    assert shown["Borda count"] == "within noise"


def test_condorcet(lesson):
    page = lesson("combine", view="condorcet", accuracy=0.7, step=3)
    assert "83.7%" in page.sentence
    assert "76.8%" in page.choose("correlation", 0.5).sentence  # halfway between 70% and 83.692%
    independent = [math.comb(3, k) * 0.7**k * 0.3 ** (3 - k) for k in range(4)]
    assert right_votes(3, 0.7, 0.5) == pytest.approx((np.array(independent) + np.array([0.3, 0, 0, 0.7])) / 2)
