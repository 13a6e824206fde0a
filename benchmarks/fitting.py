"""Fitting beside scikit-learn, pruning beside growing, and growth with the number of rows."""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import numpy as np
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from benchmarks.harness import report
from core.data import catalog
from core.data.dataset import Column, Dataset
from core.data.export import to_csv
from core.data.generators import generate
from core.ensembles.generation import generate_pool
from core.ensembles.settings import PoolSettings
from core.trees.growth import grow
from core.trees.pruning.reduced_error import prune_greedily
from core.trees.settings import PRESETS

Work = Callable[[], object]

# What a user of scikit-learn would write for the same answer.
_READ = (
    "import sys, pandas; from sklearn.tree import *; t = pandas.read_csv(sys.argv[1]); X, y = t.iloc[:, "
    ":-1], t.iloc[:, -1]; "
)
_PEER_TREE = _READ + "print(export_text(DecisionTreeClassifier().fit(X, y), max_depth=10**6))"
_PEER_BAG = (
    _READ + "from sklearn.ensemble import *; print(BaggingClassifier(n_estimators=300).fit(X, y).score(X, y))"
)


def table(rows: int, width: int = 20) -> Dataset:
    X, y = make_classification(rows, width, n_informative=width // 2, flip_y=0.05, random_state=0)
    features = tuple(Column(f"x{f + 1}") for f in range(width))
    return Dataset(
        "table", features, Column("y", ("A", "B")), X.round(6), y.astype(float), np.arange(1, rows + 1)
    )


def fresh(data: Dataset) -> Dataset:
    """A copy that has not sorted its columns yet, so that every run pays for that."""
    return data.take(np.arange(len(data)))


def race(*rivals: Work, runs: int = 7, clock: Callable[[], float] = perf_counter) -> list[float]:
    """Median milliseconds of each, taking turns, after one run to warm up."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(runs + 1):
        for rival, own in zip(rivals, times, strict=True):
            began = clock()
            rival()
            own.append(1000 * (clock() - began))
    return [median(own[1:]) for own in times]


def versus(what: str, ours: Work, peer: Work, reach: float, runs: int = 7) -> None:
    own, other = race(ours, peer, runs=runs)
    report(what, own, other, "ms", reach)


def full_tree(data: Dataset) -> object:
    return grow(fresh(data), PRESETS["cart"])


def pool(data: Dataset, method: str, members: int = 100) -> object:
    return generate_pool(fresh(data), PoolSettings(method, members))


def command(*words: object) -> Work:
    return partial(subprocess.run, [sys.executable, *map(str, words)], check=True, stdout=subprocess.DEVNULL)


def in_process() -> None:
    for data in map(table, (10_000, 40_000)):
        peer = partial(DecisionTreeClassifier().fit, data.X, data.y)
        versus(f"Full tree, {len(data):,} x 20", partial(full_tree, data), peer, 1.0, runs=5)
    moons, cancer = generate("moons", 500), catalog.load("breast_cancer")
    for data, reach in ((moons, 0.1), (cancer, 0.9)):
        peer = partial(BaggingClassifier(n_estimators=100).fit, data.X, data.y)
        versus(f"100 bagged trees, {data.name}", partial(pool, data, "bagging"), peer, reach)
    peer = partial(AdaBoostClassifier(n_estimators=100).fit, moons.X, moons.y)
    versus("100 rounds of AdaBoost, moons", partial(pool, moons, "adaboost"), peer, 0.5, runs=15)


def forest() -> None:
    data = table(1_000, 10)
    peer = partial(RandomForestClassifier(n_estimators=1_000).fit, data.X, data.y)
    own, other = race(partial(pool, data, "forest", 1_000), peer, runs=5, clock=process_time)
    report("A forest of 1,000 trees, 1,000 x 10", own, other, "ms", 0.5)


def whole_commands() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        for rows in (10_000, 40_000):
            file.write_bytes(to_csv(table(rows)))
            for form in ("text", "json"):
                ours = command("-m", "splitwood", "tree", file, "--format", form)
                versus(
                    f"splitwood tree, {rows:,} x 20, {form}",
                    ours,
                    command("-c", _PEER_TREE, file),
                    1.0,
                    runs=3,
                )
        file.write_bytes(to_csv(generate("moons", 2_000)))
        ours = command("-m", "splitwood", "ensemble", file, "--method", "bagging", "--members", 300)
        versus(
            "splitwood ensemble, 300 bagged trees, 2,000 rows",
            ours,
            command("-c", _PEER_BAG, file),
            0.7,
            runs=3,
        )


def pruning() -> None:
    data = table(21_000)
    train, validation = data.take(np.arange(14_000)), data.take(np.arange(14_000, 21_000))
    tree = grow(train, PRESETS["cart"])
    what = f"Greedy pruning of {tree.nodes:,} nodes, beside growing them"
    versus(what, partial(prune_greedily, tree, validation), partial(full_tree, train), 2)


def scaling() -> None:
    costs = {}
    for data in map(table, (1_000, 10_000, 100_000)):
        (time,) = race(partial(full_tree, data), runs=3)
        tracemalloc.start()
        full_tree(data)
        costs[len(data)] = (time, tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    for fewer, more in pairwise(costs):
        report(f"Fit time, {more:,} rows beside {fewer:,}", costs[more][0], costs[fewer][0], "ms", 20)
        report(f"Peak memory, {more:,} rows beside {fewer:,}", costs[more][1], costs[fewer][1], "MB", 12)


if __name__ == "__main__":
    for part in (in_process, forest, whole_commands, pruning, scaling):
        part()
