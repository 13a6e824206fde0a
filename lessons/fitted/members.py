"""A fitted ensemble, a member at a time: one row's way through it, and the answer so far."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.fitted.combinations import Boosted
from core.fitted.models import Ensemble
from core.fitted.trees import FittedTree
from core.notation import decimal
from lessons.common.tree_view import FOLD, nodes_field, tree_view
from lessons.fitted.splits import split_panel, studied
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


def steps(model: Ensemble) -> int:
    return len(model.members)


@remembered
def _said(model: Ensemble, at: int) -> Floats:
    """Of one row: (members, J)."""
    rows, said = model.sample
    return said[:, np.searchsorted(rows, at)] if at in rows else model.said(np.array([at]))[:, 0]


@remembered
def _tree(model: Ensemble, index: int, score: int) -> tuple[FittedTree, Floats] | None:
    grown = model.members[index].tree
    if not grown:
        return None
    fitted, X = grown(score)
    return fitted.renamed(model.names), X


def frame(model: Ensemble, step: int, screen: Screen) -> Frame:
    followed = replace(ROW, default=model.telling_row + 1, high=len(model.y))
    at = screen[followed] - 1
    said, title = _said(model, at)[: step + 1], f"{step + 1}. {model.members[step].name}"
    has_tree_per_class = isinstance(model.combination, Boosted) and len(model.columns) > 1
    score = int(model.y[at]) if has_tree_per_class else 0
    title += f" for {model.columns[score]}, one of {len(model.columns)} in this round" * has_tree_per_class
    combining = column(line(control(screen, followed)), _combining(model, said, at))
    if grown := _tree(model, step, score):
        picture, split = _picture(screen, grown[0], grown[1][at], at, step)
    else:
        picture, split = _outputs(model, said[-1]), column(paragraph("This member has no tree."))
    beside = Tabs({model.combination.title: combining, "The split in view": split}, share=4)
    stage = row(column(heading(title), picture, share=5), beside)
    return Frame(_sentence(model, said, at), stage)


def _answer(model: Ensemble, value: float) -> str:
    return decimal(value) if model.target.is_numeric else model.target.text(value)


def _sentence(model: Ensemble, said: Floats, at: int) -> str:
    members, answer = len(said), _answer(model, model.together(said[:, None])[0])
    of_row = f"row {at + 1} ({_answer(model, model.y[at])} in truth)"
    if members == len(model.members):
        return f"With every member, the answer for {of_row} is {answer}. {model.closing_sentence()}"
    rows, sampled = model.sample
    performance = model.performance(model.together(sampled[:members]), rows)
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
        paragraph(studied(fitted, node).explanation.sentence), split_panel(fitted, node, 0)
    )


def _outputs(model: Ensemble, said: Floats) -> Panel:
    """What a member with no tree says of the row."""
    if model.target.is_numeric:
        return column(paragraph(f"It says {decimal(said[0])}."))
    cells = [
        [swatch(j, name), decimal(said[j]), bar(said[j], palette.colour(j))]
        for j, name in enumerate(model.columns)
    ]
    return column(table(["Class", "It gives", ""], cells, "lrb", label="What this member says", kind="roomy"))


def _combining(model: Ensemble, said: Floats, at: int) -> Panel:
    scores = model.combination.scores(said[:, None])[0]
    leading = sorted(np.argsort(-scores, kind="stable")[:_MOST_COLUMNS].tolist())
    lines = model.combination.working(said, model.columns)
    is_log_odds = len(model.columns) == 1 and not model.target.is_numeric
    notes = [
        *[f"The {_MOST_COLUMNS} leading classes of {len(scores)}."] * (len(leading) < len(scores)),
        *[f"An F above 0 means {model.columns[0]}."] * is_log_odds,
    ]
    return column(_ledger(model, said, leading, at), Working([lines[j] for j in leading]), fine_print(notes))


def _ledger(model: Ensemble, said: Floats, columns: list[int], at: int) -> Table:
    """What the latest members say."""
    shown, weights = range(len(said))[-_MOST_MEMBERS:], model.weights
    cells = [
        [
            str(t + 1),
            *([] if weights is None else [decimal(weights[t])]),
            *(decimal(said[t, j]) for j in columns),
        ]
        for t in shown
    ]
    header = ["Member", *["Weight"] * (weights is not None), *(model.columns[j] for j in columns)]
    own: list[dict[str, object]] = [{"data_step": t} for t in shown]
    label = f"What the members say of row {at + 1}"
    return table(header, cells, "l" + "r" * len(header[1:]), [len(shown) - 1], label, attributes=own)


MEMBERS = View(frame, steps, "Member", selection=[FOLD, NODE])
