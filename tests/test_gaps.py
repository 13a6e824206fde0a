"""The paired test, against SciPy, and against swapping the answers by hand under scikit-learn's measures."""

from itertools import product

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from core.gaps import MEASURES, Answers, chance_of_gap


def saying(truth, scores):
    return Answers(np.array(truth, dtype=float), np.column_stack([1 - np.array(scores), scores]), 1)


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (1, 0), (5, 0), (9, 3), (6, 6), (20, 9), (420, 370)])
def test_for_accuracy_it_is_mcnemars_exact_test(wins, losses):
    one, other = [1] * wins + [0] * losses + [1, 0], [0] * wins + [1] * losses + [1, 0]
    order, truth = np.random.default_rng(1).permutation(len(one)), [1] * len(one)
    found = chance_of_gap(
        MEASURES["accuracy"], *(saying(truth, np.array(each)[order]) for each in (one, other))
    )
    exact = stats.binomtest(wins, wins + losses).pvalue if wins else 1
    assert found == pytest.approx(exact, abs=1e-12 if wins + losses <= 13 else 0.02)


def swapped_by_hand(score, one, other):
    ways = np.array(list(product([False, True], repeat=len(one))))
    gaps = np.array(
        [abs(score(np.where(way, other, one)) - score(np.where(way, one, other))) for way in ways]
    )
    return np.mean(gaps >= gaps[0] - 1e-12)


TRUTH = [1, 1, 1, 0, 0, 0]
ONE, OTHER = np.array([0.9, 0.8, 0.6, 0.6, 0.2, 0.1]), np.array([0.3, 0.7, 0.1, 0.3, 0.8, 0.6])


@pytest.mark.parametrize("name", ["precision", "recall", "f1"])
def test_a_measure_of_answers(name):
    peer = getattr(metrics, f"{name}_score")
    differ = (ONE > 0.5) != (OTHER > 0.5)

    def score(said):
        whole = ONE > 0.5
        whole[differ] = said
        return peer(TRUTH, whole, zero_division=0)

    expected = swapped_by_hand(score, ONE[differ] > 0.5, OTHER[differ] > 0.5)
    assert chance_of_gap(MEASURES[name], saying(TRUTH, ONE), saying(TRUTH, OTHER)) == expected < 1


def test_the_area_swaps_ranks_so_a_scale_does_not_matter():
    expected = swapped_by_hand(
        lambda ranks: metrics.roc_auc_score(TRUTH, ranks), stats.rankdata(ONE), stats.rankdata(OTHER)
    )
    for scale in (1, 0.01):
        assert (
            chance_of_gap(MEASURES["auc"], saying(TRUTH, ONE), saying(TRUTH, scale * OTHER)) == expected < 1
        )


@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("mae", metrics.mean_absolute_error),
        ("rmse", metrics.root_mean_squared_error),
        ("r2", metrics.r2_score),
    ],
)
@pytest.mark.parametrize("unit", [1, 1e-30])
def test_a_measure_of_numbers(name, peer, unit):
    truth = np.array([0.7, 0.9, 0.2, 0.55, 0.3, 0.15])
    pair = (Answers(unit * truth, unit * each[:, None]) for each in (ONE, OTHER))
    assert chance_of_gap(MEASURES[name], *pair) == swapped_by_hand(lambda said: peer(truth, said), ONE, OTHER)
