"""What `splitwood tree` prints as text: the working, and then the result."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from core.data.dataset import Dataset
from core.explain.best_first import explain_turn
from core.explain.growth import Explanation, explain_node
from core.explain.pruning import closing_sentence, explain_step
from core.explain.reading import cost_sentence, outcome_text, performance, summary
from core.explain.rule_sets import (
    default_sentence,
    explain_decision,
    opening_sentence,
    rule_text,
    rules_summary,
)
from core.explain.rules import conditions, rule, split_text
from core.explain.stopping import explain_test
from core.explain.winnowing import explain_winnowing, winnowed_sentence
from core.notation import count, decimal, percent
from core.trees.best_first import best_first
from core.trees.pruning.cost_complexity import alphas
from core.trees.pruning.scoreboard import history
from core.trees.reading import confusion, importance
from core.trees.recipe import stopped
from core.trees.rules.induction import Decision, Induction
from core.trees.training import TrainedTree
from core.trees.tree import Stop
from render.tree_text import outline
from splitwood.commands.testing import Tested

_MOST_CANDIDATES = 12


def as_text(
    trained: TrainedTree, queries: Dataset | None, tested: Tested | None, most_steps: int, with_rules: bool
) -> str:
    data, tree = trained.data, trained.tree
    criterion = trained.recipe.settings.scoring.score_name
    lines = [f"{data.name}: {count(len(data), 'row')}, predicting {data.target.name}, split by {criterion}."]
    lines += [f"Note: {notice}" for notice in trained.notices]
    if trained.winnowing:
        explanations = explain_winnowing(trained.winnowing)
        lines += _steps("Winnowing", explanations, most_steps, len(explanations))
        lines += ["", winnowed_sentence(trained.winnowing)]
    if trained.recipe.stopping.max_leaves:
        lines += _best_first_lines(trained, trained.recipe.stopping.max_leaves, most_steps)
    lines += _growth_lines(trained, most_steps)
    if trained.recipe.pruning != "none":
        lines += _pruning_lines(trained, most_steps)
    lines += ["", *outline(tree), "", summary(tree, trained.train)]
    if trained.validation is not None:
        lines.append(f"It {performance(tree, trained.validation, 'validation')}.")
    if tree.costs:
        lines.append(cost_sentence(tree, *_judging_rows(trained)))
    if with_rules:
        lines += _reading_lines(trained)
    if trained.induction:
        lines += _rule_set_lines(trained.induction, trained, most_steps)
    if tested:
        lines += tested.as_text()
    if queries is not None:
        lines += ["", "Predictions"]
        for row, output in enumerate(trained.outputs(queries.X), 1):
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


def _steps(title: str, explanations: Iterable[Explanation], most: int, steps: int) -> Iterator[str]:
    """The first of so many `steps`, worked out."""
    for step, explanation in enumerate(islice(explanations, most), 1):
        yield from ["", f"{title} step {step}", *_indented(explanation)]
    yield from _more(steps, most)


def _judging_rows(trained: TrainedTree) -> tuple[Dataset, str]:
    return (trained.train, "training") if trained.validation is None else (trained.validation, "validation")


def _best_first_lines(trained: TrainedTree, max_leaves: int, most: int) -> Iterator[str]:
    unlimited = replace(trained.recipe, stopping=replace(trained.recipe.stopping, max_leaves=None))
    growth = best_first(stopped(trained.grown, unlimited, trained.validation), max_leaves)
    turns = len(growth.turns)
    return _steps("Best-first", (explain_turn(growth, turn) for turn in range(turns)), most, turns)


def _growth_lines(trained: TrainedTree, most: int) -> Iterator[str]:
    tree, significance = trained.pruning.full, trained.recipe.stopping.significance
    for step, node in enumerate(tree.preorder[:most].tolist(), 1):
        inspection = trained.inspect(tree, node)
        yield from ["", f"Step {step}: {' and '.join(conditions(tree, node, exact=True)) or 'the root'}"]
        for candidate in inspection.candidates[:_MOST_CANDIDATES]:
            test = split_text(candidate.split, tree.features)
            mark = "*" if candidate.is_best and not tree.is_leaf[node] else " "
            yield f"  {mark} {decimal(candidate.score):>8}  {test}"
        yield from _indented(explain_node(tree, node, inspection))
        if significance is not None and tree.stop[node] in (Stop.NOT_A_LEAF, Stop.NOT_SIGNIFICANT):
            yield from _indented(explain_test(trained.grown, node, significance))
    yield from _more(tree.nodes, most)


def _pruning_lines(trained: TrainedTree, most: int) -> Iterator[str]:
    pruning = trained.pruning
    explanations = (
        explain_step(step, pruning.tree_after(index), trained.recipe, trained.validation)
        for index, step in enumerate(pruning.steps)
    )
    yield from _steps("Pruning", explanations, most, len(pruning.steps))
    if judged := pruning.cross_validation:
        yield from [
            "",
            f"Cross-validated {judged.loss}",
            f"{'nodes':>7}{'α':>12}{'mean':>12}{'SE':>12}",
        ]
        columns = zip(
            history(pruning).nodes, alphas(pruning), judged.error, judged.standard_error, strict=True
        )
        for index, (nodes, *figures) in enumerate(columns):
            marks = "  least" * (index == judged.least) + "  one SE" * (index == judged.one_se)
            yield f"{nodes:>7}" + "".join(f"{decimal(figure, 4):>12}" for figure in figures) + marks
    yield from ["", closing_sentence(pruning, trained.recipe, trained.validation)]


def _rule_set_lines(induction: Induction, trained: TrainedTree, most: int) -> Iterator[str]:
    rule_set, numbers, decisions = induction.rule_set, induction.numbers, induction.decisions

    def explained(decision: Decision) -> Explanation:
        explanation = explain_decision(decision, induction)
        return replace(
            explanation, sentence=f"{rule_text(decision.rule, rule_set)}\n  {explanation.sentence}"
        )

    yield from ["", opening_sentence(induction)]
    yield from _steps("Rule", map(explained, decisions), most, len(decisions))
    yield from ["", "Rule set"]
    for each in rule_set.rules:
        yield f"  Rule {numbers[each.leaf]}: {rule_text(each, rule_set)}"
        yield (
            f"    covers {count(each.covered, 'row')}, {each.wrong:,} wrong; "
            f"confidence {decimal(each.confidence)}, lift {decimal(each.lift, 2)}"
        )
    yield from [f"  {default_sentence(rule_set)}", "", rules_summary(rule_set, *_judging_rows(trained))]


def _reading_lines(trained: TrainedTree) -> Iterator[str]:
    tree = trained.tree
    yield from ["", "Rules", *(f"  {rule(tree, leaf)}" for leaf in tree.leaves.tolist()), "", "Importance"]
    shares = importance(tree)
    for feature in np.argsort(-shares, kind="stable"):
        yield f"  {percent(shares[feature]):>6}  {tree.features[feature].name}"
    if not tree.is_regression:
        rows, kind = _judging_rows(trained)
        yield from [
            "",
            f"Confusion matrix on {kind} rows: a line for each true class, a column for each prediction",
        ]
        for name, counts in zip(rows.classes, confusion(tree, rows).tolist(), strict=True):
            yield "".join(f"{n:>7}" for n in counts) + f"  {name}"
