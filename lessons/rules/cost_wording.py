"""What costs do to a leaf's answer and to a tree's mistakes."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats, first_best
from core.data.dataset import Dataset
from core.explain.growth import Explanation
from core.explain.rules import node_name
from core.notation import Math, Worked, count, decimal, formula, fraction, join, name, traced, worked
from core.trees.costs import Costs, answers
from core.trees.reading import confusion
from core.trees.routing import predict, score
from core.trees.tree import Tree

_MOST_TERMS = 5
_MOST_ANSWERS = 4


def explain_answer(tree: Tree, node: int) -> Explanation:
    """Why a node of a tree with costs answers as it does."""
    assert tree.costs is not None
    shares, answer = tree.output[node], int(tree.label[node])
    expected, likeliest = tree.costs.expected(shares), int(first_best(shares))
    chosen, commonest, where = tree.target.text(answer), tree.target.text(likeliest), node_name(tree, node)
    opening = f"{where[0].upper()}{where[1:]} answers {chosen}"
    if answer == likeliest:
        sentence = f"{opening}, as it would without costs: no other answer is expected to cost less."
    else:
        sentence = (
            f"{opening} in place of {commonest}: that is expected to cost {decimal(expected[answer])} a row, "
            f"against {decimal(expected[likeliest])}."
        )
    cheapest = np.argsort(expected, kind="stable")[:_MOST_ANSWERS].tolist()
    counts = tree.counts[node] if tree.weight[node] else shares
    return Explanation(
        sentence, tuple(_expected_cost(tree, tree.costs, counts, j, f"n{node}") for j in sorted(cheapest))
    )


def cell_link(matrix: str, truth: int, answer: int) -> str:
    """A cell of the matrix of "costs", or of that of "answers"."""
    return f"{matrix}{truth}-{answer}"


def _cost(costs: Costs, truth: int, answer: int) -> Math:
    return traced(costs.matrix[truth, answer], cell_link("costs", truth, answer))


def _expected_cost(tree: Tree, costs: Costs, counts: Floats, answer: int, link: str) -> Worked:
    terms = [
        formula("{} × {}", traced(fraction(counts[truth], counts.sum()), link), _cost(costs, truth, answer))
        for truth in np.flatnonzero(counts).tolist()
    ]
    return worked(
        formula("Cost({})", name(tree.target.text(answer))),
        "Σ p_i C_ij",
        join(" + ", terms, _MOST_TERMS),
        value=costs.expected(counts / counts.sum())[answer],
    )


def total_cost_working(tree: Tree, rows: Dataset, costs: Costs) -> Worked:
    """Each cell of the confusion matrix times its cost. The tree need not be one that heeds the costs."""
    cells, matrix = confusion(tree, rows), costs.matrix
    terms = [
        formula("{} × {}", traced(cells[i, j], cell_link("answers", i, j)), _cost(costs, i, j))
        for i, j in np.argwhere(cells * matrix)
    ]
    total = costs.paid(rows.labels, answers(predict(tree, rows.X), tree.costs)).sum()
    # Rows of a class that the matrix lacks are in the total, and in no cell.
    is_whole = bool(terms) and cells.sum() == len(rows)
    return worked("Total cost", *([join(" + ", terms, _MOST_TERMS)] if is_whole else []), value=total)


def explain_ignoring(tree: Tree, validation: Dataset, costs: Costs) -> Explanation:
    """What the mistakes of a tree without costs come to."""
    total = total_cost_working(tree, validation, costs)
    sentence = (
        "Without costs, each leaf answers its commonest class. "
        f"On {count(len(validation), 'validation row')} the tree makes {_mistakes(tree, validation)}, "
        f"at a cost of {decimal(total.value)}."
    )
    return Explanation(sentence, (total,))


def explain_heeding(tree: Tree, validation: Dataset, turned: int) -> Explanation:
    """A tree with costs, `turned` of whose leaves they give another answer, against itself without them."""
    assert tree.costs is not None
    plain = replace(tree, costs=None)
    before, after = (total_cost_working(each, validation, tree.costs) for each in (plain, tree))
    if not turned:
        return Explanation(
            "These costs turn no leaf: each one's commonest class is also its cheapest answer.", (after,)
        )
    sentence = (
        f"The costs turn {count(turned, 'leaf', 'leaves')}. "
        f"The tree now makes {_mistakes(tree, validation)} at a cost of {decimal(after.value)}, "
        f"where it made {_mistakes(plain, validation)} at {decimal(before.value)}."
    )
    return Explanation(sentence, (after,))


def _mistakes(tree: Tree, rows: Dataset) -> str:
    return count(round((1 - score(tree, rows)) * len(rows)), "mistake")
