"""A finished tree in words: its size and score, one row's way through it, and where trees part."""

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.notation import count, decimal, percent
from core.trees.costs import answers
from core.trees.routing import endings, row_losses, score
from core.trees.tree import Tree


def score_text(value: float, is_regression: bool) -> str:
    """An accuracy or a mean squared error."""
    return decimal(value, 2) if is_regression else percent(value)


def score_name(is_regression: bool) -> str:
    return "mean squared error" if is_regression else "accuracy"


def performance(tree: Tree, rows: Dataset, kind: str) -> str:
    return scoring(score(tree, rows), rows, kind)


def scoring(value: float, rows: Dataset, kind: str) -> str:
    """ "gets 12 of 14 training rows right (85.7%)", from an accuracy or a mean squared error."""
    if rows.is_regression:
        return f"has a mean squared error of {decimal(value, 2)} on {count(len(rows), kind + ' row')}"
    return f"gets {round(value * len(rows)):,} of {count(len(rows), kind + ' row')} right ({percent(value)})"


def judges(train: Dataset, held_out: Dataset) -> tuple[Dataset, str]:
    """The rows to score a tree on, and what they are called. A test file has a name of its own."""
    if not held_out:
        return train, "training"
    return held_out, "held-out" if held_out.name == train.name else "test"


def summary(tree: Tree, train: Dataset, held_out: Dataset | None = None) -> str:
    scores = performance(tree, train, "training")
    if held_out:
        scores += f", and {performance(tree, *judges(train, held_out))}"
    return (
        f"The finished tree has {count(len(tree.leaves), 'leaf', 'leaves')} and depth {tree.depth}. "
        f"It {scores}."
    )


def cost_sentence(tree: Tree, rows: Dataset, kind: str) -> str:
    total = float(row_losses(tree, rows).sum())
    return (
        f"Its answers on {count(len(rows), kind + ' row')} cost {decimal(total)} in all, "
        f"or {decimal(total / len(rows))} a row."
    )


def outcome_text(tree: Tree, output: Floats) -> str:
    return decimal(output[0], 2) if tree.is_regression else tree.target.text(int(answers(output, tree.costs)))


def unseen_notices(tree: Tree, rows: Dataset) -> list[str]:
    """Which rows stop above a leaf, and why."""
    ended = endings(tree, rows.X)
    stranded = ended.pick(~tree.is_leaf[ended.node])
    notices = []
    for feature in np.unique(tree.feature[stranded.node]):
        affected = len(np.unique(stranded.row[tree.feature[stranded.node] == feature]))
        notices.append(
            f"{count(affected, 'row')} had a category of {tree.features[feature].name} that a "
            "node never saw in training, and took that node's distribution."
        )
    return notices
