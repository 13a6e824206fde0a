"""What costs do to a node's answer, to a tree's mistakes and to a cut."""

from core.data.dataset import Dataset
from core.explain.growth import Explanation
from core.explain.rules import node_name
from core.notation import count, decimal, formula, traced, worked
from core.trees.pruning.record import Step, ValidationLosses
from core.trees.routing import row_losses
from core.trees.tree import Tree


def cost_sentence(tree: Tree, rows: Dataset, kind: str) -> str:
    total = float(row_losses(tree, rows).sum())
    return (
        f"Its answers on {count(len(rows), kind + ' row')} cost {decimal(total)} in all, "
        f"or {decimal(total / len(rows))} a row."
    )


def explain_priced_cut(step: Step, losses: ValidationLosses, tree: Tree) -> Explanation:
    """A step of reduced-error pruning that counts cost in place of errors."""
    node, before, after = step.nodes[0], decimal(losses.subtree), decimal(losses.leaf)
    if step.action == "cut":
        moves = f"stays at {before}" if before == after else f"goes from {before} to {after}"
        sentence = (
            f"Cutting {node_name(tree, node)} removes {count(tree.size[node] - 1, 'node')}. "
            f"The validation rows' cost {moves}."
        )
    else:
        moves = f"stay at {before}" if before == after else f"go from {before} to {after}"
        sentence = f"Keep {node_name(tree, node)}: with a leaf there the validation rows' cost would {moves}."
    working = (
        worked("With the subtree", traced(formula("Σ cost"), f"n{node}"), value=losses.subtree),
        worked("With one leaf", "Σ cost", value=losses.leaf),
    )
    return Explanation(sentence, working)
