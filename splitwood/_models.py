"""Any model that `show` takes, as a record to step through."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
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
from core.data.wording import listed, quoted
from core.ensembles.member_trees import member_tree
from core.errors import InputError
from core.trees.fitted import FittedTree
from lessons.fitted.model import FittedEnsemble, FittedModel, SingleTree
from splitwood._columns import as_frame, as_target, coded, label, read_weights
from splitwood._ensembles import _Ensemble
from splitwood._scikit import READABLE, Reader
from splitwood._scikit_tree import TREES
from splitwood._trees import _Tree


def read_model(model: Any, X: Any, y: Any, sample_weight: Any = None) -> FittedModel:
    last, names, given = model, None, X
    while isinstance(last, Pipeline):
        last = last[-1]
    _check(last)
    while isinstance(model, Pipeline):
        X, names = _transformed(model, X, names)
        model = model[-1]
    is_transformed, X = X is not given, _dense(X)
    frame = as_frame(X)
    if len(frame) > limits.ROWS:
        raise InputError(f"X has {len(frame):,} rows, and show takes up to {limits.ROWS:,}.")
    truth, names = as_target(y, len(frame)), list(map(str, frame.columns if names is None else names))
    names = _marked(names, frame, given) if is_transformed else names
    if isinstance(model, _Tree | _Ensemble):
        data, own = model._rows(X, y, model._data), pd.DataFrame({"answers": model.predict(X)})
        about = (type(model).__name__, data.target, data.y, coded(own, [data.target])[:, 0])
        if not data.is_regression:
            _check_classes(data.y, truth, data.classes)
        renamed = dict(zip(model._data.feature_names, names, strict=True)) if is_transformed else {}
        if isinstance(model, _Tree):
            return _our_tree(model, data, about, renamed)
        return _our_ensemble(model, data, about, renamed)
    target, values = _target(model, truth)
    data = Dataset.numbered("table", tuple(map(Column, names)), target, _single(frame), values)
    weights = np.ones(len(data)) if sample_weight is None else read_weights(sample_weight, len(data))
    return _theirs(model, X, data, weights)


def _theirs(model: Any, X: Any, data: Dataset, weights: Floats) -> FittedModel:
    """A subclass from another library is shown only if it works as scikit-learn's own does."""
    is_nameless = isinstance(model, TREES) and not hasattr(model, "feature_names_in_")
    said = np.ravel(model.predict(data.X if is_nameless else X))
    predicted = said.astype(np.float64) if data.is_regression else _places(said, model.classes_)
    reader = Reader(model, X, data, predicted, weights)
    kinds = [type(each) for each in (model, *getattr(model, "estimators_", ())) if isinstance(each, READABLE)]
    foreign = next((kind for kind in kinds if not kind.__module__.startswith("sklearn.")), None)
    if foreign is None:
        return reader.read()
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        if not (read := reader.read()).differences:
            return read
    raise InputError(
        f"show cannot step {foreign.__name__}: it works otherwise than the model that it extends."
    )


def _places(values: Any, classes: Any) -> Floats:
    """Each value's place among the classes, or UNSEEN. True, 1 and 1.0 are one value."""
    places = {key: place for place, each in enumerate(classes) for key in (each, label(each))}
    found = (places.get(value, places.get(label(value), UNSEEN)) for value in values)
    return np.fromiter(found, np.float64)


def _target(model: Any, truth: pd.Series) -> tuple[Column, Floats]:
    """The classes go by the names that y has for them."""
    if not is_classifier(model):
        return Column(truth.name), coded(truth.to_frame(), [Column(truth.name)])[:, 0]
    values, classes, own = truth.astype(object), model.classes_, np.unique(truth.astype(object).map(label))
    places = _places(values, classes)
    is_member = isinstance(model, TREES) and classes.dtype.kind == "f" and len(own) == len(classes)
    if (places == UNSEEN).any() and is_member and (classes == np.arange(len(own))).all():
        places = _places(values, np.unique(values))  # a forest numbers the classes for its trees
    _check_classes(places, truth, classes)
    names = dict(enumerate(classes)) | dict(zip(places.tolist(), values, strict=True))
    return Column(truth.name, tuple(map(label, names.values()))), places


def _dense(X: Any) -> Any:
    return X.toarray() if hasattr(X, "toarray") else X


def _marked(names: list[str], frame: pd.DataFrame, given: Any) -> list[str]:
    """A column says so, unless it is one of the table's as it was, or a new one of 0 and 1."""
    if np.ndim(given := _dense(given)) != 2:
        return names
    before = {str(name): cells for name, cells in as_frame(given).items()}

    def is_changed(name: str, after: pd.Series) -> bool:
        cells = before.get(name, next((before[old] for old in before if name.endswith(f"__{old}")), None))
        if cells is None:
            return not after.isin((0, 1)).all()
        if cells.reset_index(drop=True).equals(after.reset_index(drop=True)):
            return False
        return any(label(old) != label(new) for old, new in zip(cells, after, strict=True))

    return [
        f"{name} (transformed)" if is_changed(name, frame.iloc[:, f]) else name
        for f, name in enumerate(names)
    ]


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


def _check_classes(places: Floats, truth: pd.Series, classes: Any) -> None:
    if (places == UNSEEN).any():
        stranger = label(truth.iloc[(places == UNSEEN).argmax()])
        raise InputError(
            f"y has the class {quoted(stranger)}, which the model was not trained on. "
            f"It knows {listed(list(map(label, classes)))}."
        )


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


def _our_tree(model: _Tree, data: Dataset, about: About, names: Mapping[str, str]) -> SingleTree:
    report = model._trained
    handicap = "pruning moved your split up from below"
    fitted = FittedTree(report.pruning.tree, report.train, np.ones(len(report.train)), report.recipe.settings)
    if len(report.train) < len(report.data):
        fitted = replace(fitted, notes=("A third of the rows were held out for validation.",))
    fitted = replace(fitted, handicap=handicap * (report.recipe.pruning == "error-based"))
    rule_set = report.induction.rule_set if report.induction else None
    return SingleTree(*about, fitted.renamed(names), data.X[:, report.kept], rule_set)


def _our_ensemble(model: _Ensemble, data: Dataset, about: About, names: Mapping[str, str]) -> FittedEnsemble:
    trained = model._trained
    if not len(trained.model):
        raise InputError("This model has no tree to show: none helped the validation rows.")

    def tree(index: int, score: int) -> FittedTree | None:
        fitted = member_tree(trained.model, index, score)
        return fitted and fitted.renamed(names)

    return FittedEnsemble(*about, trained, data.X, data.X, tree)
