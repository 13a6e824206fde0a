"""The cuts that a tree offers: what each would do, and words for those that the learner weighs or makes."""

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.explain.pruning import changes, effect_text
from core.explain.reading import outcome_text, score_name, score_text
from core.explain.rules import node_name
from core.notation import count, fixed, rounded, significant
from core.trees.pruning.cost_complexity import link_strengths
from core.trees.pruning.error_based import estimated_savings
from core.trees.pruning.reduced_error import savings_by_node
from core.trees.recipe import PRUNING_TITLES, Recipe
from core.trees.routing import score
from core.trees.tree import Tree


def node_badges(tree: Tree, recipe: Recipe, validation: Dataset) -> dict[int, tuple[str, int]]:
    """What the recipe's method goes by at each split, and whether it speaks for a cut (1) or against (−1)."""
    nodes = tree.internal
    if recipe.pruning == "cost-complexity":
        strengths = link_strengths(tree)[nodes]
        is_weakest = np.isclose(strengths, strengths.min(initial=np.inf), rtol=1e-9, atol=0)
        texts = list(map(_brief, strengths.tolist()))
        return dict(zip(nodes.tolist(), zip(texts, map(int, is_weakest), strict=True), strict=True))
    if recipe.pruning == "error-based":
        saved = np.array([rounded(each, 2) for each in estimated_savings(tree, recipe.confidence)[nodes]])
    else:
        saved = savings_by_node(tree, validation)[nodes]
    texts = _signed(-saved / len(validation) if tree.is_regression else saved)
    return dict(zip(nodes.tolist(), zip(texts, map(int, np.sign(saved)), strict=True), strict=True))


def _brief(value: float) -> str:
    return fixed(value, 0) if 10 <= abs(value) < 1e6 else significant(value, 2)


def _signed(changes: Floats) -> list[str]:
    return [f"+{_brief(change)}" if change > 0 else _brief(change + 0.0) for change in changes.tolist()]


def badge_legend(recipe: Recipe, is_regression: bool) -> str:
    by_validation = "the change in validation error" if is_regression else "validation rows gained"
    meaning = {
        "cost-complexity": "each link's α; the least goes next",
        "error-based": "expected errors saved if cut",
    }.get(recipe.pruning, f"{by_validation} if cut")
    return f"Badges: {meaning}."


def restoring_sentence(before: Tree, after: Tree, node: int, validation: Dataset) -> str:
    """Of a cut that is taken back. `after` has the node's subtree again."""
    old, new = score(before, validation), score(after, validation)
    outcome = effect_text(changes(before, after, validation), old, new, validation, is_done=True)
    return (
        f"Restoring {node_name(after, node)} brings back {count(after.size[node] - 1, 'node')}. It {outcome}."
    )


def starting_sentence(full: Tree, tree: Tree, method: str, validation: Dataset) -> str:
    """Of a tree that a method has pruned, for the learner to go on from."""
    shown = score_text(score(tree, validation), tree.is_regression)
    return (
        f"“{PRUNING_TITLES[method]}” has left {tree.nodes} of {count(full.nodes, 'node')}, "
        f"and the {score_name(tree.is_regression)} on validation rows is {shown}."
    )


def question_text(tree: Tree, node: int, recipe: Recipe) -> str:
    """Asks what the recipe's method does with a node."""
    judge = {
        "error-based": "C4.5 judges by a pessimistic estimate from the training rows.",
    }.get(recipe.pruning, f"The validation rows judge, and a tie means {'keep' if recipe.strict else 'cut'}.")
    answer = outcome_text(tree, tree.output[node])
    return f"Cut or keep {node_name(tree, node)}? As a leaf it would answer {answer}. {judge}"
