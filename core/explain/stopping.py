"""What stopping rules do, and what to conclude from comparing them with pruning."""

import numpy as np

from core.explain.growth import Explanation
from core.explain.impurity import chi_square_working
from core.explain.reading import score_text
from core.explain.rules import split_text
from core.explain.worked import count, decimal, formula, fraction, listing, worked
from core.trees.comparison import FULL, Outcome, Repeated, best_on_validation, errors
from core.trees.stopping import chi_square_at
from core.trees.tree import Tree

_SMALL_COUNT = 5


def explain_test(tree: Tree, node: int, significance: float) -> Explanation:
    """The chi-square test of the split that a node of the unstopped tree has."""
    test, split = chi_square_at(tree, node), tree.split(node)
    assert split is not None
    what, p = split_text(split, tree.features[split.feature]), decimal(test.p, 4)
    if test.p <= significance:
        sentence = (
            f"Chance would rarely sort the rows as well as {what} does: p = {p} is within {significance:g}, "
            "so the split stands."
        )
    else:
        sentence = (
            f"Chance could sort the rows as well as {what} does: p = {p} is over {significance:g}, "
            "so growth stops here."
        )
    branch, whole = test.observed[0].sum(), test.observed.sum()
    share = fraction(formula("{} × {}", branch, test.observed[:, 0].sum()), whole)
    first = worked(
        "First E",
        fraction(formula("branch total × class total"), formula("all rows")),
        share,
        value=test.expected[0, 0],
    )
    notes = ["This split was the best of many candidates, which makes p look smaller than it should."]
    if test.expected.min() < _SMALL_COUNT:
        notes.insert(0, f"Some expected counts are under {_SMALL_COUNT}, so p is only a rough guide.")
    return Explanation(sentence, (first, *chi_square_working(test)), tuple(notes))


def p_badge(tree: Tree, node: int, significance: float) -> tuple[str, int]:
    """A node's p in brief, and whether its split stands (1) or falls (−1)."""
    p = chi_square_at(tree, node).p
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}", 1 if p <= significance else -1


def overfitting_sentence(outcomes: list[Outcome], index: int) -> str:
    """`outcomes` run from the smallest tree to the largest."""
    outcome, best = outcomes[index], best_on_validation(outcomes)
    training, validation = errors(outcomes, "training"), errors(outcomes, "validation")
    is_regression = outcome.tree.is_regression
    figures = (
        f"With {outcome.title}, the tree has {count(len(outcome.tree.leaves), 'leaf', 'leaves')}. "
        "Its error is "
        f"{score_text(training[index], is_regression)} on training rows and "
        f"{score_text(validation[index], is_regression)} on validation rows"
    )
    if index == best:
        return f"{figures}, the lowest that it gets."
    if index < best:
        return f"{figures}, and a larger tree does better."
    if validation[index] <= validation[best]:
        return f"{figures}, no better than a smaller tree's."
    return f"{figures}, up from {score_text(validation[best], is_regression)}: it overfits."


def cost_sentence(outcomes: list[Outcome], index: int) -> str:
    """One way of stopping against the last outcome, which is the pruned tree."""
    outcome, pruned = outcomes[index], outcomes[-1]
    tree = outcome.tree
    shown = [score_text(each.validation, tree.is_regression) for each in (outcome, pruned)]
    size = count(len(tree.leaves), "leaf", "leaves")
    if outcome is pruned:
        return (
            f"Growing in full and then pruning judges each split by all that follows it: {size}, "
            f"scoring {shown[0]} on validation rows."
        )
    if outcome.title == FULL:
        return (
            f"With no rule at all the tree takes {size}, and scores {shown[0]} on validation rows; pruned, "
            f"it scores {shown[1]}."
        )
    where = "stops at the root, seeing only one split ahead," if tree.nodes == 1 else f"leaves {size}"
    return (
        f"{outcome.title} {where} and scores {shown[0]} on validation rows, "
        f"against {shown[1]} for growing and then pruning."
    )


def one_split_sentence(outcomes: list[Outcome]) -> str:
    best = outcomes[best_on_validation(outcomes)]
    sizes = [outcome.tree.nodes for outcome in outcomes]
    return (
        f"The methods leave {min(sizes)} to {count(max(sizes), 'node')}, "
        f"and “{best.title}” leads on validation rows. "
        "But this is one split, and some methods chose on those very rows."
    )


def repeated_sentence(repeated: Repeated) -> str:
    test = repeated.test
    lead = (
        f"Over {len(test.scores)} splits, “{repeated.titles[test.best]}” has the best mean test score, "
        f"{score_text(test.means[test.best], test.lower_is_better)}"
    )
    behind = [f"“{repeated.titles[rival]}”" for rival in np.flatnonzero(test.behind)]
    if not behind:
        return f"{lead}, but the differences are within noise. The sizes are what differ."
    named = listing(behind) if len(behind) <= 2 else count(len(behind), "method")
    return f"{lead}. Only {named} {'trails' if len(behind) == 1 else 'trail'} it by more than noise."
