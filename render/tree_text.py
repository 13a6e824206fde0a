"""A tree as indented text, and as the command's JSON. Neither recurses, so any depth prints."""

import json
import math
from collections.abc import Callable
from typing import Any

from core.explain.rules import branch_condition, branch_texts, contents_text, prediction_text
from core.trees.tree import Stop, Tree

_DEEPEST_INDENT = 40


def outline(tree: Tree, with_contents: bool = True) -> list[str]:
    lines, stack = [], [(0, 0, "root")]
    while stack:
        node, depth, branch = stack.pop()
        split = tree.split(node)
        indent = "|  " * min(depth, _DEEPEST_INDENT) + (f"[{depth}] " if depth > _DEEPEST_INDENT else "")
        verdict = "" if split else f" -> {prediction_text(tree, node)}"
        lines.append(f"{indent}{branch}{verdict}" + f"  ({contents_text(tree, node)})" * with_contents)
        if split:
            column = tree.features[split.feature]
            tests = [branch_condition(column, text) for text in branch_texts(split, column, exact=True)]
            stack += reversed(
                [(child, depth + 1, test) for child, test in zip(tree.children(node), tests, strict=True)]
            )
    return lines


def root_json(tree: Tree, scores: Callable[[int], list[float]]) -> str:
    """`scores` gives each feature's best score at a node, NaN where it has no split."""
    parts: list[str] = []
    stack: list[str | tuple[int, dict[str, Any]]] = [(0, {})]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            parts.append(item)
            continue
        node, branch = item
        own = json.dumps(branch | _fields(tree, node, scores(node)), ensure_ascii=False)
        parts.append(own.removesuffix("}") + ', "children": [')
        stack.append("]}")
        for index, child in reversed(list(enumerate(_branches(tree, node)))):
            stack += [child, ",\n" if index else "\n"]
    return "".join(parts)


def _branches(tree: Tree, node: int) -> list[tuple[int, dict[str, Any]]]:
    split = tree.split(node)
    if split is None:
        return []
    column = tree.features[split.feature]
    branches: list[dict[str, Any]] = [{"branch": text} for text in branch_texts(split, column, exact=True)]
    for branch, group in zip(branches, split.groups, strict=False):
        branch["categories"] = [column.text(category) for category in group]
    return list(zip(tree.children(node), branches, strict=True))


def _fields(tree: Tree, node: int, scores: list[float]) -> dict[str, Any]:
    is_leaf, threshold = bool(tree.is_leaf[node]), float(tree.threshold[node])
    return {
        "weight": float(tree.weight[node]),
        "impurity": float(tree.impurity[node]),
        "prediction": float(tree.output[node, 0]) if tree.is_regression else prediction_text(tree, node),
        "probabilities": dict(zip(tree.target.categories or (), tree.output[node].tolist(), strict=False)),
        "candidates": {
            column.name: score
            for column, score in zip(tree.features, scores, strict=True)
            if not math.isnan(score)
        },
        "feature": None if is_leaf else tree.features[tree.feature[node]].name,
        "threshold": None if is_leaf or math.isnan(threshold) else threshold,
        "reason": Stop(tree.stop[node]).name.lower().replace("_", "-") if is_leaf else None,
    }
