"""Forests under the glass, importance, stacking, bias and variance, and the exam's versions."""

import warnings
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.ensemble import StackingClassifier
from sklearn.model_selection import PredefinedSplit
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor
from threadpoolctl import threadpool_info

from core.data.catalog import load
from core.data.generators import generate
from core.data.splits import partition
from core.ensembles.bias_variance import MODELS, decompose, resampled_sets, sine_sets
from core.ensembles.curves import growth, out_of_bag
from core.ensembles.evaluation import Experiment
from core.ensembles.forest import error_correlation, node_draw, study_draws
from core.ensembles.generation import generate_pool
from core.ensembles.importance import by_impurity, by_permutation, with_random_column
from core.ensembles.samples import read_samples
from core.ensembles.settings import PoolSettings
from core.ensembles.stacking import stack, study_stacking
from core.ensembles.stumps import possible_splits, try_stump
from core.errors import InputError
from core.trees.tree import Split


def test_a_forests_node_takes_the_best_of_the_features_that_it_drew():
    pool = generate_pool(load("wine"), PoolSettings("forest", 4, features=3))
    draws = [node_draw(pool, t, node) for t in range(4) for node in pool.members[t].tree.internal]
    for draw in draws:
        offered = [each.score for each in draw.candidates if draw.drawn[each.split.feature]]
        assert len(offered) == 3
        assert draw.winner.score == pytest.approx(max(offered))
        assert (draw.missed is not None) == (draw.candidates[0].score > max(offered) + 1e-9)
    assert any(draw.missed for draw in draws)


def test_drawing_fewer_features_makes_trees_less_alike_and_all_of_them_is_bagging():
    data, settings = load("heart_disease"), PoolSettings(members=6, depth=2)
    study, correlations = study_draws(Experiment(data, settings)), []
    for rows in (partition(data, seed) for seed in range(study.splits)):
        bagged = growth(generate_pool(rows.train, settings), rows.test)
        wrong = bagged.alone != rows.test.y
        correlations += [np.corrcoef(one, other)[0, 1] for one, other in combinations(wrong, 2)]
    expected = np.mean(correlations)
    assert study.drawn[[0, -1]].tolist() == [1, 13]
    assert study.correlations[0] < study.correlations[-1] == pytest.approx(expected)
    assert np.isnan(error_correlation(replace(bagged, alone=bagged.alone[:1])))


def test_importance_by_impurity_is_the_mean_of_the_trees_shares(make_data):
    X = np.random.default_rng(0).normal(size=(200, 3))
    data = make_data(a=X[:, 0], b=X[:, 1], c=X[:, 2], y=X @ [3, 2, 1])
    pool = generate_pool(data, PoolSettings(members=4, depth=2))
    peers = [DecisionTreeRegressor(max_depth=2).fit(X, data.y, sample_weight=own) for own in pool.draws]
    assert by_impurity(pool) == pytest.approx(np.mean([peer.feature_importances_ for peer in peers], axis=0))


def test_shuffling_the_one_feature_that_decides_makes_half_the_rows_wrong(table):
    X = np.column_stack([np.arange(400) % 2, np.arange(400)])
    pool = generate_pool(data := table(X, "AB" * 200), PoolSettings(members=5))
    for shuffles in (by_permutation(pool), by_permutation(pool, data)):
        assert shuffles.error == 0
        assert shuffles.rises.tolist() == [pytest.approx(0.5, abs=0.04), 0]


def test_a_column_of_many_values_fools_impurity_but_not_permutation():
    pool = generate_pool(with_random_column(load("heart_disease"), 0), PoolSettings("forest"))
    shares, shuffles = by_impurity(pool), by_permutation(pool)
    assert shares[-1] > shares[pool.data.feature_names.index("sex")]
    assert abs(shuffles.rises[-1]) < 0.02 < shuffles.rises.max()


@pytest.mark.parametrize("name", ["moons", "blobs"])
def test_stacking_equals_scikit_learns_on_the_same_folds(name):
    data, queries = generate(name, 90), generate(name, 30, seed=1).X
    stacked = stack(generate_pool(data, PoolSettings("mixed", 2, algorithms=("knn", "naive-bayes"))))
    members = {"knn": KNeighborsClassifier(5), "bayes": GaussianNB(var_smoothing=0.01)}
    pipelines = [(key, make_pipeline(StandardScaler(), member)) for key, member in members.items()]
    peer = StackingClassifier(pipelines, cv=PredefinedSplit(stacked.fold)).fit(data.X, data.y)
    assert stacked.predict(queries) == pytest.approx(peer.predict_proba(queries), abs=1e-6)
    assert np.ptp([np.bincount(stacked.fold[data.labels == 0])]) <= 1


