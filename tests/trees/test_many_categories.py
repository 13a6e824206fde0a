"""A tree's size follows its rows, however many categories there are."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from core import limits
from core.data.dataset import Column, Dataset
from core.ensembles.generation import generate_pool
from core.ensembles.settings import PoolSettings
from core.errors import InputError
from core.trees.growth import grow
from core.trees.recipe import Recipe, fit
from core.trees.routing import predict
from core.trees.settings import PRESETS
from render.tree_text import outline


def table(rows, categories, classes, seed=0):
    rng = np.random.default_rng(seed)
    features = tuple(Column(name, tuple(f"v{c}" for c in range(categories))) for name in "abc")
    X, y = rng.integers(categories, size=(rows, 3)), rng.integers(classes, size=rows)
    target = Column("y", tuple(f"c{j}" for j in range(classes)))
    return Dataset("wide", features, target, X.astype(float), y.astype(float), np.arange(1, rows + 1))


@pytest.mark.parametrize("algorithm", ["id3", "c45"])
def test_a_thousand_categories_take_little_memory_and_print_briefly(algorithm):
    data = table(2000, 1000, 50)
    tracemalloc.start()
    tree = fit(Recipe(PRESETS[algorithm], pruning="error-based"), data).full
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(outline(tree)) < 2 * len(data)
    assert peak < 50e6


@pytest.mark.parametrize("algorithm", PRESETS)
def test_the_answers_are_those_of_the_tree_with_every_branch(monkeypatch, algorithm):
    data, new = table(400, 70, 3), table(400, 70, 3, seed=1)
    for rows in (data, new):
        rows.X[::17, 1] = np.nan
    lean = grow(data, PRESETS[algorithm])
    monkeypatch.setattr(limits, "EMPTY_BRANCHES", 1000)
    whole = grow(data, PRESETS[algorithm])
    assert predict(lean, new.X) == pytest.approx(predict(whole, new.X))
    assert np.count_nonzero(lean.weight) == np.count_nonzero(whole.weight)


@pytest.mark.parametrize(("declared", "branches"), [(52, 52), (53, 2)])
def test_up_to_fifty_empty_branches_stay(declared, branches):
    data = table(8, declared, 2)
    halves = np.repeat([0.0, 1.0], 4)
    assert (
        grow(replace(data, X=np.c_[halves, halves, halves], y=halves), PRESETS["c45"]).branches[0] == branches
    )


def test_a_pool_too_large_in_bytes_is_refused_with_advice(monkeypatch):
    monkeypatch.setattr(limits, "TREE_BYTES", 1_000_000)
    with pytest.raises(InputError, match=r"over 1 MB.*fewer trees"):
        generate_pool(table(300, 100, 50), PoolSettings("adaboost", 50, "id3", depth=1))
    with pytest.raises(InputError, match="over 1 MB"):
        generate_pool(table(300, 100, 50), PoolSettings("bagging", 50, "id3"))
