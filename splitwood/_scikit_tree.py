"""One of scikit-learn's trees in the engine's arrays."""

import math
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.class_weight import compute_sample_weight

from core.arrays import Floats, Ints, starts_of
from core.data.dataset import Dataset
from core.fitted.trees import FittedTree
from core.trees.settings import TreeSettings
from core.trees.tree import LEAF, Stop, Tree

TREES = (DecisionTreeClassifier, DecisionTreeRegressor)
_CRITERIA = {
    "gini": "gini",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "variance",
    "friedman_mse": "variance",
}


def read_tree(
    model: Any,
    data: Dataset,
    weights: Floats | None = None,
    features: Ints | None = None,
    classes: Ints | None = None,
) -> FittedTree:
    """`features` and `classes` say which of the table's it knows, if it is a member that may not know all."""
    theirs, order = model.tree_, _breadth_first(model.tree_)
    weights = _row_weights(model, data, weights)
    is_leaf, weight = theirs.children_left[order] < 0, theirs.weighted_n_node_samples[order]
    if is_rescaled := math.isclose(weight[0], 1) and theirs.n_node_samples[0] > 1:
        weight = weight * weights.sum()
    output = np.zeros((len(order), len(data.classes) or 1))
    output[:, slice(None) if classes is None else classes] = theirs.value[order, 0]
    seen = np.arange(len(data.features)) if features is None else features
    branches, unknown = np.where(is_leaf, 0, 2), np.full(len(order), np.nan)
    tree = Tree(
        feature=np.where(is_leaf, LEAF, seen[np.maximum(theirs.feature[order], 0)]),
        threshold=np.where(is_leaf, np.nan, theirs.threshold[order]),
        route_start=np.zeros_like(branches),
        routes=np.zeros(0, dtype=np.intp),
        first_child=1 + starts_of(branches),
        branches=branches,
        weight=weight,
        output=output,
        impurity=theirs.impurity[order] if model.criterion in _CRITERIA else unknown,
        gain=unknown,
        stop=np.where(is_leaf, _why_leaves(model, order), Stop.NOT_A_LEAF),
        features=data.features,
        target=data.target,
    )
    is_weighted = is_rescaled or not np.allclose(weight, weight.round())
    notes = ("Rows count by their weights.",) * bool(is_weighted)
    gaps_left = theirs.missing_go_to_left[order].astype(bool)
    return FittedTree(
        tree, data, weights, _settings(model, weights), gaps_left, _handicap(model, data, seen), notes
    )


def _breadth_first(theirs: Any) -> Ints:
    """Their nodes in the engine's order, where siblings are neighbours."""
    children = np.column_stack([theirs.children_left, theirs.children_right])
    levels = [np.zeros(1, dtype=np.intp)]
    while len(levels[-1]):
        below = children[levels[-1]].ravel()
        levels.append(below[below >= 0])
    return np.concatenate(levels)


def _row_weights(model: Any, data: Dataset, weights: Floats | None) -> Floats:
    weights = np.ones(len(data)) if weights is None else weights
    class_weight = getattr(model, "class_weight", None)
    if class_weight is None or len(np.unique(data.y)) != len(model.classes_):
        return weights
    return np.asarray(weights * compute_sample_weight(class_weight, model.classes_[data.labels]))


def _why_leaves(model: Any, order: Ints) -> Ints:
    """They keep no reason, so only these two are certain."""
    depth = model.tree_.compute_node_depths()[order] - 1
    is_pure = model.tree_.impurity[order] <= np.finfo(np.float64).eps
    return np.where(is_pure, Stop.PURE, np.where(depth == model.max_depth, Stop.DEPTH, Stop.NO_SPLIT))


def _settings(model: Any, weights: Floats) -> TreeSettings:
    """Their least leaf counts rows and ours adds up weights, which is the same only for weights of 1."""
    least = model.min_samples_leaf
    least = math.ceil(least * len(weights)) if isinstance(least, float) else least
    return TreeSettings(_CRITERIA.get(model.criterion, "variance"), min_leaf=least * (weights == 1).all())


def _handicap(model: Any, data: Dataset, seen: Ints) -> str:
    features = len(data.features)
    reasons = {
        f"your tree splits by {model.criterion}, not variance": model.criterion not in _CRITERIA,
        "your tree draws its thresholds at random": model.splitter == "random",
        f"your tree draws {model.max_features_} of the {features} features at each node": model.max_features_
        < len(seen),
        f"your tree sees only {len(set(seen))} of the {features} features": len(set(seen)) < features,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")
