import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier

from core import limits
from core.data.catalog import load
from core.data.dataset import UNSEEN
from core.data.generators import generate
from core.data.splits import partition
from core.ensembles import algorithms
from core.ensembles.algorithms import ALGORITHMS, fit_model
from core.ensembles.bagging import expected_share
from core.ensembles.choice import STRATEGIES, choose
from core.ensembles.combination import Combination
from core.ensembles.curves import growth, out_of_bag
from core.ensembles.depths import study_depths
from core.ensembles.evaluation import Experiment, evaluate_pool
from core.ensembles.generation import generate_pool
from core.ensembles.methods import METHODS
from core.ensembles.settings import PoolSettings
from core.errors import InputError

PEERS = {
    "bagging": lambda seed: BaggingClassifier(DecisionTreeClassifier(), 25, random_state=seed),
    "forest": lambda seed: RandomForestClassifier(25, random_state=seed),
    "subspace": lambda seed: BaggingClassifier(
        DecisionTreeClassifier(), 25, bootstrap=False, max_features=5, random_state=seed
    ),
}


def usual(key, data):
    return fit_model(key, ALGORITHMS[key].values[0], data, seed=0)


def agree_within_the_spread(ours, theirs):
    return abs(np.mean(ours) - np.mean(theirs)) <= max(np.std(ours, ddof=1), np.std(theirs, ddof=1))


@pytest.mark.parametrize("method", PEERS)
def test_accuracy_is_scikit_learns_within_the_spread_over_seeds(method):
    parts = partition(load("glass"), 0, validation=0, test=0.5)
    train, test = parts.train, parts.test
    pools = [generate_pool(train, PoolSettings(method, seed=seed)) for seed in range(12)]
    ours = [1 - growth(pool, test).errors[-1] for pool in pools]
    theirs = [PEERS[method](seed).fit(train.X, train.y).score(test.X, test.y) for seed in range(12)]
    assert agree_within_the_spread(ours, theirs)


def test_a_forest_averages_numbers_as_scikit_learns_does():
    train, test = generate("sine", 150), generate("sine", 300, seed=1)
    pools = [generate_pool(train, PoolSettings("forest", seed=seed)) for seed in range(10)]
    ours = [growth(pool, test).errors[-1] for pool in pools]
    peers = [RandomForestRegressor(25, random_state=seed).fit(train.X, train.y) for seed in range(10)]
    assert agree_within_the_spread(ours, [np.mean((peer.predict(test.X) - test.y) ** 2) for peer in peers])
    assert np.mean((pools[0].mean(test.X) - test.y) ** 2) == pytest.approx(ours[0])


def test_each_member_is_grown_on_n_draws():
    data = load("iris")
    pool = generate_pool(data, PoolSettings(members=200))
    assert (pool.draws.sum(axis=1) == 150).all()
    assert (pool.draws > 0).mean() == pytest.approx(0.632, abs=0.01)
    assert expected_share(10**6) == pytest.approx(1 - 1 / math.e)
    for member, draws in zip(pool.members, pool.draws, strict=True):
        assert member.tree.counts[0] == pytest.approx(np.bincount(data.labels, draws))


def test_out_of_bag_error_counts_only_members_that_never_drew_the_row():
    data = load("glass")
    pool = generate_pool(data, PoolSettings(members=4))
    said = pool.answers(data.X).astype(int)
    wrong = [
        np.bincount(said[absent, row]).argmax() != data.labels[row]
        for row, absent in enumerate(pool.draws.T == 0)
        if absent.any()
    ]
    assert len(wrong) < len(data)
    assert out_of_bag(pool, growth(pool, data)).errors[-1] == pytest.approx(np.mean(wrong))


