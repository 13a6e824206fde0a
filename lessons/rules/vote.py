"""One row, the rules that fire on it, and their vote."""

from dataclasses import replace

import numpy as np

from core.data.dataset import Dataset
from core.explain.reading import outcome_text
from core.explain.rule_sets import explain_vote
from core.trees.routing import predict
from core.trees.rules.rule_set import Rule
from lessons.common.plane import heights
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.fields import Coded, Role
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from lessons.rules.induction import RuleSetup, induced
from lessons.rules.pictures import RulePlot, rules_table
from render import palette
from render.frame import Frame, Panel, Working, column, line, row
from render.layers import Dots
from render.markup import fine_print, heading, paragraph, swatch
from render.tables import table

ROW = Coded("row", "Row", 0, Role.VIEW, per_table=True, read=int, write=str)


def frame(setup: RuleSetup, step: int, screen: Screen) -> Frame:
    induction, data = induced(setup), load(setup.source)
    tree, rule_set, field = induction.tree, induction.rule_set, _row_field(data, _most_contested(setup))
    x = data.X[index := screen[field]]
    firing, explanation = rule_set.firing(x), explain_vote(induction, x)
    truth, by_tree = data.target.text(data.y[index]), outcome_text(tree, predict(tree, x[None])[0])
    beside = column(
        line(control(screen, field)),
        _values(data, index, sorted({each.feature for rule in rule_set.rules for each in rule.conditions})),
        heading("The vote") if firing else None,
        Working(explanation.working),
        paragraph(f"The tree answers {by_tree}, and the row's class is {truth}."),
        fine_print(explanation.notes),
        share=3,
    )
    in_order = [*firing, *(rule for rule in rule_set.rules if rule not in firing)]
    listed = replace(rules_table(in_order, tree, induction.numbers, firing, with_confidence=True), share=0.5)
    if plot := RulePlot(tree, data):
        stage = column(row(replace(_plane(plot, firing, index), share=5), beside), listed)
    else:
        stage = row(replace(listed, share=5), beside)
    return Frame(explanation.sentence, stage)


@remembered
def _most_contested(setup: RuleSetup) -> int:
    """The first row on which most classes get a vote, and of those the one with the most votes."""
    votes = induced(setup).rule_set.votes(load(setup.source).X)
    return int(np.lexsort((-votes.sum(axis=1), -np.count_nonzero(votes, axis=1)))[0])


def _row_field(data: Dataset, default: int) -> Coded[int]:
    """A row's index, written as its number in the table."""

    def read(text: str) -> int:
        try:
            return list(data.row_numbers).index(int(text))
        except ValueError:
            raise ValueError("type the number of a row of the table.") from None

    return replace(ROW, default=default, read=read, write=lambda index: str(data.row_numbers[index]))


def _values(data: Dataset, index: int, features: list[int]) -> Panel:
    cells = [[data.features[f].name, data.features[f].text(data.X[index, f])] for f in features]
    cells.append([data.target.name, swatch(data.labels[index], data.target.text(data.y[index]))])
    return table(["Column", "Value"], cells, label="The row's values that some rule tests", kind="dense")


def _plane(plot: RulePlot, firing: list[Rule], index: int) -> Panel:
    data = plot.data
    here = Dots(
        data.X[index, plot.features[0]],
        heights(data, plot.features)[index],
        size=22,
        shape="diamond-ring",
        key="here",
    )
    note = f"The rules that fire on ◇. Click another point.{plot.gaps(firing)}"
    layers = [plot.boxes(firing, 0.22), plot.outlines(firing, palette.GREY, 1.5)]
    return plot.plane(layers, note, over=[here], pick=ROW.name)


VOTE = View(frame)