def test_without_folds_the_member_that_memorises_gets_the_most_weight():
    pool = generate_pool(
        generate("moons", 150, 0.5), PoolSettings("mixed", 4, algorithms=("tree", "logistic"))
    )
    assert study_stacking(pool, pool.data).leaky.member_weights.argmax() == pool.names.index("3. Tree")
    assert stack(pool).combiner.member_weights.argmax() != pool.names.index("3. Tree")


def test_stacking_keeps_a_class_that_a_fold_or_the_table_lacks(table):
    data = table(range(11), "AAAAADDDDDB", classes="ABCD")
    probabilities = stack(generate_pool(data, PoolSettings("mixed", 1))).predict(data.X)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert not probabilities[:, 2].any()


@pytest.mark.parametrize("model", MODELS)
def test_bias_variance_and_noise_add_up_to_the_error_on_fresh_noisy_targets(model):
    parts = decompose(sine_sets(5, 40, 0.3, seed=0), model, members=5)
    targets = np.sin(parts.source.points) + np.random.default_rng(1).normal(0, 0.3, (2000, 1, 100, 1))
    assert parts.noise == pytest.approx(0.09)
    assert parts.bias + parts.variance + parts.noise == pytest.approx(parts.error, rel=1e-12)
    assert parts.error == pytest.approx(np.mean((parts.fits - targets) ** 2), rel=0.01)


def test_stumps_err_by_bias_and_deep_trees_by_variance_which_bagging_lowers():
    source = sine_sets(12, 60, 0.3, seed=0)
    stump, deep, bagged = (decompose(source, model, members=10) for model in ("stump", "tree", "bagging"))
    assert stump.bias > 3 * deep.bias
    assert deep.variance > max(stump.variance, 1.3 * bagged.variance)


@pytest.mark.parametrize("name", ["auto_mpg", "iris"])
def test_on_a_table_noise_is_part_of_the_bias(name):
    parts = decompose(resampled_sets(load(name), 4, seed=0), "stump")
    assert parts.source.noise is None
    assert parts.bias + parts.variance == pytest.approx(parts.error)


def test_given_samples_by_hand(table):
    data = table([1, 2, 3, 4], "AABB")
    pool = generate_pool(data, PoolSettings(members=2, samples=read_samples("1, 1 2 2\r\n1,4,4,4\n\n")))
    assert pool.draws.tolist() == [[2, 2, 0, 0], [1, 0, 0, 3]]
    # Member 1 always says A, and member 2 cuts at 2.5. Row 2 is right, row 3 is a tie, and row 4 is wrong.
    assert out_of_bag(pool, growth(pool, data)).errors[-1] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not 0"), ("1\n{}\n2", "names no row"), ("1 x", "'x'"), ("0", "row 0"), ("5", "row 5")],
)
def test_bad_samples_are_named(table, text, cause):
    with pytest.raises(InputError, match=cause):
        generate_pool(table([1, 2, 3, 4], "AABB"), PoolSettings(members=1, samples=read_samples(text)))


def test_the_least_error_stump_is_not_always_ginis():
    data = load("stump_choice")
    gini, least = (generate_pool(data, PoolSettings("adaboost", 2, criterion=c)) for c in (None, "error"))
    assert (gini.rounds[1].error, least.rounds[1].error) == pytest.approx((8 / 21, 5 / 14))
    tried = [try_stump(data, least.rounds[1].before, s) for f in (0, 1) for s in possible_splits(data, f)]
    assert (len(tried), min(stump.error for stump in tried)) == (18, pytest.approx(5 / 14))


def test_picked_stumps_come_first():
    pool = generate_pool(load("lihang_adaboost"), PoolSettings("adaboost", 2, stumps=(Split(0, 8.5),)))
    # The pick is wrong on x = 3, 4 and 5, which then weigh 1/6 each, and the other rows 1/14.
    assert [member.tree.threshold[0] for member in pool.members] == [8.5, 2.5]
    assert [round_.error for round_ in pool.rounds] == pytest.approx([3 / 10, 3 / 14])


def test_a_model_leaves_the_processs_warnings_and_threads_as_they_were():
    settings, data = PoolSettings("mixed", 1, algorithms=("mlp",)), generate("moons", 40)
    generate_pool(data, settings)  # importing scikit-learn adds filters of its own
    warnings.resetwarnings()
    threads = threadpool_info()
    generate_pool(data, settings).answers(data.X)
    assert (warnings.filters, threadpool_info()) == ([], threads)
