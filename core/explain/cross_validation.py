"""Cross-validation in words and figures. `titles` name the candidates, and `tree` is any one of them."""

from core.notation import (
    decimal,
    percent,
)
from core.trees.cross_validation import CrossValidation
from core.trees.tree import Tree


def loss_name(tree: Tree) -> str:
    return "mean squared error" if tree.is_regression else "mean cost" if tree.costs else "error"


def loss_text(value: float, tree: Tree) -> str:
    return decimal(value) if tree.is_regression or tree.costs else percent(value)


def choice_sentence(judged: CrossValidation, one_se: bool, tree: Tree) -> str:
    least = loss_text(judged.error[judged.least], tree)
    found = f"Over {judged.folds:,} folds the least {loss_name(tree)} is {least}"
    if not one_se:
        return f"{found}, and the smallest subtree that has it is kept."
    bar = loss_text(judged.bar, tree)
    return f"{found}. The smallest subtree within one standard error, up to {bar}, is kept."
