"""What `splitwood tree` prints, as text or as JSON."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, first_best
from core.data.dataset import Dataset
from core.explain.growth import Explanation, explain_node
from core.explain.pruning import closing_sentence, explain_step
from core.explain.reading import outcome_text, performance, summary, unseen_notices
from core.explain.rules import conditions, rule, split_text
from core.explain.stopping import explain_test
from core.explain.worked import count, decimal, percent
from core.trees.inspection import Inspection
from core.trees.pruning.record import Link, Pruning
from core.trees.pruning.scoreboard import history
from core.trees.reading import confusion, importance
from core.trees.recipe import Recipe
from core.trees.routing import predict, weights_at
from core.trees.tree import Stop, Tree
from render.tree_text import outline, root_json

_MOST_CANDIDATES = 12


@dataclass(frozen=True, eq=False)
class Report:
    """`grown` is the tree before stopping or pruning, and `scores` its candidates: (nodes, features)."""

    data: Dataset
    train: Dataset
    validation: Dataset | None
    queries: Dataset | None
    recipe: Recipe
    grown: Tree
    scores: Floats
    pruning: Pruning
    notices: tuple[str, ...]

    def inspect(self, tree: Tree, node: int) -> Inspection:
        return Inspection(self.train, self.recipe.settings, weights_at(tree, self.train.X, node))

    def all_notices(self, tree: Tree) -> list[str]:
        return [*self.notices, *(unseen_notices(tree, self.queries) if self.queries is not None else ())]


def as_json(report: Report) -> str:
    data, tree = report.data, report.pruning.tree

    def scores(node: int) -> list[float]:
        found: list[float] = report.scores[node].tolist()
        if tree.weight[node] != report.grown.weight[node] or (
            np.isnan(tree.gain[node]) and not tree.is_leaf[node]
        ):
            found = [np.nan] * len(found)  # subtree raising has brought other rows here
            for candidate in report.inspect(tree, node).candidates:
                found[candidate.split.feature] = candidate.score
        return found

    fields = {
        "rows": len(data),
        "training_rows": len(report.train),
        "target": data.target.name,
        "features": data.feature_names,
        "classes": data.classes,
        "notices": report.all_notices(tree),
        "nodes": tree.nodes,
        "leaves": len(tree.leaves),
        "depth": tree.depth,
        "importance": dict(zip(data.feature_names, importance(tree).tolist(), strict=True)),
        "pruning": _cuts(report),
        "predictions": _predictions(tree, report.queries),
    }
    lines = [f"{json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items()]
    return "{" + ",\n".join([*lines, f'"root": {root_json(tree, scores)}']) + "}\n"


def _cuts(report: Report) -> list[dict[str, Any]]:
    pruning, validation = report.pruning, report.validation
    record = history(pruning, *([] if validation is None else [validation]))
    entries = []
    for index, step in enumerate([None, *pruning.steps[: pruning.chosen]]):
        if step is None or step.action != "keep":
            score = float(record.scores[0][index]) if record.scores else None
            entries.append({"nodes": int(record.nodes[index]), "validation_score": score})
            if report.recipe.pruning == "cost-complexity":
                entries[-1]["alpha"] = step.figures.alpha if step and isinstance(step.figures, Link) else 0.0
    return entries


def _predictions(tree: Tree, queries: Dataset | None) -> list[dict[str, Any]]:
    if queries is None:
        return []
    output, classes = predict(tree, queries.X), tree.target.categories or ()
    labels = output[:, 0].tolist() if tree.is_regression else [classes[j] for j in first_best(output)]
    return [
        {"label": label, "probabilities": dict(zip(classes, row, strict=False))}
        for label, row in zip(labels, output.tolist(), strict=True)
    ]


def as_text(report: Report, most_steps: int, with_rules: bool) -> str:
    data, tree = report.data, report.pruning.tree
    criterion = report.recipe.settings.scoring.score_name
    lines = [f"{data.name}: {count(len(data), 'row')}, predicting {data.target.name}, split by {criterion}."]
    lines += [f"Note: {notice}" for notice in report.all_notices(tree)]
    lines += _growth_lines(report, most_steps)
    if report.recipe.pruning != "none":
        lines += _pruning_lines(report, most_steps)
    lines += ["", *outline(tree), "", summary(tree, report.train)]
    if report.validation is not None:
        lines.append(f"It {performance(tree, report.validation, 'validation')}.")
    if with_rules:
        lines += _reading_lines(tree, report)
    if report.queries is not None:
        lines += ["", "Predictions"]
        for row, output in enumerate(predict(tree, report.queries.X), 1):
            shares = ", ".join(f"{name} {decimal(p)}" for name, p in zip(data.classes, output, strict=False))
            lines.append(f"  row {row}: {outcome_text(tree, output)}" + (f"  ({shares})" if shares else ""))
    return "\n".join(lines) + "\n"


def _indented(explanation: Explanation) -> Iterator[str]:
    for line in (explanation.sentence, *(line.text for line in explanation.working), *explanation.notes):
        yield f"  {line}"


def _more(steps: int, shown: int) -> list[str]:
    return ["", f"{count(steps - shown, 'more step')} not worked out; --steps N shows more."] * (
        steps > shown
    )


def _growth_lines(report: Report, most: int) -> Iterator[str]:
    tree, significance = report.pruning.full, report.recipe.stopping.significance
    for step, node in enumerate(tree.preorder[:most].tolist(), 1):
        inspection = report.inspect(tree, node)
        yield from ["", f"Step {step}: {' and '.join(conditions(tree, node, exact=True)) or 'the root'}"]
        for candidate in inspection.candidates[:_MOST_CANDIDATES]:
            test = split_text(candidate.split, tree.features[candidate.split.feature])
            mark = "*" if candidate.is_best and not tree.is_leaf[node] else " "
            yield f"  {mark} {decimal(candidate.score):>8}  {test}"
        yield from _indented(explain_node(tree, node, inspection))
        if significance is not None and tree.stop[node] in (Stop.NOT_A_LEAF, Stop.NOT_SIGNIFICANT):
            yield from _indented(explain_test(report.grown, node, significance))
    yield from _more(tree.nodes, most)


def _pruning_lines(report: Report, most: int) -> Iterator[str]:
    pruning = report.pruning
    for index, step in enumerate(pruning.steps[:most]):
        yield from ["", f"Pruning step {index + 1}"]
        yield from _indented(explain_step(step, pruning.tree_after(index), report.recipe, report.validation))
    yield from [
        *_more(len(pruning.steps), most),
        "",
        closing_sentence(pruning, report.recipe, report.validation),
    ]


def _reading_lines(tree: Tree, report: Report) -> Iterator[str]:
    yield from ["", "Rules", *(f"  {rule(tree, leaf)}" for leaf in tree.leaves.tolist()), "", "Importance"]
    shares = importance(tree)
    for feature in np.argsort(-shares, kind="stable"):
        yield f"  {percent(shares[feature]):>6}  {tree.features[feature].name}"
    if not tree.is_regression:
        rows, kind = (
            (report.train, "training") if report.validation is None else (report.validation, "validation")
        )
        yield from [
            "",
            f"Confusion matrix on {kind} rows: a line for each true class, a column for each prediction",
        ]
        for name, counts in zip(rows.classes, confusion(tree, rows).tolist(), strict=True):
            yield "".join(f"{n:>7}" for n in counts) + f"  {name}"
