from dataclasses import replace

import numpy as np
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from core.data.catalog import load
from core.linear import fit_linear, fit_non_negative


@pytest.mark.parametrize(
    "name", ["breast_cancer", "glass", "penguins", "heart_disease", "play_tennis", "auto_mpg"]
)
def test_it_predicts_as_scikit_learn_does(name):
    data = load(name)
    train, unseen = data.take(np.arange(0, len(data), 2)), data.X[1::2]
    codes = [np.arange(len(data.features[f].categories)) * 1.0 for f in data.categorical]
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), data.numeric),
        (OneHotEncoder(categories=codes, handle_unknown="ignore", sparse_output=False), data.categorical),
    )
    model = LinearRegression() if data.is_regression else LogisticRegression(tol=1e-10, max_iter=5000)
    theirs = make_pipeline(columns, model).fit(train.X, train.y)
    expected = theirs.predict(unseen)[:, None] if data.is_regression else theirs.predict_proba(unseen)
    assert fit_linear(train).outputs(unseen) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("rows", [50, 100])
def test_a_class_that_no_row_has_is_never_answered(rows):
    data = load("iris")
    model = fit_linear(data.take(np.arange(rows)))
    assert not model.outputs(data.X)[:, 2].any()
    assert model.outputs(data.X[:rows]).argmax(axis=1).tolist() == data.labels[:rows].tolist()


def test_columns_that_say_nothing_leave_the_classes_shares():
    data = load("iris").take(np.arange(120))
    X = np.tile([0.1, np.nan, 1e308, 0], (120, 1))
    assert fit_linear(replace(data, X=X)).outputs(X[:1])[0] == pytest.approx(
        [5 / 12, 5 / 12, 2 / 12], abs=1e-6
    )


@pytest.mark.parametrize("seed", range(20))
def test_weights_that_may_not_be_negative_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    X = (
        rng.normal(size=(25, 1))
        + rng.normal(size=(25, 4)) @ rng.normal(size=(4, 9))
        + rng.normal(size=(25, 9)) / 5
    )
    y = X @ rng.normal(0.3, 1, 9) + rng.normal(size=25)
    theirs, (weights, intercept) = LinearRegression(positive=True).fit(X, y), fit_non_negative(X, y)
    assert [*weights, intercept] == pytest.approx([*theirs.coef_, theirs.intercept_], abs=1e-6)
