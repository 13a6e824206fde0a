"""The engine against the recursive learner of `core.trees.textbook`."""

import doctest

import pytest

from core.data import catalog
from core.trees import textbook
from core.trees.growth import grow
from core.trees.pruning.reduced_error import prune_bottom_up
from core.trees.routing import predict
from core.trees.settings import TreeSettings

IMPURITIES = {"entropy": textbook.entropy, "gini": textbook.gini, "error": textbook.misclassification}


def plain_rows(data):
    def cell(column, value):
        return float(value) if column.is_numeric else column.text(value)

    return [
        (tuple(map(cell, data.features, x)), data.target.text(y)) for x, y in zip(data.X, data.y, strict=True)
    ]


def as_nodes(tree, node=0):
    """An empty branch answers as its parent does, which the short learner says by having none."""
    label, split = tree.target.text(tree.label[node]), tree.split(node)
    if split is None:
        return textbook.Node(label)
    names = [tree.features[split.feature].text(group[0]) for group in split.groups] or ["≤", ">"]
    branches = zip(names, tree.children(node), strict=True)
    children = {name: as_nodes(tree, child) for name, child in branches if tree.weight[child]}
    return textbook.Node(label, textbook.Test(split.feature, split.threshold), children)


def test_its_example_runs():
    assert doctest.testmod(textbook) == (0, 4)


def test_it_grows_mitchells_tree():
    tree = textbook.grow(plain_rows(catalog.load("play_tennis")))
    tests = {branch: child.test and child.test.feature for branch, child in tree.children.items()}
    assert (tree.test.feature, tests) == (0, {"sunny": 2, "overcast": None, "rain": 3})


@pytest.mark.parametrize("criterion", IMPURITIES)
def test_the_engine_grows_prunes_and_predicts_alike(mixed_table, criterion):
    for seed in range(25):
        train, validation = mixed_table(seed, rows=30), mixed_table(seed + 100, rows=20)
        fast = grow(train, TreeSettings(criterion, "multiway"))
        short = textbook.grow(plain_rows(train), IMPURITIES[criterion])
        assert as_nodes(fast) == short
        answers = [train.classes[j] for j in predict(fast, validation.X).argmax(axis=1)]
        assert answers == [textbook.predict(short, x) for x, _ in plain_rows(validation)]
        assert as_nodes(prune_bottom_up(fast, validation).tree) == textbook.prune(
            short, plain_rows(validation)
        )
