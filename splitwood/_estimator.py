"""What all of the estimators share: scikit-learn's conventions around the command's training."""

import argparse
from collections.abc import Callable
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_random_state, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

from core.arrays import Floats, Ints
from core.data.dataset import Column, Dataset
from core.errors import InputError
from splitwood._columns import as_dataset, as_frame, as_target, coded, label, read_classes, read_features
from splitwood._keywords import keyword_errors, parse


class Estimator(BaseEstimator):  # type: ignore[misc]
    categorical: Any
    random_state: Any
    n_features_in_: int

    def fit(self, X: Any, y: Any, *, X_val: Any = None, y_val: Any = None) -> Self:
        """Train on a DataFrame or an array, with its text and its gaps as they are.

        `X_val` and `y_val` are validation rows. If the settings need some and get none, a third is held out.
        """
        self.__dict__.pop("_data", None)  # a fit that fails leaves it unfitted
        frame = as_frame(X)
        validate_data(self, X, y, skip_check_array=True)
        if getattr(y, "ndim", 1) == 2:
            column_or_1d(y, warn=True)
        if (X_val is None) != (y_val is None):
            raise InputError("X_val and y_val go together: give both or neither.")
        target, names = as_target(y, len(frame)), self.categorical
        features = read_features(frame, [names] if isinstance(names, str) else () if names is None else names)
        data = as_dataset(frame, target, features, self._read_target(target))
        with keyword_errors():
            self._train(data, None if X_val is None else self._rows(X_val, y_val, data))
        self._data = data
        return self

    def _read_target(self, y: pd.Series) -> Column:
        raise NotImplementedError

    def _train(self, data: Dataset, validation: Dataset | None) -> None:
        raise NotImplementedError

    def _outputs(self, X: Floats) -> Floats:
        """Probabilities in the engine's order of classes, (rows, classes), or numbers, (rows, 1)."""
        raise NotImplementedError

    def _options(
        self, add_arguments: Callable[[argparse.ArgumentParser], None], *own: str
    ) -> argparse.Namespace:
        """The parameters as the command's options, but for `own`, which no flag can spell."""
        keywords = self.get_params(deep=False) | dict.fromkeys((*own, "categorical"))
        if not isinstance(self.random_state, Integral):
            keywords["random_state"] = check_random_state(self.random_state).randint(2**31 - 1)
        return parse(add_arguments, "X", keywords)

    def _frame(self, X: Any) -> pd.DataFrame:
        frame = as_frame(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        return frame

    def _rows(self, X: Any, y: Any, like: Dataset) -> Dataset:
        frame = self._frame(X)
        return as_dataset(frame, as_target(y, len(frame)), like.features, like.target)

    def _coded(self, X: Any) -> Floats:
        check_is_fitted(self)
        return coded(self._frame(X), self._data.features)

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
        answers = self._answers(self._coded(X))
        return self.classes_[np.argsort(self._places)[answers]]

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes), in the order of `classes_`."""
        return self._outputs(self._coded(X))[:, self._places]

    def _answers(self, X: Floats) -> Ints:
        raise NotImplementedError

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
        return self._outputs(self._coded(X))[:, 0]

    def _read_target(self, y: pd.Series) -> Column:
        return Column(y.name)
