"""What `splitwood tree` prints as JSON."""

import json
from typing import Any

import numpy as np

from core.data.dataset import Dataset
from core.explain.rules import condition_text
from core.trees.costs import answers
from core.trees.pruning.record import Link
from core.trees.pruning.scoreboard import history
from core.trees.rules.rule_set import RuleSet
from core.trees.training import TrainedTree
from render.tree_text import root_json
from splitwood.commands.testing import Tested


def as_json(trained: TrainedTree, queries: Dataset | None, tested: Tested | None) -> str:
    data, tree = trained.data, trained.tree

    def scores(node: int) -> list[float]:
        found: list[float] = trained.scores[node].tolist()
        if tree.weight[node] != trained.grown.weight[node] or (
            np.isnan(tree.gain[node]) and not tree.is_leaf[node]
        ):
            found = [np.nan] * len(found)  # subtree raising has brought other rows here
            for candidate in trained.inspect(tree, node).candidates:
                found[candidate.split.feature] = candidate.score
        return found

    fields = {
        "rows": len(data),
        "training_rows": len(trained.train),
        "target": data.target.name,
        "features": data.feature_names,
        "classes": data.classes,
        "notices": trained.notices,
        "nodes": tree.nodes,
        "leaves": len(tree.leaves),
        "depth": tree.depth,
        "importance": dict(zip(data.feature_names, trained.importances.tolist(), strict=True)),
        "pruning": _cuts(trained),
        "predictions": _predictions(trained, queries),
    }
    if tested:
        fields["test"] = tested.as_json()
    if trained.winnowing:
        fields["winnowed"] = trained.winnowing.dropped
    if trained.induction:
        fields["rule_set"] = _rule_set(trained.induction.rule_set)
    lines = [f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items()]
    return "{" + ",\n".join([*lines, f'"root": {root_json(tree, scores)}']) + "}\n"


def _cuts(trained: TrainedTree) -> list[dict[str, Any]]:
    pruning, validation = trained.pruning, trained.validation
    record = history(pruning, *([] if validation is None else [validation]))
    entries = []
    for index, step in enumerate([None, *pruning.steps[: pruning.chosen]]):
        if step is None or step.action != "keep":
            score = float(record.scores[0][index]) if record.scores else None
            entries.append({"nodes": int(record.nodes[index]), "validation_score": score})
            if trained.recipe.pruning == "cost-complexity":
                entries[-1]["alpha"] = step.figures.alpha if step and isinstance(step.figures, Link) else 0.0
            if judged := pruning.cross_validation:
                entries[-1]["cv_error"] = float(judged.error[index])
                entries[-1]["cv_standard_error"] = float(judged.standard_error[index])
    return entries


def _rule_set(rule_set: RuleSet) -> dict[str, Any]:
    rules = [
        {
            "conditions": [condition_text(each, rule_set.features, exact=True) for each in rule.conditions],
            "label": rule_set.target.text(rule.label),
            "covered": rule.covered,
            "wrong": rule.wrong,
            "confidence": rule.confidence,
            "lift": rule.lift,
        }
        for rule in rule_set.rules
    ]
    return {"default": rule_set.target.text(rule_set.default), "rules": rules}


def _predictions(trained: TrainedTree, queries: Dataset | None) -> list[dict[str, Any]]:
    if queries is None:
        return []
    tree, output, classes = trained.tree, trained.outputs(queries.X), trained.data.classes
    labels = (
        output[:, 0].tolist() if tree.is_regression else [classes[j] for j in answers(output, tree.costs)]
    )
    return [
        {"label": label, "probabilities": dict(zip(classes, row, strict=False))}
        for label, row in zip(labels, output.tolist(), strict=True)
    ]
