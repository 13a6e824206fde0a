"""One of scikit-learn's trees in the engine's arrays."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.class_weight import compute_sample_weight

from core.arrays import Floats, Ints, starts_of
from core.data.dataset import Dataset
from core.trees.fitted import FittedTree
from core.trees.settings import TreeSettings
from core.trees.tree import LEAF, Stop, Tree
from splitwood._scikit_limits import Limits

TREES = (DecisionTreeClassifier, DecisionTreeRegressor)
# Their criterion: ours, if our search has it, and what its impurity is called.
_CRITERIA = {
    "gini": ("gini", "Gini impurity"),
    "entropy": ("entropy", "entropy"),
    "log_loss": ("entropy", "entropy"),
    "squared_error": ("variance", "variance"),
    "friedman_mse": ("variance", "variance"),
    "absolute_error": (None, "mean absolute error"),
    "poisson": (None, "half Poisson deviance"),
}


def read_tree(
    model: Any,
    data: Dataset,
    weightings: Sequence[Floats],
    features: Ints | None = None,
    classes: Ints | None = None,
    is_boosted: bool = False,
) -> FittedTree:
    """`weightings` has what the rows' weights may have been. If it `is_boosted`, its own add up to 1.

    `features` and `classes` say which of the table's it knows, if it is a member that may not know all.
    """
    theirs, order = model.tree_, _breadth_first(model.tree_)
    is_leaf, weight = theirs.children_left[order] < 0, theirs.weighted_n_node_samples[order]
    output = np.zeros((len(order), len(data.classes) or 1))
    output[:, slice(None) if classes is None else classes] = theirs.value[order, 0]
    seen = np.arange(len(data.features)) if features is None else features
    branches = np.where(is_leaf, 0, 2)
    tree = Tree(
        feature=np.where(is_leaf, LEAF, seen[np.maximum(theirs.feature[order], 0)]),
        threshold=np.where(is_leaf, np.nan, theirs.threshold[order]),
        route_start=np.zeros_like(branches),
        routes=np.zeros(0, dtype=np.intp),
        first_child=1 + starts_of(branches),
        branches=branches,
        weight=weight * (len(data) if is_boosted else 1),
        output=output,
        impurity=theirs.impurity[order],
        gain=np.full(len(order), np.nan),
        stop=np.where(is_leaf, Stop.NO_SPLIT, Stop.NOT_A_LEAF),
        features=data.features,
        target=data.target,
        rows=theirs.n_node_samples[order],
        average="median" if model.criterion == "absolute_error" else "mean",
    )
    limits = Limits(model, tree, seen)
    criterion, measure = _CRITERIA.get(model.criterion, (None, "impurity"))
    gaps_left = theirs.missing_go_to_left[order].astype(bool)
    fitted = FittedTree(tree, data, weightings[0], None, gaps_left, limits=limits, measure=measure)
    by_class = class_weights(model, data)
    tried = (replace(fitted, weights=each * by_class) for each in weightings)
    fitted = max(tried, key=lambda each: each.is_as_trained.sum())
    # Their least leaf counts rows and ours adds up weights, which is the same only for weights of 1.
    least = max(
        limits.least_weight, limits.rows("min_samples_leaf") if np.isin(fitted.weights, (0, 1)).all() else 0
    )
    return replace(fitted, settings=TreeSettings(criterion, min_leaf=least) if criterion else None)


def _breadth_first(theirs: Any) -> Ints:
    """Their nodes in the engine's order, where siblings are neighbours."""
    children = np.column_stack([theirs.children_left, theirs.children_right])
    levels = [np.zeros(1, dtype=np.intp)]
    while len(levels[-1]):
        below = children[levels[-1]].ravel()
        levels.append(below[below >= 0])
    return np.concatenate(levels)


def class_weights(model: Any, data: Dataset, draws: Floats | None = None) -> Floats:
    """Each row's, by the model's `class_weight`: (rows,)."""
    asked = getattr(model, "class_weight", None)
    if asked is None or len(np.unique(data.y)) != len(model.classes_):
        return np.ones(len(data))
    drawn = None
    if asked == "balanced_subsample":
        asked = "balanced"
        drawn = None if draws is None else np.repeat(np.arange(len(data)), draws.astype(np.intp))
    return np.asarray(compute_sample_weight(asked, model.classes_[data.labels], indices=drawn))
