"""Any model that `show` takes, as a record to step through."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from core import limits
from core.arrays import Floats
from core.data.dataset import UNSEEN, Column, Dataset
from core.data.wording import quoted
from core.ensembles.combiners import RULES
from core.ensembles.gradient import BoostedModel
from core.errors import InputError
from core.fitted.combinations import Boosted, ByRule, Combination, Mean, Stacked
from core.fitted.members import boosted_members, pool_members
from core.fitted.models import Ensemble, FittedModel, SingleTree
from core.fitted.trees import FittedTree
from splitwood._columns import as_frame, as_target, coded, label
from splitwood._ensembles import _Ensemble
from splitwood._scikit import READABLE, Reader
from splitwood._trees import _Tree


def read_model(model: Any, X: Any, y: Any) -> FittedModel:
    last, names = model, None
    while isinstance(last, Pipeline):
        last = last[-1]
    _check(last)
    while isinstance(model, Pipeline):
        X, names = _transformed(model, X, names)
        model = model[-1]
    X = X.toarray() if hasattr(X, "toarray") else X
    frame = as_frame(X)
    if len(frame) > limits.ROWS:
        raise InputError(f"X has {len(frame):,} rows, and show takes up to {limits.ROWS:,}.")
    truth, own = as_target(y, len(frame)), pd.DataFrame({"answers": model.predict(X)})
    if isinstance(model, _Tree | _Ensemble):
        data = model._rows(X, y, model._data)
        about = (type(model).__name__, data.target, data.y, coded(own, [data.target])[:, 0])
        _check_classes(data, truth)
        return (
            _our_tree(model, data, about) if isinstance(model, _Tree) else _our_ensemble(model, data, about)
        )
    target = Column(truth.name, tuple(map(label, model.classes_)) if is_classifier(model) else None)
    features = tuple(Column(str(name)) for name in (frame.columns if names is None else names))
    values = coded(truth.to_frame(), [target])[:, 0]
    data = Dataset("table", features, target, _single(frame), values, np.arange(1, len(frame) + 1))
    _check_classes(data, truth)
    return Reader(model, X, data, coded(own, [target])[:, 0]).read()


def _check(model: Any) -> None:
    name = f"the class {model.__name__}" if isinstance(model, type) else type(model).__name__
    if not isinstance(model, (*READABLE, _Tree, _Ensemble)):
        hint = " Give it the search's best_estimator_." * hasattr(model, "best_estimator_")
        raise InputError(
            f"show cannot step {name}. It takes Splitwood's estimators, and scikit-learn's decision trees, "
            f"forests, Bagging, AdaBoost, GradientBoosting and Voting models.{hint}"
        )
    try:
        check_is_fitted(model)
    except NotFittedError:
        raise InputError(f"This {name} is not fitted yet. Call its fit first.") from None
    if (targets := getattr(model, "n_outputs_", 1)) > 1:
        raise InputError(f"This {name} predicts {targets} targets, and show takes one.")
    if (classes := len(getattr(model, "classes_", ()))) > limits.CLASSES:
        raise InputError(f"This {name} has {classes} classes, past the limit of {limits.CLASSES}.")


def _check_classes(data: Dataset, truth: pd.Series) -> None:
    if not data.is_regression and (data.y == UNSEEN).any():
        stranger = label(truth.iloc[(data.y == UNSEEN).argmax()])
        raise InputError(f"y has the class {quoted(stranger)}, which the model was not trained on.")


def _transformed(pipeline: Pipeline, X: Any, names: Sequence[str] | None) -> tuple[Any, Sequence[str] | None]:
    """The rows as they reach the last step, and their columns' names if every step can tell them."""
    names = getattr(X, "columns", None) if names is None else names
    for _, step in pipeline.steps[:-1]:
        if hasattr(step, "transform"):  # "passthrough" and samplers do nothing to rows to predict
            X = step.transform(X)
            try:
                names = step.get_feature_names_out(names)
            except (AttributeError, ValueError):
                names = None
    return X, names


def _single(frame: pd.DataFrame) -> Floats:
    """In single precision. Text is a gap here: it can only be for a voter that has its own pipeline."""
    numbers = frame.astype(dict.fromkeys(frame.select_dtypes("category"), object))
    numbers = numbers.apply(pd.to_numeric, errors="coerce")
    return np.asarray(numbers.to_numpy(np.float32, na_value=np.nan), dtype=np.float64, order="C")


About = tuple[str, Column, Floats, Floats]  # the fields of every FittedModel


def _our_tree(model: _Tree, data: Dataset, about: About) -> SingleTree:
    report = model._trained
    handicap = "pruning moved your split up from below"
    fitted = FittedTree(report.pruning.tree, report.train, np.ones(len(report.train)), report.recipe.settings)
    if len(report.train) < len(report.data):
        fitted = replace(fitted, notes=("A third of the rows were held out for validation.",))
    fitted = replace(fitted, handicap=handicap * (report.recipe.pruning == "error-based"))
    rule_set = report.induction.rule_set if report.induction else None
    return SingleTree(*about, fitted, data.X[:, report.kept], rule_set)


def _our_ensemble(model: Any, data: Dataset, about: About) -> Ensemble:
    own = model._trained
    trained, columns = own.model, data.classes or (data.target.name,)
    combination: Combination = Mean()
    if isinstance(trained, BoostedModel):
        if not len(trained):
            raise InputError("This model has no tree to show: none helped the validation rows.")
        combination = Boosted(trained.start, trained.settings.rate)
        return Ensemble(*about, boosted_members(trained, data.X), combination, columns[-len(trained.start) :])
    weights = None
    if own.stack:
        combination = Stacked(own.stack.combiner)
    elif not data.is_regression:
        is_even = (own.weights == 1).all()
        rule = RULES[own.plan.rule.removeprefix("weighted-") if is_even else own.plan.rule]
        combination, weights = (
            ByRule(rule, own.weights, rule.title),
            own.weights if rule.weighted else None,
        )
    members = pool_members(trained, data.X, own.plan.laplace and not own.stack)
    return Ensemble(*about, members, combination, columns, weights)
