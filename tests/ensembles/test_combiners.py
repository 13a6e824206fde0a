import math
import statistics
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import rankdata

from core.ensembles.combiners import NO_WINNER, RULES, Outputs, combine_all, rank
from core.ensembles.profiles import load_profile, make_profile
from core.ensembles.weights import member_weights
from core.errors import InputError
from core.explain import combining
from lessons.combine.pool_wording import weight_working
from lessons.combine.rule_wording import smoothing_working

IN_THE_BOOK = {
    "weighted-majority": "weighted_vote",
    "weighted-sum": "weighted_sum",
    "borda": "borda_average_ties",
    "borda-reciprocal": "reciprocal_average_rank",
}


def judged(rows, weights=None, ranked=False):
    profile = make_profile("ABCD"[: len(rows[0])], np.array(rows, dtype=float), weights, ranked)
    return profile, combine_all(profile.outputs)


@pytest.mark.parametrize("key", RULES)
def test_polikar_profile(textbook, key):
    verdict = combine_all(load_profile("polikar_profile").outputs)[key]
    expected = textbook["polikar_profile"][IN_THE_BOOK.get(key, key)]
    assert verdict.scores == pytest.approx(expected["scores"], rel=1e-12)
    assert list(np.flatnonzero(verdict.winners) + 1) == expected["winners"]


def test_the_two_borda_counts_disagree(textbook):
    verdicts = combine_all(load_profile("borda_disagreement").outputs)
    assert verdicts["borda"].scores == pytest.approx(textbook["borda_disagreement"]["method1"])
    assert verdicts["borda-reciprocal"].scores == pytest.approx(textbook["borda_disagreement"]["method2"])
    assert set(verdicts) == {"majority", "weighted-majority", "borda", "borda-reciprocal"}
    assert list(verdicts["majority"].scores) == [3, 2, 0]


def test_majority_and_sum_can_differ():
    _, verdicts = judged([(0.6, 0.4), (0.6, 0.4), (0, 1)])
    assert (verdicts["majority"].labels, verdicts["sum"].labels) == (0, 1)


@pytest.mark.parametrize("key", ["product", "min"])
def test_every_class_can_be_vetoed_until_smoothed(key):
    profile = load_profile("product_veto")
    verdict = combine_all(profile.outputs)[key]
    assert verdict.labels == NO_WINNER
    sentence = combining.verdict_sentence(profile, verdict)
    assert "A gets a zero from member 2 and member 3; B gets a zero from member 1" in sentence
    smoothed = profile.smoothed(8)
    assert smoothed.outputs.support[0] == pytest.approx([0.9, 0.1])
    assert combine_all(smoothed.outputs)[key].labels != NO_WINNER
    assert smoothing_working(profile, 8).text.endswith("(8 × 0 + 1)/(8 + 2) = 0.1")


def test_tied_ranks_share_their_mean():
    _, verdicts = judged([(0, 0, 1), (0, 1, 0), (0, 0, 1)])
    assert list(verdicts["borda"].scores) == [1.5, 3, 4.5]


def test_hundreds_of_members_do_not_underflow_the_product():
    profile, verdicts = judged([(0.01, 0.02, 0.97), (0.97, 0.02, 0.01)] * 249 + [(0.2, 0.3, 0.5)])
    assert list(verdicts["product"].winners) == [False, False, True]
    line = combining.score_working(profile, verdicts["product"])[1]
    assert line.text.startswith("ln score(B) = ln 0.02 + ")
    assert line.value == pytest.approx(498 * math.log(0.02) + math.log(0.3))


def test_rounding_does_not_break_a_tie():
    assert 0.1 + 0.2 != 0.3
    _, verdicts = judged([(1, 0), (1, 0), (0, 1)], weights=[0.1, 0.2, 0.3])
    assert verdicts["weighted-majority"].winners.all()
    assert list(rank(np.array([0.1 + 0.2, 0.3, 0.4]))) == [2.5, 2.5, 1]


def test_rounding_does_not_make_a_tie():
    profile, verdicts = judged([(0.5000001, 0.4999999)])
    assert all(list(verdict.winners) == [True, False] for verdict in verdicts.values())
    assert "0.5000001 against 0.4999999" in combining.verdict_sentence(profile, verdicts["sum"])


