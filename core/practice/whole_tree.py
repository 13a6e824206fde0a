"""A problem that grows a whole small tree from a table, by ID3."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.arrays import Floats
from core.data.dataset import Dataset
from core.explain.impurity import class_link, gain_working
from core.explain.rules import conditions, prediction_text
from core.notation import decimal, formula, listing
from core.practice.impurity import entropy_part
from core.practice.problem import TARGET, Decision, Derivation, Problem, Quantity, Question, Rows, rows_table
from core.practice.pruning import FEATURES
from core.practice.slips import Slip
from core.trees.criteria import ENTROPY
from core.trees.growth import grow_with_scores
from core.trees.inspection import Group, divide
from core.trees.reading import follow
from core.trees.routing import weights_at
from core.trees.settings import PRESETS
from core.trees.tree import Split, Tree

_ROWS = 10
_CLEAR = 0.05  # between the two best gains, and between a slip's value and any other
_STATEMENT = (
    "Grow a tree on these rows by ID3: split on the greatest information gain until every leaf is pure. "
    "One child of the root will be pure, and the other, M, will be mixed."
)


def whole_tree_problem(rng: Generator) -> Problem | None:
    data = _draw_rows(rng)
    tree, scores = grow_with_scores(data, PRESETS["id3"])
    if len(tree.internal) != 2 or np.isnan(scores[0]).any() or tree.errors[tree.leaves].any():
        return None
    runner_up, best = np.sort(np.nan_to_num(scores[tree.internal]))[:, -2:].T
    if (best - runner_up).min() < _CLEAR:
        return None
    query = rng.integers(2, size=len(FEATURES)).astype(np.float64)
    described = listing(
        f"{column.name} = {column.text(x)}" for column, x in zip(FEATURES, query, strict=True)
    )
    questions = (
        Question(
            "Find the entropy of all rows, S, and each feature's gain. Which is the root?",
            _node_parts(tree, data, 0, "S"),
        ),
        Question(
            "Do the same for the rows of M. Which feature splits them?",
            _node_parts(tree, data, int(tree.internal[1]), "M"),
        ),
        Question(f"Draw the tree. What does it predict for {described}?", (_prediction(tree, query),)),
    )
    in_mixed = weights_at(tree, data.X, int(tree.internal[1])) > 0

    def links(row: int, column: int) -> str:
        letters, feature = "SM"[: 1 + in_mixed[row]], column - 1
        if feature == len(FEATURES):
            return " ".join([*(class_link(letter, data.labels[row]) for letter in letters), *letters])
        return " ".join(_branch(letter, feature, data.X[row, feature]) for letter in letters if column)

    return Problem(_STATEMENT, rows_table(data, links), questions, Rows(data))


def _branch(letter: str, feature: int, value: float) -> str:
    """The link of a node's rows that have this value."""
    return f"{letter}:{feature}:{value:.0f}"


def _draw_rows(rng: Generator) -> Dataset:
    """One value of a feature settles the class. For its other value, a second feature does."""
    X = rng.integers(2, size=(_ROWS, len(FEATURES)))
    first, second = rng.permutation(len(FEATURES))[:2]
    settling_value, settled_class, flip = rng.integers(2, size=3)
    y = np.where(X[:, first] == settling_value, settled_class, X[:, second] ^ flip)
    return Dataset.numbered("practice", FEATURES, TARGET, X, y)


def _node_parts(tree: Tree, data: Dataset, node: int, letter: str) -> tuple[Quantity | Decision, ...]:
    rows = Group.of(data, weights_at(tree, data.X, node))
    entropy = entropy_part(rows.counts, formula(letter))
    entropy = replace(entropy, slips=((Slip.NATURAL_LOG, entropy.answer * math.log(2)),))
    gains = [_gain(rows, entropy, feature, letter) for feature in range(len(FEATURES))]
    winner = int(tree.feature[node])
    test = Decision(
        formula(f"Test({letter})"),
        tuple(column.name for column in FEATURES),
        FEATURES[winner].name,
        f"{FEATURES[winner].name} has the greatest gain, {decimal(gains[winner].answer)}.",
        "ID3 takes the feature with the greatest gain.",
    )
    return (entropy, *gains, test)


def _gain(rows: Group, entropy: Quantity, feature: int, letter: str) -> Quantity:
    division = divide(rows, Split(feature, groups=((0,), (1,))))
    children = [branch.impurity(ENTROPY) for branch in division.branches]
    symbol = f"Gain({letter}, {FEATURES[feature].name})"
    links = [letter, *(_branch(letter, feature, value) for value in (0, 1))]
    working = gain_working(entropy.answer, division.sides, children, symbol=symbol, links=links)
    slips = [(Slip.IMPURITY_FOR_GAIN, division.remaining(ENTROPY))]
    if division.sides.all():
        slips.append((Slip.NOT_WEIGHTED, entropy.answer - sum(children) / 2))
    return Quantity(
        working,
        "Weigh each child's entropy by its share of the rows, and take their sum from the node's entropy. "
        "A feature with one value here gains nothing.",
        _distinct(working.value, slips),
        Derivation(
            (entropy, *children, *(division.sides / rows.weight).tolist()),
            lambda before, left, right, left_share, right_share: (
                before - left_share * left - right_share * right
            ),
        ),
    )


def _distinct(answer: float, slips: list[tuple[Slip, float]]) -> tuple[tuple[Slip, float], ...]:
    """The slips that can be told from the answer and from each other. With six gains, some never can."""
    kept: list[tuple[Slip, float]] = []
    for slip, value in slips:
        if all(abs(value - other) >= _CLEAR for other in (answer, *(seen for _, seen in kept))):
            kept.append((slip, value))
    return tuple(kept)


def _prediction(tree: Tree, x: Floats) -> Decision:
    leaf = int(follow(tree, x).ends.node[0])
    return Decision(
        formula("Prediction"),
        TARGET.categories or (),
        prediction_text(tree, leaf),
        f"The row ends at the leaf where {listing(conditions(tree, leaf))}.",
        "Start at the root, and take the branch that the row's value names.",
    )
