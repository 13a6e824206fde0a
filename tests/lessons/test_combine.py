import math
import re
from collections import Counter

import numpy as np
import pytest

from core.data import catalog
from core.data.splits import partition
from core.ensembles.combiners import RULES
from core.ensembles.condorcet import right_votes
from core.ensembles.generation import generate_pool
from core.ensembles.methods import METHODS
from core.ensembles.profiles import load_profile, make_profile
from core.ensembles.settings import PoolSettings
from core.errors import InputError
from core.repeats import Repeats
from lessons.combine.typed_profile import TypedProfile
from lessons.common import pools
from lessons.common.profile_links import profile_params
from lessons.common.repeats_table import gap_verdict
from lessons.common.repeats_wording import comparison_sentence, gap_sentence
from lessons.kit.own_table import OwnTable
from lessons.kit.source import GENERATED, REAL, TEXTBOOK, with_classes
from tests.lessons.tables import table_rows

TITLES = [rule.title for rule in RULES.values()]

IN_THE_BOOK = {
    "Majority vote": "majority", "Sum": "sum", "Product": "product", "Max": "max", "Min": "min",
    "Median": "median", "Borda count": "borda_average_ties", "Reciprocal Borda": "reciprocal_average_rank",
}  # fmt: skip


def verdicts(page):
    return {title: cells for title, *cells in table_rows(page, "The rules' winners and scores")}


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
    assert "0.85 + 0.3 + 0.2 + 0.1 + 0.1 = 1.55" in page.working[0]


def test_smoothing_lifts_the_vetoes(lesson):
    page = lesson("combine", profile="product_veto", step=6)
    assert "No winner" in page.sentence
    assert "B gets a zero from member 1" in page.sentence
    # With n = 8, a 1 becomes 0.9 and a 0 becomes 0.1.
    page.choose("laplace", 1).choose("laplace-rows", 8)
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
    assert "<b>x" not in page.markup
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


def test_editing_a_typed_profile():
    table = changed = TypedProfile.of(load_profile("product_veto"))
    for cell, text in {"cell:0:1": "0,5", "weight:2": "3", "class:0": " yes ", "cell:9:9": "1"}.items():
        changed = changed.with_typed(cell, text)
    assert changed.cells.tolist() == [[1, 0.5], [0, 1], [0, 1]]
    assert (changed.weights.tolist(), changed.classes) == ([1, 1, 3], ("yes", "B"))
    assert table.with_class().with_member().profile().outputs.support[-1] == pytest.approx([1 / 3] * 3)
    ranks = table.with_class().as_ranks()
    assert ranks.cells[0].tolist() == [1, 2.5, 2.5]
    assert ranks.as_probabilities([])[0].cells[0].tolist() == [0.5, 0.25, 0.25]
    assert ranks.without_class().without_member().profile().outputs.ranks.tolist() == [[1, 2], [2, 1]]
    with pytest.raises(InputError, match="2 to 50 classes"):
        table.without_class().profile()


def box(page, cell):
    return re.search(rf'<input value="([^"]*)"[^>]* data-cell="{cell}"', page.markup)[1]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("70%", "0.7"), ("1/3", "1/3"), ("0,25", "0.25"), (" .12345", "0.12345"), ("1e-25", "1e-25")],
)
def test_a_cell_takes_numbers_as_people_write_them(lesson, typed, shown):
    page = lesson("combine").act("type", f"cell:0:0={typed}")
    assert (page.warnings, box(page, "cell:0:0")) == ([], shown)
    assert dict(page.params) == page.act("type", f"cell:0:0={shown}").params


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1,000", "thousands comma"), ("1/0", "divides by 0"), ("", "not a number"), ("2 kg", "not a number")],
)
def test_a_refused_cell_names_its_cause_and_changes_nothing(lesson, typed, cause):
    page = lesson("combine").act("type", f"weight:0={typed}")
    assert cause in page.warnings[0]
    assert page.params == {"view": "profile"}


def test_quick_edits_all_count_once_and_a_refusal_among_them_is_told(lesson):
    page = lesson("combine")
    edits = [("type", "cell:0:0=0.1"), ("type", "cell:1:0=7"), ("+ Member", ""), ("type", "cell:5:2=0.9")]
    actions = [{"number": n, "name": name, "value": value} for n, (name, value) in enumerate(edits, 1)]
    for sent in (actions[:1], actions, actions):
        page.playback.take({"player": "p", "actions": sent, "wanted": []})
    rows = page.params["probabilities"].split(":")
    assert (len(rows), rows[0], rows[1], rows[5][-4:]) == (6, "0.1,0.01,0.14", "0.3,0.5,0.2", ",0.9")
    assert "from 0 to 1" in page.warnings[0]


