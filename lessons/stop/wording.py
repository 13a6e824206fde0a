"""What a stopping rule does to a tree, in words."""

from core.explain.pruning import told_apart
from core.explain.reading import score_text
from core.notation import count, significant
from core.trees.best_first import BestFirst
from core.trees.comparison import FULL, Outcome, errors, leaders
from core.trees.stopping import chi_square_at
from core.trees.tree import Tree


def limit_sentence(growth: BestFirst, limits: str) -> str:
    """Why growth has ended. `limits` are what holds it back besides."""
    leaves, most = len(growth.tree.leaves), len(growth.full.leaves)
    size = count(leaves, "leaf", "leaves")
    ends = f"ends at {size} with {limits}" if limits else f"ends by itself with {size}"
    if growth.max_leaves is None:
        return f"With no limit on leaves, growth {ends}."
    if leaves == most:
        return f"Growth {ends}, so the limit of {growth.max_leaves} changes nothing."
    cause = "the limit is reached" if leaves == growth.max_leaves else "no split that is left fits the limit"
    return f"Growth stops at {size}: {cause}. Without it the tree would have {most:,}."


def p_badge(tree: Tree, node: int, significance: float) -> tuple[str, int]:
    """A node's p in brief, and whether its split stands (1) or falls (−1)."""
    p = chi_square_at(tree, node).p
    return "p < 0.001" if p < 0.001 else f"p = {significant(p, 2)}", 1 if p <= significance else -1


def overfitting_sentence(outcomes: list[Outcome], index: int, validation_rows: int) -> str:
    """`outcomes` run from the smallest tree to the largest."""
    outcome, tied = outcomes[index], leaders(outcomes)
    training, validation = errors(outcomes, "training"), errors(outcomes, "validation")
    is_regression = outcome.tree.is_regression
    figures = (
        f"With {outcome.title}, the tree has {count(len(outcome.tree.leaves), 'leaf', 'leaves')}. "
        "Its error is "
        f"{score_text(training[index], is_regression)} on training rows and "
        f"{score_text(validation[index], is_regression)} on validation rows"
    )
    best, leaves = tied[0], [len(each.tree.leaves) for each in outcomes]
    if len(tied) == len(outcomes) > 1:
        return f"{figures}, as it is at every step."
    if index in tied:
        is_smallest = leaves[index] == min(leaves[other] for other in tied)
        return f"{figures}, " + (
            "the lowest that it gets." if is_smallest else "no better than a smaller tree's."
        )
    if leaves[best] > leaves[index]:
        return f"{figures}, and a larger tree does better."
    lowest = told_apart(validation[best], validation[index], is_regression)[0]
    if leaves[best] == leaves[index] or training[index] >= training[best]:
        return f"{figures}, against {lowest} with {outcomes[best].title}."
    if not is_regression and round((validation[index] - validation[best]) * validation_rows) <= 1:
        return f"{figures}, up from {lowest}, but one row is too little to call that overfitting."
    return f"{figures}, up from {lowest}: it overfits."


def cost_sentence(outcomes: list[Outcome], index: int, limits: str) -> str:
    """One way of stopping against the last outcome, which is the pruned tree. All are within the `limits`."""
    outcome, pruned = outcomes[index], outcomes[-1]
    tree = outcome.tree
    shown = [score_text(each.scores["validation"], tree.is_regression) for each in (outcome, pruned)]
    size = count(len(tree.leaves), "leaf", "leaves")
    if outcome is pruned:
        how = f"with {limits}," if limits else "in full"
        return (
            f"Growing {how} and then pruning judges each split by all that follows it: {size}, "
            f"scoring {shown[0]} on validation rows."
        )
    if outcome.title == FULL:
        rule = f"no rule but {limits}," if limits else "no rule at all"
        return (
            f"With {rule} the tree takes {size}, and scores {shown[0]} on validation rows; pruned, "
            f"it scores {shown[1]}."
        )
    stops_at_once = tree.nodes == 1 < max(each.tree.nodes for each in outcomes)
    where = "stops at the root, seeing only one split ahead," if stops_at_once else f"leaves {size}"
    return (
        f"{outcome.title} {where} and scores {shown[0]} on validation rows, "
        f"against {shown[1]} for growing and then pruning."
    )
