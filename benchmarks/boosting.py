"""Gradient boosting beside scikit-learn's and XGBoost's, in time and in what they predict.

XGBoost is no dependency: `uv run --with xgboost python -m benchmarks.boosting` adds it for one run.
With `--record`, it writes XGBoost's predictions to the file that the tests compare against.
"""

import json
import sys
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from time import process_time

import numpy as np

from core.arrays import Floats
from core.data.dataset import Column, Dataset
from core.ensembles.gradient import boost
from core.ensembles.settings import BoostSettings

RECORD = Path(__file__).parents[1] / "tests" / "expected" / "xgboost.json"

# By name: the number of classes, or 0 for a number, and the settings.
XGBOOST_CASES = {
    "number": (0, BoostSettings("newton", 10, start=0.5)),
    "number, pruned": (0, BoostSettings("newton", 10, 4, start=0, penalty=3, gamma=0.8, min_cover=4)),
    "two classes": (2, BoostSettings("newton", 10, start=0)),
    "two classes, pruned": (2, BoostSettings("newton", 10, start=0, penalty=0.5, gamma=1, min_cover=2)),
    "three classes": (3, BoostSettings("newton", 10, start=0)),
}


def peer_table(rows: int, features: int, classes: int) -> Dataset:
    """Complete and without ties, in the single precision that both peers work in.

    The numbers come from a formula, so that the recorded figures rest on no generator's stream.
    """
    steps = np.sqrt(np.arange(features + 1) + np.pi)
    cells = (np.arange(1, rows + 1)[:, None] ** 2 * steps % 1 * 4 - 2).astype(np.float32).astype(np.float64)
    X, jitter = cells[:, :-1], cells[:, -1]
    y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, -1] / 2 + jitter / 2
    if classes:
        y = np.digitize(y, np.quantile(y, np.arange(1, classes) / (classes + 0.5))).astype(np.float64)
    columns = tuple(Column(f"x{f + 1}") for f in range(features))
    return Dataset(
        "table", columns, Column("y", tuple("ABC"[:classes]) or None), X, y, np.arange(1, rows + 1)
    )


def xgboost_predictions(data: Dataset, settings: BoostSettings) -> Floats:
    """On the training rows: the number, or the last class's probability."""
    xgboost, classes = import_module("xgboost"), len(data.classes)
    objective = {0: "reg:squarederror", 2: "binary:logistic"}.get(classes, "multi:softprob")
    parameters = {
        "objective": objective,
        "num_class": classes if classes > 2 else 0,
        "tree_method": "exact",
        "nthread": 1,
        "max_depth": settings.depth,
        "eta": settings.rate,
        "lambda": settings.penalty,
        "gamma": settings.gamma,
        "min_child_weight": settings.min_cover,
    }
    start = np.full((len(data), classes if classes > 2 else 1), settings.start or 0)
    rows = xgboost.DMatrix(data.X, data.y, base_margin=start, nthread=1)
    predicted = xgboost.train(parameters, rows, settings.rounds).predict(rows)
    return np.asarray(predicted.reshape(len(data), -1)[:, -1], dtype=np.float64)


def from_unsorted(data: Dataset, settings: BoostSettings) -> object:
    return boost(data.take(np.arange(len(data))), settings)


def times() -> None:
    from sklearn.ensemble import GradientBoostingRegressor

    from benchmarks.fitting import race
    from benchmarks.harness import report

    gradient, newton = BoostSettings("gradient", 100), BoostSettings("newton", 100, start=0)
    for rows, features, reach, runs in ((500, 2, 1.0, 21), (10_000, 20, 0.7, 3)):
        data, what = peer_table(rows, features, 0), f"100 rounds of depth 3, {rows:,} x {features}"
        peer = partial(GradientBoostingRegressor().fit, data.X, data.y)
        own, other = race(partial(from_unsorted, data, gradient), peer, runs=runs, clock=process_time)
        report(f"{what}, beside scikit-learn", own, other, "ms", reach)
        if find_spec("xgboost"):
            exact = partial(xgboost_predictions, data, newton)
            own, other = race(partial(from_unsorted, data, newton), exact, runs=runs, clock=process_time)
            print(f"{what}, beside XGBoost's exact method: {own:,.0f} / {other:,.0f} ms = {own / other:.2f}")


def record() -> None:
    lines = []
    for name, (classes, settings) in XGBOOST_CASES.items():
        predicted = xgboost_predictions(peer_table(120, 3, classes), settings)
        lines.append(f"{json.dumps(name)}: {predicted[:20].round(7).tolist()}")
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    (record if "--record" in sys.argv else times)()