def test_ranks_go_back_to_the_probabilities_that_they_came_from(lesson):
    assert lesson("combine").press("Type ranks").press("Type probabilities").params == {"view": "profile"}
    ranked = lesson("combine").press("Type ranks").act("type", "cell:1:2=1").act("type", "cell:1:1=3")
    page = lesson("combine", **ranked.params).press("Type probabilities")
    assert [box(page, f"cell:{t}:{j}") for t in (0, 1) for j in range(3)] == [
        "0.85", "0.01", "0.14", "1/3", "1/6", "0.5",
    ]  # fmt: skip
    assert "those of member 2 are made up" in page.warnings[0]


def test_a_typed_table_outlasts_a_pools_settings_and_drops_the_examples_caption(lesson):
    page = lesson("combine")
    assert "Polikar" in str(page.screen.form)
    assert "Polikar" not in str(page.act("type", "cell:0:0=0.5").screen.form)
    page.choose("view", "pool").choose("data", "iris").choose("members", 3).choose("view", "profile")
    assert box(page, "cell:0:0") == "0.5"
    assert "probabilities" not in page.choose("profile", "product_veto").params


@pytest.mark.parametrize(
    ("first", "then", "data"), [("pool", "regions", "heart_disease"), ("regions", "pool", "moons")]
)
def test_the_data_stays_when_the_view_changes(lesson, first, then, data):
    assert (
        lesson("combine", view=first, members=2, depth=2).choose("view", then).controls["data"].value == data
    )


def test_nobody_chosen_is_not_everybody(lesson):
    page = lesson("combine", data="iris", members=3, chosen="none")
    assert "No member is chosen" in page.errors[0]
    assert "The one member scores" in page.choose("chosen", "2").text


def test_the_menu_opens_on_a_table_that_was_just_loaded(lesson, make_data):
    table = OwnTable(make_data(a=range(40), b=[n * 7 % 11 for n in range(40)], y="ABBA" * 10))
    for left_with in ({}, {"view": "condorcet"}):
        page = lesson("combine")
        page.screen.params, page.screen.visitor.table = left_with | {"data": "own"}, table
        assert "of the 10 test rows" in page.go(0).sentence
        assert page.choose("view", "profile").params["view"] == "profile"
    assert lesson("combine", table, data="own", view="profile").params["view"] == "profile"


def test_the_opening_pool_is_graded_and_its_families_part_on_every_split(lesson):
    page = lesson(
        "combine",
        view="pool",
        data="wine",
        method="subspace",
        learner="naive-bayes",
        members=5,
        max_features=1,
    )
    rules = table_rows(page, "Accuracy by rule")
    assert len({tuple(rules[place][2:]) for place in (0, 2, 8)}) == 3
    assert len({tuple(rule[2:]) for rule in rules}) >= 8
    assert "∅" not in str(rules)
    assert "The sum hears how sure they are" in page.press("Next").text
    least = re.search(r"on average \(([\d.]+)% to", page.choose("view", "compare").text)[1]
    assert float(least) >= 10


def test_the_reasons_why_three_families_name_three_winners(lesson):
    # A has the most first places, B the highest sum and C the best ranks.
    rows = ["0.4,0.25,0.35"] * 3 + ["0,0.95,0.05"] * 2 + ["0.1,0.4,0.5"] * 2
    page = lesson("combine", classes="A,B,C", probabilities=":".join(rows))
    assert [verdicts(page)[rule][0][-1] for rule in ("Majority vote", "Sum", "Borda count")] == list("ABC")
    assert "those who put B above A do so by 2.5 in all, against 0.45 the other way" in page.text
    assert f"C has a mean rank of {12 / 7:.3f}, and A of {15 / 7:.3f}" in page.text


def test_votes_travel_from_the_cells_that_a_rule_reads(lesson):
    def flows(step):
        page = lesson("combine", step=step)
        links = {link for each in re.findall(r'data-link="([^"]*)"', page.markup) for link in each.split()}
        assert {end for flow in page.frame.flows for end in (flow.source, flow.target)} <= links
        assert {*page.frame.within, *page.frame.within.values()} <= links
        return [(flow.source, flow.target) for flow in page.frame.flows]

    assert flows(2) == [(f"label:{t}", f"majority/{j}") for t, j in enumerate([0, 1, 1, 1, 2])]
    assert flows(7) == [
        ("probability:0:0", "max/0"),
        ("probability:3:1", "max/1"),
        ("probability:4:2", "max/2"),
    ]


def test_each_rule_asks_who_wins_and_gives_nothing_away(lesson, textbook):
    for title, key in IN_THE_BOOK.items():
        step = 2 + [rule.title for rule in RULES.values()].index(title)
        page = lesson("combine", reveal=1, step=step)
        asked = page.frame.question()
        assert [asked.options[n] for n in asked.right] == [
            f"class{textbook['polikar_profile'][key]['winners'][0]}"
        ]
        assert [cells[0] for cells in verdicts(page).values()].count("?") == 11 - step
        assert str(list(asked.stage.walk())).count("<td>?</td>") >= 12 - step
    for step, answer in ((6, "No winner"), (7, "A tie")):
        asked = lesson("combine", profile="product_veto", step=step).frame.question()
        assert asked.options[asked.right[0]] == answer