def exact_scores(rows, weights):
    """The rules of docs/ensembles.md in rational arithmetic."""
    classes = range(len(rows[0]))
    votes = [[int(j == row.index(max(row))) for j in classes] for row in rows]
    ranks = [[Fraction(r) for r in rankdata([-p for p in row])] for row in rows]

    def over(fold, table):
        return [fold([row[j] for row in table]) for j in classes]

    def weighted(column):
        return sum(w * x for w, x in zip(weights, column, strict=True))

    return {
        "majority": over(sum, votes),
        "weighted-majority": over(weighted, votes),
        "sum": over(sum, rows),
        "weighted-sum": over(weighted, rows),
        "product": over(math.prod, rows),
        "max": over(max, rows),
        "min": over(min, rows),
        "median": over(statistics.median, rows),
        "borda": over(lambda column: sum(len(classes) - r for r in column), ranks),
        "borda-reciprocal": over(lambda column: sum(len(classes) / r for r in column), ranks),
    }


def tenths(low):
    return st.integers(low, 5).map(lambda n: Fraction(n, 10))


@settings(max_examples=150)
@given(st.lists(st.tuples(tenths(1), st.lists(tenths(0), min_size=3, max_size=3)), min_size=1, max_size=6))
def test_scores_and_ties_are_those_of_exact_arithmetic(members):
    weights, rows = zip(*members, strict=True)
    _, verdicts = judged(rows, [float(w) for w in weights])
    for key, scores in exact_scores(rows, weights).items():
        all_vetoed = key in ("product", "min") and not any(scores)
        assert verdicts[key].scores == pytest.approx([float(s) for s in scores])
        assert list(verdicts[key].winners) == [s == max(scores) and not all_vetoed for s in scores]


def test_many_rows_at_once_are_each_row_alone():
    rng = np.random.default_rng(0)
    support, weights = rng.integers(0, 4, (5, 20, 4)) / 4, rng.random(5)
    together = combine_all(Outputs(support, weights))
    for row in range(20):
        for key, alone in combine_all(Outputs(support[:, row], weights)).items():
            assert together[key].scores[row] == pytest.approx(alone.scores)
            assert together[key].labels[row] == alone.labels


def test_the_working_puts_the_numbers_in():
    profile = load_profile("polikar_profile")
    lines = {
        key: combining.score_working(profile, v)[0].text for key, v in combine_all(profile.outputs).items()
    }
    assert lines["product"] == "score(class1) = 0.85 × 0.3 × 0.2 × 0.1 × 0.1 = 0.00051"
    assert lines["median"] == "score(class1) = median(0.85, 0.3, 0.2, 0.1, 0.1) = 0.2"
    assert lines["borda-reciprocal"] == "score(class1) = 3/1 + 3/2 + 3/2.5 + 3/3 + 3/2.5 = 7.9"
    assert lines["weighted-sum"].startswith("score(class1) = 0.3 × 0.85 + 0.25 × 0.3 + ")


def test_odd_rows_are_used_with_a_notice():
    profile, verdicts = judged([(0.5, 0.7), (0.5, 0.5)])
    assert profile.notices == ("The probabilities of member 1 sum to 1.2, not 1. They are used as typed.",)
    assert verdicts["sum"].scores == pytest.approx([1, 1.2])
    profile, _ = judged([(1, 1, 3)], ranked=True)
    assert list(profile.outputs.ranks[0]) == [1.5, 1.5, 3]
    assert "1.5, 1.5, 3" in profile.notices[0]


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([(0.5, -0.1)], {}, "member 1 gives 'B' -0.1"),
        ([(0.5, 0.5), (np.nan, 1)], {}, "member 2 gives 'A' nothing"),
        ([(1, 3)], {"ranked": True}, "A rank is a number from 1 to 2"),
        ([(1,)], {}, "2 to 50 classes"),
        ([(1, 0)] * 2001, {}, "1 to 2,000 members"),
        ([(1, 0)], {"weights": [-1]}, "weight of member 1"),
        ([(1, 0)], {"weights": [np.nan]}, "weight of member 1"),
        ([(1, 0)], {"weights": [0]}, "Every weight is 0"),
        ([(1, 0)], {"weights": [1, 2]}, "2 weights"),
    ],
)
def test_bad_profiles_are_refused(rows, options, cause):
    with pytest.raises(InputError, match=cause):
        judged(rows, **options)


def test_weights_from_validation_rows():
    right = np.array([[1, 1, 1, 0], [1, 1, 1, 1], [1, 0, 0, 0]], dtype=bool)
    assert list(member_weights("accuracy", right)) == [0.75, 1, 0.25]
    log_odds = member_weights("log-odds", right)
    assert log_odds == pytest.approx([math.log(3), math.log(3.5 / 0.5), 0])
    assert weight_working("log-odds", right, "first")[0].text.endswith("ln (3/1) = 1.099")
    assert list(member_weights("log-odds", right[2:])) == [1]
    with pytest.raises(InputError, match="AdaBoost"):
        member_weights("adaboost", right)
