import math

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier

from core.data.catalog import load
from core.data.generators import generate
from core.data.splits import partition
from core.ensembles.curves import growth, tallies
from core.ensembles.evaluation import evaluate_pool
from core.ensembles.generation import generate_pool
from core.ensembles.settings import PoolSettings
from core.explain import boosting
from lessons.boosting.wording import vote_working


def boosted(data, rounds=10, **options):
    return generate_pool(data, PoolSettings("adaboost", rounds, **options))


def test_li_hang_round_by_round(textbook):
    data = load("lihang_adaboost")
    pool = boosted(data, 3)
    training = growth(pool, data)
    for t, expected in enumerate(textbook["lihang_adaboost"]["rounds"]):
        round_ = pool.rounds[t]
        cut, left, right = expected["stump"]
        assert boosting.stump_text(pool.members[t]) == f"x ≤ {cut} → {left}; x > {cut} → {right}"
        assert (round_.error, round_.alpha, round_.normaliser) == pytest.approx(
            (expected["error"], expected["alpha"], expected["Z"])
        )
        assert round_.before == pytest.approx(expected["weights_before"])
        assert round_.after == pytest.approx(expected["weights_after"])
        assert tallies(training.alone[: t + 1], 2, pool.weights[: t + 1]) @ [-1, 1] == pytest.approx(
            expected["score"]
        )
        assert training.errors[t] == expected["wrong"] / 10


def test_li_hang_as_written_on_the_board():
    pool = boosted(load("lihang_adaboost"), 3)
    assert [line.text for line in boosting.round_working(pool.rounds[0])] == [
        "ε = Σ_wrong w_i = 3 × 0.1 = 0.3",
        "α = ½ ln ((1 − ε)/ε) = ½ ln (0.7/0.3) = 0.424",
        "Z = ε e^(α) + (1 − ε) e^(−α) = 0.3 e^(0.424) + 0.7 e^(−0.424) = 0.917",
    ]
    assert boosting.update_working(pool.rounds[0], 6).text.endswith("(0.1 e^(0.4236))/0.9165 = 0.1667")
    votes = vote_working(pool, pool.answers(pool.data.X)[:, 0])
    assert [line.text for line in votes] == ["vote(1) = 0.4236 + 0.6496 = 1.073", "vote(-1) = 0.752"]


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_it_is_scikit_learn_with_half_the_alphas(table, classes, seed):
    X, y = make_classification(600, 5, n_informative=4, n_redundant=0, n_classes=classes, random_state=seed)
    X = np.round(X * 4096) / 4096
    pool = boosted(table(X[:400], ["ABCD"[j] for j in y[:400]]), 30)
    peer = AdaBoostClassifier(n_estimators=30, random_state=0).fit(X[:400], y[:400])
    ours = [(member.tree.feature[0], member.tree.threshold[0]) for member in pool.members]
    assert ours == [(stump.tree_.feature[0], stump.tree_.threshold[0]) for stump in peer.estimators_]
    assert pool.alphas == pytest.approx(peer.estimator_weights_ / 2)
    assert [round_.error for round_ in pool.rounds] == pytest.approx(peer.estimator_errors_)
    assert (pool.decide(X)["weighted-majority"] == peer.predict(X)).all()


def test_a_faultless_member_is_kept_and_ends_it(table):
    pool = boosted(table([1, 2, 3, 4], "AABB"))
    assert list(pool.alphas) == [1]
    assert "no error" in pool.stopped


def test_a_later_faultless_member_outvotes_the_earlier():
    pool = boosted(generate("moons", 30, 0.3), 200, depth=3)
    assert len(pool) > 1
    assert pool.rounds[-1].error == 0
    assert pool.alphas[-1] == pytest.approx(1 + pool.alphas[:-1].sum())


def test_chance_ends_it_for_two_classes_but_not_for_four(table):
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    pool = boosted(table(corners, "ABBA"))
    assert len(pool) == 0
    assert "0.5 is no better than chance" in pool.stopped
    first = boosted(table(corners, "ABCD")).rounds[0]
    assert (first.error, first.alpha) == pytest.approx((0.5, math.log(3) / 2))


@pytest.mark.parametrize("learner", ["cart", "c45", "knn", "naive-bayes"])
def test_the_last_member_is_at_chance_under_the_new_weights(learner):
    pool = boosted(load("heart_disease"), 4, learner=learner)
    assert len(pool) == 4
    for round_ in pool.rounds:
        assert round_.after[round_.wrong].sum() == pytest.approx(0.5)
        assert round_.after.sum() == pytest.approx(1)


def test_boosted_c45_starts_from_a_pruned_tree():
    data = load("congress_votes")
    assert boosted(data, 1, learner="c45").members[0].tree.nodes == 11  # as J48 has it


def test_hundreds_of_rounds_keep_the_weights_finite():
    pool = boosted(generate("blobs", 150, 0.5), 300, depth=3)
    assert len(pool) == 300
    assert np.isfinite(pool.alphas).all()
    assert pool.rounds[-1].after.sum() == pytest.approx(1)


def test_weight_piles_onto_wrong_labels():
    trial = evaluate_pool(partition(generate("moons", 300, 0.1), 0), PoolSettings("adaboost", 40), 0.1)
    assert trial.flipped.mean() == 0.1
    assert trial.pool.rounds[-1].after[trial.flipped].sum() > 0.25
