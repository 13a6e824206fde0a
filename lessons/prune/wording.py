"""The cuts that a tree offers: what each would do, and words for those that the learner weighs or makes."""

import numpy as np

from core.arrays import TIE, Floats
from core.data.dataset import Dataset
from core.explain.pruning import changes, effect_text
from core.explain.reading import outcome_text, score_name, score_text
from core.explain.rules import node_name
from core.notation import count, fixed, listing, rounded, significant
from core.trees.comparison import Outcome, Repeated, leaders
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
    by_validation = "weighted errors saved" if recipe.settings.class_weight else by_validation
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
    judge = f"The validation rows judge, and a tie means {'keep' if recipe.strict else 'cut'}."
    if recipe.pruning == "error-based":
        judge = "C4.5 judges by a pessimistic estimate from the training rows."
    answer = outcome_text(tree, tree.output[node])
    return f"Cut or keep {node_name(tree, node)}? As a leaf it would answer {answer}. {judge}"


def opening_sentence(tree: Tree, train: Dataset, validation: Dataset) -> str:
    trained, judged = (score(tree, rows) for rows in (train, validation))
    if tree.is_regression:
        is_worse = judged > trained * (1 + TIE)
    else:
        is_worse = (trained - judged) * len(validation) > 1 + TIE  # one row is too little to go on
    # Doing worse on new rows is not yet overfitting: a smaller tree must do better on them.
    overfits = is_worse and bool((savings_by_node(tree, validation) > 0).any())
    shown = [score_text(value, tree.is_regression) for value in (trained, judged)]
    return (
        f"The full tree has {count(tree.nodes, 'node')}. "
        f"Its {score_name(tree.is_regression)} is {shown[0]} on training rows "
        f"{'but' if overfits else 'and'} {shown[1]} on validation rows"
        f"{': it overfits' * overfits}."
    )


def one_split_sentence(outcomes: list[Outcome]) -> str:
    tied = [outcomes[index].title for index in leaders(outcomes)]
    least, most = (pick(outcome.tree.nodes for outcome in outcomes) for pick in (min, max))
    sizes = f"{'all leave' if least == most else f'leave {least} to'} {count(most, 'node')}"
    verdict = "leads" if len(tied) == 1 else "tie" if len(tied) == len(outcomes) else "tie for the lead"
    return (
        f"The methods {sizes}, and {_named(tied, len(outcomes))} {verdict} on validation rows. "
        "But this is one split, and some methods chose on those very rows."
    )


def repeated_sentence(repeated: Repeated) -> str:
    test, titles = repeated.test, repeated.titles
    tied = [titles[rival] for rival in test.leaders]
    has = {len(titles): "have the same", 1: "has the best"}.get(len(tied), "share the best")
    lead = (
        f"Over {len(test.scores)} splits, {_named(tied, len(titles))} {has} mean test score, "
        f"{score_text(test.means[test.best], test.lower_is_better)}"
    )
    behind = [titles[rival] for rival in np.flatnonzero(test.behind)]
    if behind:
        trail = f"{'trails' if len(behind) == 1 else 'trail'} {'it' if len(tied) == 1 else 'them'}"
        return f"{lead}. {_named(behind, len(titles))} {trail} by more than noise."
    if test.undecided.any():
        return f"{lead}, but these splits are too few to tell the differences from noise."
    noise = ", but the differences are within noise" * (len(tied) < len(titles))
    return f"{lead}{noise}.{' The sizes are what differ.' * bool(repeated.nodes.behind.any())}"


def _named(titles: list[str], methods: int) -> str:
    """One or two of so many methods by name, and more by their number."""
    if len(titles) <= 2:
        return listing(f"“{title}”" for title in titles)
    return f"{'all ' * (len(titles) == methods)}{len(titles)} methods"