@pytest.mark.parametrize("rule", ["weighted-majority", "sum", "weighted-sum", "product"])
def test_the_printed_terms_give_the_printed_score(lesson, rule):
    page = lesson("combine", data="glass", members=5, depth=3, laplace=1, rule=rule)
    for step in range(1, 6):
        for line in page.go(step).working[-3:]:
            *_, terms, result = line.split(" = ")
            total = sum(math.prod(map(float, term.split(" × "))) for term in terms.split(" + "))
            digits = len(result.partition(".")[2].partition("e")[0])
            assert total == pytest.approx(
                float(result), rel=0.05 * ("e" in result), abs=0.51 * 10.0 ** -max(digits, 3)
            )


@pytest.mark.parametrize("stump", ["1:5.45", "4:0.8"])
def test_a_picked_stump_does_not_move_to_another_feature_in_the_regions(lesson, stump):
    pool = {"view": "regions", "data": "iris", "method": "adaboost", "members": 3}
    picked, plain = lesson("combine", stumps=stump, **pool), lesson("combine", **pool)
    assert not picked.errors
    assert (picked.sentence, picked.text) == (plain.sentence, plain.text)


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
    majority, weighted, *_ = table_rows(page, "Accuracy by rule")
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
    table = OwnTable(make_data(a=range(30), b=[n * 7 % 11 for n in range(30)], y=["<i>", "$b", "$b"] * 10))
    for view in ("pool", "regions", "compare"):
        page = lesson("combine", table, data="own", view=view, members=5, step=2)
        assert not page.errors
        assert "<i>" not in page.markup


def test_the_comparison_tells_noise_from_vetoes(lesson):
    shown = {
        row[0]: row[-1] for row in table_rows(lesson("combine", view="compare"), "The rules over the splits")
    }
    assert shown["Product"] == shown["Min"] == "behind"
    assert shown["Borda count"] == "within noise"


@pytest.mark.parametrize("data", with_classes([*REAL, *GENERATED]))
@pytest.mark.parametrize("splits", [2, 6])
def test_a_lead_or_a_real_gap_is_claimed_only_where_the_table_has_one(lesson, data, splits):
    page = lesson("combine", view="compare", data=data, members=3, splits=splits)
    rows = table_rows(page, "The rules over the splits")
    means, said = [row[1].split()[0] for row in rows], [row[-1] for row in rows]
    leaders = means.count(max(means, key=lambda mean: float(mean[:-1])))
    assert (" leads over" in page.sentence) == (leaders == 1) == ("leads" in said)
    assert said.count("tied") == (leaders if leaders > 1 else 0)
    assert ("more than noise" in page.sentence) == ("behind" in said)
    if splits == 2:
        assert not {"behind", "within noise"} & set(said)


@pytest.mark.parametrize(
    ("splits", "verdict"), [(2, "too few splits"), (6, "too few splits"), (12, "behind")]
)
def test_a_gap_that_never_varies_needs_as_many_splits_as_a_sign_test(splits, verdict):
    scores = np.tile(np.linspace(0.7, 0.9, splits)[:, None], 10)
    assert comparison_sentence(Repeats(scores, 0.5), TITLES).startswith("All 10 tie")
    scores[:, 3] -= 1 / 45
    repeats = Repeats(scores, 0.5)
    assert gap_verdict(repeats, 3) == verdict  # 90 × 2^−n falls below 5% at n = 11
    assert ("too few" in gap_sentence(repeats, 3, TITLES)) == (verdict != "behind")


def test_condorcet(lesson):
    page = lesson("combine", view="condorcet", accuracy=0.7, step=3)
    assert "83.7%" in page.sentence
    assert "76.8%" in page.choose("correlation", 0.5).sentence  # halfway between 70% and 83.692%
    independent = [math.comb(3, k) * 0.7**k * 0.3 ** (3 - k) for k in range(4)]
    assert right_votes(3, 0.7, 0.5) == pytest.approx((np.array(independent) + np.array([0.3, 0, 0, 0.7])) / 2)


@pytest.mark.parametrize("data", ["wine", "iris", "heart_disease"])
def test_the_pools_first_question_is_answered_by_its_table(lesson, data):
    page = lesson("combine", view="pool", data=data)
    voted = float(re.search(r"Majority vote \d+/\d+ = ([\d.]+)%", page.text)[1])
    best, question = float(re.search(r"the best scores ([\d.]+)%", page.text)[1]), page.frame.question()
    expected = "Lower" if voted < best else "Higher" if voted > best else "The same"
    assert [question.options[place] for place in question.right] == [expected]
