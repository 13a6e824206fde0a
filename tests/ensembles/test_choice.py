import itertools
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import t as student

from core.data.catalog import load
from core.data.splits import partition
from core.ensembles.choice import choose
from core.ensembles.combination import Combination
from core.ensembles.combiners import RULES, Outputs
from core.ensembles.comparison import repeat_rules
from core.ensembles.condorcet import majority_accuracy
from core.ensembles.diversity import MEASURES, count_pairs, group_measures, mean_over_pairs
from core.ensembles.evaluation import Experiment
from core.ensembles.generation import generate_pool
from core.ensembles.settings import PoolSettings
from core.repeats import Repeats
from lessons.choose.diversity_wording import pair_sentence, pair_working
from lessons.choose.wording import choice_sentence, merit_working, pick_sentence
from lessons.combine.condorcet_wording import condorcet_sentence, condorcet_working
from lessons.common.repeats_wording import comparison_sentence

TITLES = [rule.title for rule in RULES.values()]

IN_THE_BOOK = {"q": "Q", "double-fault": "double_fault"}


@pytest.fixture(scope="module")
def right():
    cells = np.loadtxt(Path(__file__).parents[1] / "expected" / "diversity.csv", delimiter=",", skiprows=1)
    return cells.T[:3] == cells.T[3]


@pytest.mark.parametrize("key", MEASURES)
def test_pairwise_diversity(textbook, right, key):
    values, expected = MEASURES[key].of(count_pairs(right)), textbook["diversity"]
    for i, k in itertools.combinations(range(3), 2):
        pair = expected["pairs"][f"c{i + 1}-c{k + 1}"]
        assert values[i, k] == values[k, i] == pytest.approx(pair[IN_THE_BOOK.get(key, key)], abs=1e-12)
        assert count_pairs(right).b[i, k] / 10 == pair["only_first"]
    assert mean_over_pairs(values) == pytest.approx(expected["mean"][IN_THE_BOOK.get(key, key)])


def test_diversity_of_the_whole_group(textbook, right):
    keys = ["entropy", "kohavi_wolpert", "kappa", "difficulty", "generalised_diversity", "coincident_failure"]
    assert list(group_measures(right).values()) == pytest.approx([textbook["diversity"][key] for key in keys])


def test_the_working_of_a_pair(right):
    line = pair_working(count_pairs(right), 0, 2)["q"]
    assert line.text.endswith("(3 × 1 − 1 × 5)/(3 × 1 + 1 × 5) = −0.25")


def test_q_is_undefined_for_a_faultless_member():
    pairs = count_pairs(np.array([[True, True], [True, False]]))
    assert list(pair_working(pairs, 0, 1)) == ["disagreement", "double-fault"]
    assert "undefined" in pair_sentence(pairs, 0, 1, ("one", "two"))
    assert MEASURES["q"].diversity(pairs)[0, 1] == 0


def voters(*rows):
    """Members from strings of their answers, on rows whose true class is always 0."""
    labels = np.array([[int(c) for c in row] for row in rows])
    return Outputs(np.eye(2)[labels], np.ones(len(rows))), np.zeros(labels.shape[1], dtype=int)


TWINS_AND_TWO_OTHERS = ("1100000000", "1100000000", "0011100000", "0000011110")


def test_best_k_takes_the_twins_and_gains_nothing():
    choice = choose(*voters(*TWINS_AND_TWO_OTHERS), "best-k")
    assert choice.picks[2].chosen == (0, 1, 2)
    assert [pick.accuracy for pick in choice.picks[:3]] == [0.8, 0.8, 0.8]
    assert "ties with 1 other" in pick_sentence(choice, 0, tuple("abcd"))


def test_diversity_passes_over_the_twin():
    choice = choose(*voters(*TWINS_AND_TWO_OTHERS), "diverse")
    assert choice.picks[1].merits[1:] == pytest.approx([0.4, (0.7 + 0.5) / 2, (0.6 + 0.6) / 2])
    assert choice.picks[2].chosen == (0, 2, 3)
    assert merit_working(choice, 1, 10).text.endswith("0.5 × 0.7 + 0.5 × 0.5 = 0.6")
    assert "100.0% on the validation rows, against 80.0%" in choice_sentence(choice)


def test_each_greedy_step_is_the_best_by_brute_force():
    rng = np.random.default_rng(1)
    labels, truth = rng.integers(0, 3, (8, 40)), rng.integers(0, 3, 40)

    def accuracy(members):
        return np.mean([np.bincount(said).argmax() for said in labels[members].T] == truth)

    chosen = []
    for pick in choose(Outputs(np.eye(3)[labels], np.ones(8)), truth, "greedy").picks:
        chosen.append(max((t for t in range(8) if t not in chosen), key=lambda t: accuracy([*chosen, t])))
        assert (pick.chosen, pick.accuracy) == (tuple(chosen), accuracy(chosen))


def test_condorcet(textbook):
    for size, accuracy, expected in textbook["condorcet"]["table"]:
        assert majority_accuracy(size, accuracy) == pytest.approx(expected)
    assert 1 - majority_accuracy(25, 0.65) == pytest.approx(textbook["condorcet"]["error_25_voters_eps_035"])
    assert majority_accuracy(np.array([1, 2, 4]), 0.6) == pytest.approx([0.6, 0.6, 0.648])
    assert condorcet_working(3, 0.6, 0)[0].text.endswith("C(3, 3) × 0.6^(3) × 0.4^(0) = 0.648")


def test_correlated_voters_against_a_simulation():
    rng = np.random.default_rng(0)
    votes = rng.random((200_000, 9)) < 0.7
    votes = np.where(rng.random((200_000, 1)) < 0.4, votes[:, :1], votes)
    assert np.corrcoef(votes[:, 3], votes[:, 4])[0, 1] == pytest.approx(0.4, abs=0.01)
    assert majority_accuracy(9, 0.7, 0.4) == pytest.approx((votes.sum(axis=1) > 4).mean(), abs=0.003)
    assert "gets past 88.0%" in condorcet_sentence(9, 0.7, 0.4)


def test_equal_rules_are_called_noise():
    accuracies = np.random.default_rng(0).normal(0.8, 0.02, (10, len(RULES)))
    comparison = Repeats(accuracies, overlap=0.5)
    assert "within noise" in comparison_sentence(comparison, TITLES)
    gaps = accuracies[:, comparison.best] - accuracies[:, comparison.best - 1]
    margin = student.ppf(1 - 0.025 / 45, 9) * gaps.std(ddof=1) * (1 / 10 + 0.5) ** 0.5
    assert comparison.margins[comparison.best - 1] == pytest.approx(margin)


def test_the_vetoing_rules_fall_behind_on_pure_leaves():
    data, settings = load("glass"), PoolSettings()
    comparison = repeat_rules(Experiment(data, settings), Combination(), repeats=8).accuracies
    assert "Only product" in comparison_sentence(comparison, TITLES)
    assert comparison.behind[[list(RULES).index(key) for key in ("majority", "product", "min")]].tolist() == [
        False,
        True,
        True,
    ]
    parts = partition(data, 3)
    votes = generate_pool(parts.train, settings).answers(parts.test.X).astype(int)
    by_hand = np.mean([np.bincount(said).argmax() for said in votes.T] == parts.test.labels)
    assert comparison.scores[3, 0] == by_hand
    smoothed = repeat_rules(Experiment(data, settings), Combination(smoothed=True), repeats=3).accuracies
    assert smoothed.means[list(RULES).index("product")] > 0.6
