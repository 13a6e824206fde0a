"""What all of the estimators share: scikit-learn's conventions around the training in `core`."""

from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_random_state, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

from core.arrays import Floats, Ints
from core.data.dataset import UNSEEN, Column, Dataset
from core.data.wording import listed
from core.errors import InputError
from core.settings import SEED, Setting
from core.values import Structured
from splitwood._columns import (
    as_dataset,
    as_frame,
    as_target,
    class_name,
    coded,
    label,
    read_classes,
    read_features,
    read_weights,
    refuse_strangers,
    rows_like,
)
from splitwood._parameters import given_parameters

# What every estimator takes besides its model's settings.
SHARED = {
    "categorical": Setting(
        "Categorical", "Columns of numbers that are codes. An array's columns are x0, x1 and so on.",
        Structured("a list of names", lambda names: [names] if isinstance(names, str) else list(names)),
    ).held_by("categorical"),
}  # fmt: skip


class Estimator(BaseEstimator):  # type: ignore[misc]
    _settings: ClassVar[dict[str, Setting]]
    _trained: Any  # it has `outputs` and `labels`, in the engine's order of classes
    random_state: Any
    n_features_in_: int

    def fit(self, X: Any, y: Any, sample_weight: Any = None, *, X_val: Any = None, y_val: Any = None) -> Self:
        """Train on a DataFrame or an array, with its text and its gaps as they are.

        `sample_weight` says how much each row matters. A row of weight 0 takes no part.
        `X_val` and `y_val` are validation rows. If the settings need some and get none, a third is held out.
        """
        self.__dict__.pop("_data", None)  # a fit that fails leaves it unfitted
        frame = as_frame(X)
        validate_data(self, X, y, skip_check_array=True)
        if getattr(y, "ndim", 1) == 2:
            column_or_1d(y, warn=True)
        if (X_val is None) != (y_val is None):
            raise InputError("X_val and y_val go together: give both or neither.")
        given, target = self._given(), as_target(y, len(frame))
        features = read_features(frame, given.pop("categorical", ()))
        data = as_dataset(frame, target, features, self._read_target(target))
        if sample_weight is not None:
            weights = read_weights(sample_weight, len(data))
            are_even = np.isin(weights, (0, 1)).all()
            data = replace(data, weights=None if are_even else weights).take(weights > 0)
        if isinstance(given.get("class_weight"), tuple):
            given["class_weight"] = tuple(
                (class_name(name, data.target), w) for name, w in given["class_weight"]
            )
        validation = None if X_val is None else self._rows(X_val, y_val, data)
        if validation is not None and data.classes and (validation.y == UNSEEN).all():
            raise InputError(f"No class of y_val is one of y's, which are {listed(data.classes)}.")
        self._trained = self._train(given, data, validation)
        self._data = data
        return self

    def _read_target(self, y: pd.Series) -> Column:
        raise NotImplementedError

    def _train(self, given: dict[str, Any], data: Dataset, validation: Dataset | None) -> Any:
        raise NotImplementedError

    def _given(self) -> dict[str, Any]:
        parameters = self.get_params(deep=False)
        if self.random_state is None or isinstance(self.random_state, np.random.RandomState):
            parameters[SEED.keyword] = check_random_state(self.random_state).randint(2**31 - 1)
        return given_parameters(self._settings, parameters)

    def _frame(self, X: Any, like: Dataset) -> pd.DataFrame:
        frame = as_frame(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        names = tuple(map(str, frame.columns))  # scikit-learn checks only names that are text
        if names != like.feature_names and set(names) == set(like.feature_names) and hasattr(X, "columns"):
            raise InputError(f"The columns must be in the order of training: {listed(like.feature_names)}.")
        return frame

    def _rows(self, X: Any, y: Any, like: Dataset) -> Dataset:
        return rows_like(self._frame(X, like), y, like)

    def _coded(self, X: Any) -> Floats:
        check_is_fitted(self)
        frame = self._frame(X, self._data)
        rows = coded(frame, self._data.features)
        refuse_strangers(frame, rows, self._data.features)
        return rows

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_data")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


class Classifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    classes_: NDArray[Any]

    def predict(self, X: Any) -> NDArray[Any]:
        """Each row's class: (rows,)."""
        rows = self._coded(X)
        return self._classes(self._trained.labels(rows))

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes), in the order of `classes_`."""
        rows = self._coded(X)
        return np.asarray(self._trained.outputs(rows)[:, self._places])

    def _classes(self, labels: Ints) -> NDArray[Any]:
        return self.classes_[np.argsort(self._places)[labels]]

    def _read_target(self, y: pd.Series) -> Column:
        if y.dtype.kind == "f" and not (np.isfinite(y).all() and (y % 1 == 0).all()):
            raise InputError("Unknown label type: y is continuous. Use a regressor, or give classes as text.")
        target = read_classes(y)
        # scikit-learn's scorers count on sorted classes, while the engine's order may be the table's own.
        self.classes_ = np.unique(np.asarray(y.drop_duplicates()))
        self._places = np.array([(target.categories or ()).index(label(each)) for each in self.classes_])
        return target


class Regressor(RegressorMixin, Estimator):  # type: ignore[misc]
    def predict(self, X: Any) -> Floats:
        """Each row's number: (rows,)."""
        rows = self._coded(X)
        return np.asarray(self._trained.outputs(rows)[:, 0])

    def _read_target(self, y: pd.Series) -> Column:
        return Column(y.name)
