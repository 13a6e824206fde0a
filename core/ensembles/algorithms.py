"""Members that scikit-learn trains, each in a pipeline that fills in, scales and encodes its own rows."""

import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from core import limits
from core.arrays import Bools, Floats
from core.data.dataset import Dataset
from core.data.splits import sampled
from core.ensembles.combiners import laplace

_MOST_ONE_HOT = 20  # a feature's rarer categories share the last column
_LARGEST = 1e100  # the scaler squares its inputs
_MLP = {"solver": "lbfgs", "alpha": 1, "tol": 2e-3, "max_iter": 400}
_BATCH = 5_000  # rows predicted at a time: an SVM scores every pair of classes on each
_TURN = threading.RLock()


@contextmanager
def scikit_learn() -> Iterator[None]:
    """Run a model on one thread and without its warnings, which a member's notes put in plain words.

    On tables this small, BLAS's threads only compete. Both settings belong to the whole process, so a
    server's threads take turns, and each puts back what it found.
    """
    with _TURN, _thread_pools().limit(limits=1), warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.filterwarnings("ignore", module=r"sklearn\.")
        yield


@cache
def _thread_pools() -> Any:
    import sklearn.linear_model  # noqa: F401  (the controller knows only the libraries already loaded)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _classifier(key: str, value: float, rows: int, seed: int) -> Any:
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.neural_network import MLPClassifier
    from sklearn.svm import SVC

    models: dict[str, Callable[[], Any]] = {
        "mlp": lambda: MLPClassifier((int(value),), random_state=seed, **_MLP),
        # Platt's sigmoid is fitted on the training rows themselves, as a class may be too small to fold.
        "svm": lambda: CalibratedClassifierCV(SVC(C=value), cv=[(np.arange(rows), np.arange(rows))]),
        "knn": lambda: KNeighborsClassifier(min(int(value), rows)),
        "naive-bayes": lambda: GaussianNB(var_smoothing=value),
        "logistic": lambda: LogisticRegression(C=value),
    }
    return models[key]()


def _regressor(key: str, value: float, rows: int, seed: int) -> Any:
    """An algorithm's counterpart for numbers. It learns the target in standard units, which its C assumes."""
    from sklearn.compose import TransformedTargetRegressor
    from sklearn.linear_model import Ridge
    from sklearn.neighbors import KNeighborsRegressor
    from sklearn.neural_network import MLPRegressor
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVR

    models: dict[str, Callable[[], Any]] = {
        "mlp": lambda: MLPRegressor(hidden_layer_sizes=(int(value),), random_state=seed, **_MLP),
        "svm": lambda: SVR(C=value),
        "knn": lambda: KNeighborsRegressor(min(int(value), rows)),
        "logistic": lambda: Ridge(1 / value),
    }
    return TransformedTargetRegressor(models[key](), transformer=StandardScaler())


@dataclass(frozen=True)
class Algorithm:
    """A mixed pool tries the `values` of one `setting`."""

    title: str
    setting: str
    values: tuple[float, ...]
    most_rows: int = limits.FAST_MEMBER_ROWS


ALGORITHMS = {
    "mlp": Algorithm("MLP", "{:g} units", (16, 4, 32, 8, 2), limits.SLOW_MEMBER_ROWS),
    "svm": Algorithm("SVM", "C = {:g}", (1, 100, 0.1, 10, 0.3), limits.SLOW_MEMBER_ROWS),
    "knn": Algorithm("KNN", "k = {:g}", (5, 1, 15, 3, 31)),
    "naive-bayes": Algorithm("Naive Bayes", "smoothing {:g}", (0.01, 1, 0.1, 0.001, 10)),
    "logistic": Algorithm("Logistic", "C = {:g}", (1, 0.01, 100, 0.1, 10)),
}


def title_of(key: str, is_regression: bool) -> str:
    return "Ridge" if key == "logistic" and is_regression else ALGORITHMS[key].title


@dataclass(frozen=True, eq=False)
class ModelMember:
    """A fitted pipeline, or none if its rows were all of one class.

    counts: (classes,). Its training rows of each class; empty for a numeric target.
    sample: how many rows it trained on, if that is not all.
    evidence: how many rows one of its probabilities rests on, for Laplace smoothing.
    """

    name: str
    pipeline: Any
    counts: Floats
    evidence: int
    converged: bool = True
    sample: int = 0

    @property
    def notes(self) -> tuple[str, ...]:
        notes = {
            "did not converge": not self.converged,
            "saw one class only": self.pipeline is None,
            f"trained on a sample of {self.sample:,} rows": self.sample > 0,
        }
        return tuple(note for note, holds in notes.items() if holds)

    def predict(self, X: Floats, smoothed: bool = False) -> Floats:
        """(rows, classes), with 0 for a class that it never saw; or numbers, (rows, 1)."""
        if not len(self.counts):
            with scikit_learn():
                return np.asarray(self.pipeline.predict(_bounded(X)), dtype=np.float64).reshape(-1, 1)
        shares = self.counts / self.counts.sum()
        probabilities = np.tile(shares, (len(X), 1))
        for first in range(0, 0 if self.pipeline is None else len(X), _BATCH):
            batch = slice(first, first + _BATCH)
            with scikit_learn():
                probabilities[batch, self.counts > 0] = self.pipeline.predict_proba(_bounded(X[batch]))
        # Naive Bayes divides by zero where no feature varies. It then knows only the classes' shares.
        probabilities[~np.isfinite(probabilities).all(axis=1)] = shares
        return laplace(probabilities, self.evidence) if smoothed else probabilities


def fit_model(key: str, value: float, data: Dataset, seed: int, sees: Bools | None = None) -> ModelMember:
    """Train one of `ALGORITHMS` on every row of `data`, or on a sample of as many as it can afford."""
    from sklearn.pipeline import make_pipeline

    algorithm = ALGORITHMS[key]
    name = f"{title_of(key, data.is_regression)} ({algorithm.setting.format(value)})"
    sample = algorithm.most_rows if len(data) > algorithm.most_rows else 0
    data = sampled(data, algorithm.most_rows)
    if data.is_regression:
        model, y, counts = _regressor(key, value, len(data), seed), data.y, np.zeros(0)
    else:
        model, y = _classifier(key, value, len(data), seed), data.labels.astype(np.float64)
        counts = np.bincount(data.labels, minlength=len(data.classes)).astype(np.float64)
    if np.count_nonzero(counts) == 1:
        return ModelMember(name, None, counts, len(data), sample=sample)
    with scikit_learn():
        pipeline = make_pipeline(_encoder(data, sees), model).fit(_bounded(data.X), y)
    model = getattr(model, "regressor_", model)
    most_iterations = getattr(model, "max_iter", None) or -1
    converged = most_iterations < 0 or bool(np.max(model.n_iter_) < most_iterations)
    return ModelMember(name, pipeline, counts, getattr(model, "n_neighbors", len(data)), converged, sample)


def _encoder(data: Dataset, sees: Bools | None) -> Any:
    """Numbers get the median for a gap and unit variance. For a category, a gap is one more category."""
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    seen = np.arange(len(data.features)) if sees is None else np.flatnonzero(sees)
    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    categories = OneHotEncoder(handle_unknown="ignore", max_categories=_MOST_ONE_HOT, sparse_output=False)
    return make_column_transformer(
        (numbers, np.intersect1d(data.numeric, seen)), (categories, np.intersect1d(data.categorical, seen))
    )


def _bounded(X: Floats) -> Floats:
    return np.clip(X, -_LARGEST, _LARGEST)