@pytest.mark.parametrize("learner", ["cart", "logistic"])
def test_a_subspace_member_is_blind_to_the_other_features(learner):
    data = load("wine")
    pool = generate_pool(data, PoolSettings("subspace", 5, learner, features=3))
    assert (pool.sees.sum(axis=1) == 3).all()
    for member, sees in zip(pool.members, pool.sees, strict=True):
        assert (member.predict(np.where(sees, data.X, 0)) == member.predict(data.X)).all()


def test_a_forest_draws_features_at_each_node():
    pool = generate_pool(load("wine"), PoolSettings("forest", 60, features=1))
    assert len({member.tree.feature[0] for member in pool.members}) >= 12
    assert all(len(set(member.tree.feature)) > 4 for member in pool.members)


@pytest.mark.parametrize("method", METHODS)
def test_the_test_rows_labels_change_no_member_weight_or_choice(method):
    parts = partition(load("heart_disease"), 0)
    lied = replace(parts, test=replace(parts.test, y=1 - parts.test.y))
    trials = [evaluate_pool(rows, PoolSettings(method, 6)) for rows in (parts, lied)]

    def decisions(trial):
        outputs = trial.pool.outputs(parts.test.X).support.tolist()
        weights = [Combination(weighting).weights(trial).tolist() for weighting in ("accuracy", "log-odds")]
        choices = [choose(trial.validation_outputs, trial.validation.labels, s) for s in STRATEGIES]
        return outputs, trial.pool.weights.tolist(), weights, [choice.best.chosen for choice in choices]

    assert decisions(trials[0]) == decisions(trials[1])
    assert trials[0].on_test.errors == pytest.approx(1 - trials[1].on_test.errors)


@pytest.mark.parametrize("key", ALGORITHMS)
def test_a_member_gives_zero_to_a_class_that_it_never_saw(table, key):
    data = table([0, 1, 2, 3, 4], "ACCCC", classes="ABC")
    probabilities = usual(key, data).predict(data.X)
    assert (probabilities[:, 1] == 0).all()
    assert probabilities.sum(axis=1) == pytest.approx(1)
    if key == "knn":
        assert probabilities[0] == pytest.approx([0.2, 0, 0.8])
    blinkered = usual(key, data.take(np.arange(1, 5)))
    assert blinkered.predict(data.X)[0].tolist() == [0, 0, 1]
    assert blinkered.notes == ("saw one class only",)


def test_an_svm_label_is_the_top_class_of_its_probabilities(table):
    data = table([0, 1], "AB")
    pool = generate_pool(data, PoolSettings("mixed", 1, algorithms=("svm",)))
    assert pool.outputs(data.X).support[0].argmax(axis=1).tolist() == [0, 1]
    assert pool.answers(data.X).tolist() == [[0, 1]]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "X",
    [
        [1, 2, 3, 4, 5, 6, 7],
        [1] * 7,
        [1e308, -1e308, 0, 1e-300, 1.7e308, 5, np.nan],
        [[np.nan, x] for x in range(7)],
    ],
    ids=["plain", "constant", "extreme", "empty column"],
)
@pytest.mark.filterwarnings("error")
def test_a_class_with_one_row_and_odd_features_break_nothing(table, method, X):
    data = table(X, "AAAABBC")
    support = generate_pool(data, PoolSettings(method, 12)).outputs(data.X).support
    assert support.sum(axis=2) == pytest.approx(1)


def test_models_take_gaps_and_unseen_categories():
    data = load("penguins")
    queries = data.X[:2].copy()
    queries[0], queries[1, data.categorical] = np.nan, UNSEEN
    pool = generate_pool(data, PoolSettings("mixed", 6))
    assert pool.outputs(queries).support.sum(axis=2) == pytest.approx(1)
    assert pool.right(data).mean(axis=1).min() > 0.9


def test_a_member_that_did_not_converge_says_so_without_a_warning(monkeypatch, recwarn):
    assert usual("mlp", load("iris")).notes == ()
    monkeypatch.setitem(algorithms._MLP, "max_iter", 2)
    assert usual("mlp", load("iris")).notes == ("did not converge",)
    assert not recwarn


