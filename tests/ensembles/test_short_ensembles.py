"""The engines against the plain readings of `core.ensembles.textbook`."""

import doctest
from dataclasses import replace

import numpy as np
import pytest

from core.data.catalog import load
from core.data.generators import generate
from core.ensembles import textbook
from core.ensembles.curves import growth
from core.ensembles.generation import generate_pool
from core.ensembles.gradient import boost
from core.ensembles.settings import BoostSettings, PoolSettings

WINE = load("wine")
TRAIN, UNSEEN = WINE.take(np.arange(0, 178, 5)), WINE.take(np.arange(1, 178, 2))


def plain(data):
    targets = data.y.tolist() if data.is_regression else map(str, data.labels)
    return list(zip(map(tuple, data.X.tolist()), targets, strict=True))


class Replay:
    """In place of chance, the draws that the engine made."""

    def __init__(self, pool):
        self.samples = iter(pool.draws)
        trees = (member.tree for member in pool.members)
        self.features = (tree.drawn[node] for tree in trees for node in self.right_first(tree))

    def right_first(self, tree, node=0):
        if not tree.is_leaf[node]:
            yield node
            for child in reversed(tree.children(node)):
                yield from self.right_first(tree, child)

    def choices(self, rows, k):
        return [rows[row] for row in np.arange(k).repeat(next(self.samples))]

    def sample(self, able, k):
        drawn = np.flatnonzero(next(self.features)).tolist()
        assert len(drawn) == k and set(drawn) <= set(able)
        return drawn


def assert_alike(pool, short, rows):
    assert [float(short(x)) for x, _ in plain(rows)] == growth(pool, rows).together[-1].tolist()


def test_its_example_runs():
    assert doctest.testmod(textbook) == (0, 3)


def test_bagging():
    pool = generate_pool(TRAIN, PoolSettings("bagging", 4))
    assert_alike(pool, textbook.bagging(plain(TRAIN), 4, Replay(pool)), UNSEEN)


def test_a_forest():
    pool = generate_pool(TRAIN, PoolSettings("forest", 5, features=2))
    assert_alike(pool, textbook.random_forest(plain(TRAIN), 5, 2, Replay(pool)), UNSEEN)


def test_adaboost():
    train, unseen = generate("moons", 40, 0.4), generate("moons", 200, 0.4, seed=1)
    pool = generate_pool(train, PoolSettings("adaboost", 9, criterion="error"))
    assert len(pool) == 9
    assert_alike(pool, textbook.adaboost(plain(train), 9), unseen)


def test_gradient_boosting():
    train, unseen = generate("sine", 30), generate("sine", 50, seed=1)
    model = boost(train, BoostSettings(rounds=8, depth=1, learning_rate=0.5))
    short = textbook.gradient_boosting(plain(train), 8, 0.5)
    assert [short(x) for x, _ in plain(unseen)] == pytest.approx(model.predict(unseen.X)[:, 0])


@pytest.mark.parametrize("method", ["gradient", "newton"])
def test_boosting_learns_a_tiny_target_as_it_does_a_usual_one(method):
    data = generate("sine", 80)
    usual, tiny = (boost(replace(data, y=data.y * unit), BoostSettings(method, 5)) for unit in (1, 1e-7))
    assert tiny.predict(data.X) * 1e7 == pytest.approx(usual.predict(data.X))
