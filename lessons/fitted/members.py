"""A fitted ensemble, a member at a time: one row's way through it, and the answer so far."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.ensembles.combiners import RULES, Outputs, combine
from core.ensembles.profiles import Profile
from core.ensembles.training import TrainedBoosting, TrainedPool
from core.explain.combining import score_working
from core.explain.gradient import sum_working
from core.notation import Worked, added, decimal, formula, fraction, join, name, worked
from core.trees.fitted import FittedTree
from lessons.common.tree_view import FOLD, nodes_field, tree_view
from lessons.fitted.model import FittedEnsemble
from lessons.fitted.splits import split_panel
from lessons.fitted.study import study_node
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.fields import Role, Whole
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Tabs, Working, column, line, row
from render.markup import bar, fine_print, heading, legend, paragraph, swatch
from render.svg import Scene
from render.tables import Table, table

ROW = Whole("row", "Row to follow", 1, Role.VIEW, low=1, high=1, style="box")
NODE = nodes_field("node", Role.POSITION)

_MOST_MEMBERS, _MOST_COLUMNS, _MOST_LEAVES = 6, 4, 7  # on screen at once


def steps(model: FittedEnsemble) -> int:
    return len(model.trained.model)


@remembered
def _followed(model: FittedEnsemble, at: int) -> tuple[Floats, list[float]]:
    """What the members say of one row, and its answer after each."""
    return model.said(at), [float(each[0]) for each in model.trained.staged(model.X[[at]])]


@remembered
def _tree(model: FittedEnsemble, index: int, score: int) -> FittedTree | None:
    return model.tree(index, score)


def frame(model: FittedEnsemble, step: int, screen: Screen) -> Frame:
    followed = replace(ROW, default=model.telling_row + 1, high=len(model.y))
    at, trained, score = screen[followed] - 1, model.trained, 0
    every, answers = _followed(model, at)
    said, columns = every[: step + 1], (model.target.categories or (model.target.name,))[-every.shape[1] :]
    if isinstance(trained, TrainedBoosting):
        title, how, weights = f"{step + 1}. Tree", "Sum", None
        if len(columns) > 1:
            score = int(model.y[at])
            title += f" for {columns[score]}, one of {len(columns)} in this round"
        lines = _sums(trained, said, columns)
    else:
        title, (how, lines) = trained.model.names[step], _scores(trained, said, columns, answers[step])
        weights = None if (trained.weights == 1).all() else trained.weights
    leading = sorted(sorted(range(len(lines)), key=lambda j: -lines[j].value)[:_MOST_COLUMNS])
    notes = [f"The {_MOST_COLUMNS} leading classes of {len(lines)}."] if len(leading) < len(lines) else []
    if len(columns) == 1 and not model.target.is_numeric:
        notes.append(f"An F above 0 means {columns[0]}.")
    ledger = _ledger(said[:, leading], weights, [columns[j] for j in leading], at)
    working = Working([lines[j] for j in leading])
    combining = column(line(control(screen, followed)), ledger, working, fine_print(notes))
    if fitted := _tree(model, step, score):
        picture, split = _picture(screen, fitted, model.cells[at], at, step)
    else:
        picture, split = _outputs(model, said[-1]), column(paragraph("This member has no tree."))
    beside = Tabs({how: combining, "The split in view": split}, share=4)
    stage = row(column(heading(title), picture, share=5), beside)
    return Frame(_sentence(model, step + 1, answers[step], at), stage)


def _answer(model: FittedEnsemble, value: float) -> str:
    return decimal(value) if model.target.is_numeric else model.target.text(value)


def _sentence(model: FittedEnsemble, members: int, value: float, at: int) -> str:
    answer = _answer(model, value)
    of_row = f"row {at + 1} ({_answer(model, model.y[at])} in truth)"
    if members == steps(model):
        return f"With every member, the answer for {of_row} is {answer}. {model.closing_sentence()}"
    rows, staged = model.sample
    performance = model.performance(staged[members - 1], rows)
    who = "the first member" if members == 1 else f"the first {members} members"
    return f"With {who}, the answer for {of_row} is {answer}. So far the model gets {performance}."


def _picture(screen: Screen, fitted: FittedTree, x: Floats, at: int, step: int) -> tuple[Panel, Panel]:
    """The tree with the row's way through it, and the split that is picked, at first the root's."""
    tree, picked = fitted.tree, nodes_field(NODE.name, NODE.role, fitted.tree)
    node, trail = (*screen[picked], 0)[0], fitted.trail(x)
    scene = Scene(focus=node, trail=trail, most_leaves=_MOST_LEAVES, member=step)
    drawn = tree_view(screen, tree, scene, on_pick=lambda other: screen.__setitem__(picked, (other,)))
    tested = dict.fromkeys(int(tree.feature[each]) for each in trail if not tree.is_leaf[each])
    values = ", ".join(
        f"{tree.features[f].name} = {tree.features[f].text(float(f'{x[f]:.7g}'))}" for f in tested
    )
    key = legend(tree.target.categories or (), f"Row {at + 1} takes the marked way: {values}." * bool(tested))
    return column(drawn, key), column(
        paragraph(study_node(fitted, node).explanation.sentence), split_panel(fitted, node, 0)
    )


def _outputs(model: FittedEnsemble, said: Floats) -> Panel:
    """What a member with no tree says of the row."""
    if model.target.is_numeric:
        return column(paragraph(f"It says {decimal(said[0])}."))
    cells = [
        [swatch(j, name), decimal(said[j]), bar(said[j], palette.colour(j))]
        for j, name in enumerate(model.target.categories or ())
    ]
    return column(table(["Class", "It gives", ""], cells, "lrb", label="What this member says", kind="roomy"))


def _sums(trained: TrainedBoosting, said: Floats, columns: Sequence[str]) -> list[Worked]:
    boosted = trained.model
    totals = np.cumsum([boosted.start, *(boosted.settings.rate * said)], axis=0)
    return [
        replace(sum_working(boosted, totals[:, j]), symbol=formula("F({})", name(each)))
        for j, each in enumerate(columns)
    ]


def _scores(
    trained: TrainedPool, said: Floats, columns: Sequence[str], answer: float
) -> tuple[str, list[Worked]]:
    """How the members are combined, and a line for each class or for the number."""
    weights, named = trained.weights[: len(said)], list(map(name, columns))
    is_even, rule = (trained.weights == 1).all(), trained.plan.rule
    if trained.stack:
        combiner = trained.stack.combiner
        terms = np.vstack(
            [combiner.intercepts, np.einsum("ktj,tj->tk", combiner.weights[:, : len(said)], said)]
        )
        return "Stacking", [
            worked(formula("score({})", each), added(own, _MOST_MEMBERS), value=own.sum())
            for each, own in zip(named, terms.T, strict=True)
        ]
    if trained.model.data.is_regression and not (is_even and rule != "median"):
        how = "weighted median" if rule == "median" else "weighted mean"
        numbers = formula(how + "({})", join(", ", said[:, 0], _MOST_MEMBERS))
        return how.capitalize(), [worked(named[0], numbers, value=answer)]
    rule = rule.removeprefix("weighted-") if is_even else rule
    if trained.model.data.is_regression or rule == "sum":
        return "Mean", [
            worked(formula("mean({})", each), fraction(added(own, _MOST_MEMBERS), len(own)), value=own.mean())
            for each, own in zip(named, said.T, strict=True)
        ]
    profile = Profile(("",) * len(said), tuple(columns), Outputs(said, weights))
    return RULES[rule].title, score_working(profile, combine(RULES[rule], profile.outputs))


def _ledger(said: Floats, weights: Floats | None, columns: list[str], at: int) -> Table:
    """What the latest members say."""
    shown = range(len(said))[-_MOST_MEMBERS:]
    numbers = said if weights is None else np.column_stack([weights[: len(said)], said])
    cells = [[str(t + 1), *map(decimal, numbers[t])] for t in shown]
    header = ["Member", *columns] if weights is None else ["Member", "Weight", *columns]
    own: list[dict[str, object]] = [{"data_step": t} for t in shown]
    label = f"What the members say of row {at + 1}"
    return table(header, cells, "l" + "r" * len(header[1:]), [len(shown) - 1], label, attributes=own)


MEMBERS = View(frame, steps, "Member", selection=[FOLD, NODE])