def test_slow_members_train_on_a_stated_sample():
    assert usual("svm", generate("moons", 1500)).notes == ("trained on a sample of 1,000 rows",)


def test_a_tree_is_smoothed_by_its_leaves_counts(table):
    data = table([1, 2, 3, 4], "AAAB")
    pool = generate_pool(data, PoolSettings("subspace", 1))
    assert pool.outputs(data.X, smoothed=True).support[0, :, 0] == pytest.approx([4 / 5] * 3 + [1 / 3])


def test_deciding_in_batches_changes_nothing(monkeypatch):
    data = load("glass")
    pool = generate_pool(data, PoolSettings(members=5, depth=3))
    whole = pool.decide(data.X)
    monkeypatch.setattr(limits, "OUTPUT_CELLS", 1000)
    assert all((labels == whole[key]).all() for key, labels in pool.decide(data.X).items())


@pytest.mark.parametrize("method", METHODS)
def test_progress_rises_to_one(method):
    reports = []
    generate_pool(load("breast_cancer"), PoolSettings(method, 6 if method == "mixed" else 30), reports.append)
    assert len(reports) > 1
    assert reports == sorted(reports)
    assert reports[-1] == 1


def test_a_mixed_pool_says_why_it_has_fewer_members():
    pool = generate_pool(load("iris"), PoolSettings("mixed", 9, algorithms=("knn",)))
    assert len({member.name for member in pool.members}) == len(pool) == 5
    assert "stops at 5 members" in pool.stopped


def test_large_jobs_are_sampled_or_refused(monkeypatch, table):
    many = table(np.arange(100_000), "AB" * 50_000)
    with pytest.raises(InputError, match="100,000 rows has 1 to 50 members, not 500"):
        generate_pool(many, PoolSettings(members=500))
    trial = evaluate_pool(partition(many, 0), PoolSettings(members=500, depth=1))
    assert (len(trial.pool.data), len(trial.test)) == (5000, 2000)
    assert "5,000 of the 50,000 training rows" in trial.notices[0]
    monkeypatch.setattr(limits, "NODES", 2000)
    with pytest.raises(InputError, match="2,000 nodes"):
        generate_pool(load("glass"), PoolSettings("adaboost", 500, depth=4))


def test_bagging_helps_deep_trees_more_than_stumps():
    data = generate("moons")
    study = study_depths(Experiment(data, PoolSettings()))
    assert study.gains[-1] > 2 * study.gains[0] > 0
    parts = partition(data, 4)
    said = generate_pool(parts.train, PoolSettings(depth=1)).answers(parts.test.X)
    assert study.alone[0, 4] == pytest.approx(np.mean(said != parts.test.y))
    assert study.together[0, 4] == np.mean((said.mean(axis=0) > 0.5) != parts.test.y)


@pytest.mark.parametrize(
    ("name", "learner"),
    [("heart_disease", "c45"), ("penguins", "cart"), ("play_tennis", "id3"), ("auto_mpg", "cart")],
)
@pytest.mark.parametrize("rows", [1, 300, 9_000])
def test_members_that_predict_together_say_what_each_says_alone(name, learner, rows):
    data, rng = load(name), np.random.default_rng(rows)
    pool = generate_pool(data, PoolSettings(members=30 if rows < 1_000 else 3, learner=learner))
    X = data.X[rng.integers(len(data), size=rows)]
    X[rng.random(X.shape) < 0.1] = np.nan
    is_categorical = np.array([not feature.is_numeric for feature in data.features])
    X[(rng.random(X.shape) < 0.1) & is_categorical] = UNSEEN
    for smoothed in {False, not data.is_regression}:
        alone = [member.predict(X, smoothed) for member in pool.members]
        np.testing.assert_array_equal(pool.outputs(X, smoothed=smoothed).support, alone)
