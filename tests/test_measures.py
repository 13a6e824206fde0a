import numpy as np
import pytest
from sklearn import metrics

from core.measures import ClassMeasures, NumberMeasures, Outcomes, roc


def test_the_worked_example():
    scores, is_positive = np.array([0.9, 0.8, 0.8, 0.4, 0.2]), np.array([1, 1, 0, 1, 0], dtype=bool)
    curve, at = roc(is_positive, scores), Outcomes.at(0.8, is_positive, scores)
    assert (curve.pairs_won, curve.pairs, curve.area) == (4.5, 6, 0.75)
    assert (at.precision, at.recall, at.f1, at.false_positive_rate) == (2 / 3, 2 / 3, 2 / 3, 1 / 2)


@pytest.mark.parametrize("seed", range(12))
def test_classes_are_measured_as_scikit_learn_does(seed):
    rng = np.random.default_rng(seed)
    truth, answers = (rng.integers(kinds, size=12) for kinds in (1 + seed % 3, 1 + seed // 4))
    ours = ClassMeasures(truth, answers, rng.integers(4, size=(12, 3)) / 4)  # with many ties
    assert ours.accuracy == metrics.accuracy_score(truth, answers)
    assert ours.confusion.tolist() == metrics.confusion_matrix(truth, answers, labels=range(3)).tolist()
    theirs = metrics.precision_recall_fscore_support(truth, answers, labels=range(3), zero_division=np.nan)
    for positive in range(3):
        own, curve = ours.outcomes(positive), ours.roc(positive)
        expected = [None if np.isnan(each[positive]) else each[positive] for each in theirs[:3]]
        assert [own.precision, own.recall, own.f1] == pytest.approx(expected)
        is_positive, scores = truth == positive, ours.probabilities[:, positive]
        if is_positive.all() or not is_positive.any():
            assert (curve.area, curve.rates) == (None, None)
        else:
            assert curve.area == pytest.approx(metrics.roc_auc_score(is_positive, scores))
            points = metrics.roc_curve(is_positive, scores, drop_intermediate=False)
            assert np.array_equal([*curve.rates, curve.thresholds], points)


def test_numbers_are_measured_as_scikit_learn_does():
    truth, predicted = np.random.default_rng(0).normal(size=(2, 20))
    ours = NumberMeasures(truth, predicted)
    theirs = (
        metrics.mean_absolute_error,
        metrics.mean_squared_error,
        metrics.root_mean_squared_error,
        metrics.r2_score,
    )
    assert [ours.mae, ours.mse, ours.rmse, ours.r2] == pytest.approx(
        [each(truth, predicted) for each in theirs]
    )
    assert NumberMeasures(np.full(3, 0.1), predicted[:3]).r2 is None
