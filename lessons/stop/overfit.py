"""A stopping rule, loosened step by step until the tree overfits."""

import numpy as np

from core.arrays import TIE
from core.explain.reading import performance
from core.trees.comparison import errors, leaders
from lessons.common.guesses import which_way
from lessons.common.tree_view import FOLD
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import REVEAL, Screen
from lessons.stop.trees import StopSetup, outcomes_of, picture
from lessons.stop.wording import overfitting_sentence
from render import palette
from render.charts import Chart, Figure, axis, figure, rows_colour, rows_curve
from render.frame import Frame, Panel, Question, column, row
from render.layers import Dots, upright
from render.markup import heading, paragraph

_KINDS = ("training", "validation")


def frame(setup: StopSetup, step: int, screen: Screen) -> Frame:
    outcomes = outcomes_of(setup)

    def question() -> Question:
        before, after = errors(outcomes, "validation")[[step - 1, step]]
        after = before if np.isclose(before, after, rtol=TIE, atol=0) else after
        text = f"Loosen the rule to {outcomes[step].title}. What will the error on validation rows do?"
        return which_way(text, _stage(setup, step - 1, screen), before, after, ("Fall", "Stay", "Rise"))

    sentence = overfitting_sentence(outcomes, step, len(setup.rows.validation))
    return Frame(sentence, _stage(setup, step, screen), question=question if step else None)


def _stage(setup: StopSetup, step: int, screen: Screen) -> Panel:
    outcomes = outcomes_of(setup)
    leaves, here = len(outcomes[step].tree.leaves), [errors(outcomes, kind)[step] for kind in _KINDS]
    marks = [
        upright(leaves, palette.GREY),
        Dots([leaves] * 2, here, list(map(rows_colour, _KINDS)), key="now"),
    ]
    alt = "Training and validation error against the number of leaves."
    is_whole = not screen[REVEAL] or step == len(outcomes) - 1
    chart = Chart(_curves(setup, is_whole), alt, marks, upto=None if is_whole else leaves)
    test, noise = setup.rows.test, None
    if setup.label_noise:
        noise = paragraph(f"{setup.label_noise:.0%} of the rows were given a wrong target on purpose.")
    tested = paragraph(f"This tree {performance(outcomes[step].tree, test, 'test')}.") if test else None
    return row(picture(screen, setup, step), column(heading("Error against size"), chart, noise, tested))


@remembered
def _curves(setup: StopSetup, marks_best: bool) -> Figure:
    """The best step's mark would tell that no later one does better."""
    outcomes, is_regression = outcomes_of(setup), setup.rows.train.is_regression
    leaves, best = [len(outcome.tree.leaves) for outcome in outcomes], leaders(outcomes)[0]
    curves = [errors(outcomes, kind) for kind in _KINDS]
    star = {
        "type": "scatter", "mode": "markers", "name": "best on validation", "x": [leaves[best]],
        "y": [curves[1][best]], "marker": {"symbol": "star", "size": 19, "color": palette.GOOD},
    }  # fmt: skip
    traces = [rows_curve(leaves, curve, kind) for kind, curve in zip(_KINDS, curves, strict=True)]
    top = float(np.max(curves)) or 1
    x = axis("leaves", range=(0, max(leaves) * 1.05), dtick=1 if max(leaves) < 9 else None)
    y = axis(
        "mean squared error" if is_regression else "error",
        range=(-0.03 * top, 1.06 * top),
        tickformat="" if is_regression else ".0%",
    )
    return figure(traces + [star] * marks_best, x, y)


OVERFIT = View(frame, lambda setup: len(outcomes_of(setup)), selection=[FOLD])
