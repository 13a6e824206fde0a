"""A problem on the first round of reduced-error pruning."""

from functools import partial

import numpy as np
from numpy.random import Generator

from core.arrays import Bools
from core.data.dataset import Column, Dataset
from core.notation import count, formula, listing, name, traced, worked
from core.practice.problem import TARGET, Decision, Problem, Quantity, Question, Rows, rows_table
from core.practice.slips import Slip
from core.trees.growth import grow
from core.trees.pruning.reduced_error import prune_greedily
from core.trees.routing import losses, predict
from core.trees.settings import PRESETS
from core.trees.tree import Tree

FEATURES = (
    Column("size", ("big", "small")),
    Column("shape", ("round", "flat")),
    Column("skin", ("dark", "pale")),
)
_VALIDATION_ROWS = 9
_TRIES = 10  # sets of validation rows for one tree, since growing costs more than drawing
_KEEP = "none"
_STATEMENT = (
    "The tree counts training rows of class A (●) and B (■). A cut makes a node a leaf that predicts the "
    "commoner of the two. The table holds the validation rows."
)


def pruning_problem(rng: Generator) -> Problem | None:
    train = _draw_training(rng)
    tree = grow(train, PRESETS["id3"])
    names = [FEATURES[feature].name for feature in tree.feature[tree.internal]]
    has_tie = (tree.output[:, 0] == tree.output[:, 1]).any()
    if has_tie or tree.depth > 2 or sorted(names) != sorted(train.feature_names):
        return None
    trees = {"whole": tree} | {
        f"cut {feature}": tree.cut([node]) for feature, node in zip(names, tree.internal, strict=True)
    }
    for _ in range(_TRIES):
        validation = _draw_validation(rng, tree)
        parts = tuple(_mistakes(label, candidate, validation) for label, candidate in trees.items())
        fewest, runner_up = sorted(part.answer for part in parts)[:2]
        if fewest < runner_up and all(part.answer != value for part in parts for _, value in part.slips):
            questions = (
                Question("How many validation rows does the tree get wrong, whole and with each cut?", parts),
                Question(
                    "Which node does reduced-error pruning cut first, if any?",
                    (_first_cut(tree, validation, names, fewest),),
                ),
            )
            table = rows_table(validation, partial(_missed_by, trees, validation))
            return Problem(_STATEMENT, table, questions, Rows(train, validation), tree)
    return None


def _draw_training(rng: Generator) -> Dataset:
    """One feature mostly decides the class. On each of its sides, another marks out a few exceptions."""
    main, *others = rng.permutation(len(FEATURES))
    flip = rng.integers(2)
    X, y = [], []
    for side, other in enumerate(others):
        is_exception = np.repeat([0, 1], [rng.integers(4, 8), rng.integers(1, 3)])
        rows = rng.integers(2, size=(len(is_exception), len(FEATURES)))
        rows[:, main], rows[:, other] = side, is_exception ^ rng.integers(2)
        X.append(rows)
        y.append(is_exception ^ side ^ flip)
    return Dataset.numbered("practice", FEATURES, TARGET, np.concatenate(X), np.concatenate(y))


def _draw_validation(rng: Generator, tree: Tree) -> Dataset:
    """Rows that follow the tree, or the tree less one of its lower splits, with some noise."""
    X = rng.integers(2, size=(_VALIDATION_ROWS, len(FEATURES))).astype(np.float64)
    truth = tree.cut(rng.choice(tree.internal[1:], int(rng.random() < 0.8)))
    y = predict(truth, X).argmax(axis=1) ^ (rng.random(len(X)) < 0.2)
    return Dataset.numbered("practice validation", FEATURES, TARGET, X, y)


def _is_wrong(tree: Tree, validation: Dataset) -> Bools:
    return np.asarray(losses(predict(tree, validation.X), validation.y, False) > 0)


def _link(label: str) -> str:
    return label.replace(" ", "-")


def _missed_by(trees: dict[str, Tree], validation: Dataset, row: int, column: int) -> str:
    """The links of the trees that get a row wrong, on its number and its class."""
    if 0 < column <= len(FEATURES):
        return ""
    return " ".join(_link(label) for label, tree in trees.items() if _is_wrong(tree, validation)[row])


def _mistakes(label: str, tree: Tree, validation: Dataset) -> Quantity:
    wrong = validation.row_numbers[_is_wrong(tree, validation)]
    rows = f"{'row' if len(wrong) == 1 else 'rows'} {listing(map(str, wrong))}" if len(wrong) else "no row"
    named = traced(name(rows), _link(label)) if len(wrong) else name(rows)
    return Quantity(
        worked(f"Errors({label})", formula("count({})", named), value=len(wrong)),
        "Send each validation row down the tree. A row that reaches the cut gets that node's commoner class.",
        (
            (Slip.TRAINING_ROWS, round(tree.errors[tree.leaves].sum())),
            (Slip.RIGHT_FOR_WRONG, len(validation) - len(wrong)),
        ),
    )


def _first_cut(tree: Tree, validation: Dataset, names: list[str], fewest: float) -> Decision:
    steps = prune_greedily(tree, validation).steps
    answer = FEATURES[tree.feature[steps[0].nodes[0]]].name if steps else _KEEP
    best = f"The cut at {answer}" if steps else "No cut helps: the whole tree"
    return Decision(
        formula("First cut"),
        (*names, _KEEP),
        answer,
        f"{best} makes the fewest mistakes, with {count(fewest, 'row')} wrong.",
        "Take the cut with the fewest validation mistakes, unless the whole tree has fewer still.",
        ((Slip.TRAINING_ROWS, _KEEP),) if steps else (),
    )
