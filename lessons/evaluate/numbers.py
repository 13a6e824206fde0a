"""Beyond accuracy, for a number: the residuals give MAE, RMSE and R²."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.measures import NumberMeasures
from core.notation import (
    Math,
    Worked,
    decimal,
    formula,
    fraction,
    name,
    percent,
    printed_terms,
    quotient,
    root,
    rounded,
    worked,
)
from lessons.common.guesses import which_way
from lessons.common.plane import extent, plotted_rows
from lessons.evaluate.matrix import capital
from lessons.evaluate.models import Judged
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Question, Working, column, row
from render.layers import Dots, Layer, strokes
from render.markup import legend, row_link
from render.plane import Axis, Plane
from render.tables import Table, table

_MOST_LISTED = 50  # rows, from the largest residual


def frame(judged: Judged, step: int, screen: Screen) -> Frame:
    measures, role = judged.on().numbers, judged.setup.role("test")
    sentence = (_absolute, _squared, _explained)[step](judged, measures, role)
    lines = [_mae(measures), _rmse(measures), _r2(measures)][: step + 1]
    stage = row(_picture(judged, step == 2), column(Working(lines), _residuals(judged), share=2))

    def question() -> Question:
        shown = column(_picture(judged, False))
        if step == 1:
            text = (
                f"The MAE is {decimal(measures.mae)}. RMSE squares each residual first. How will it compare?"
            )
            return which_way(text, shown, 0, decimal(measures.rmse) != decimal(measures.mae))
        text = f"R² compares {judged.subject} with answering these rows' own mean. Which side of 0 is it on?"
        return which_way(text, shown, 0, measures.r2 or 0, ("Below", "Exactly 0", "Above"))

    return Frame(sentence, stage, question=question if step == 1 or (step and measures.variance) else None)


def _absolute(judged: Judged, measures: NumberMeasures, role: str) -> str:
    return (
        f"A residual is the truth less the prediction. On the {role} rows, {judged.subject} is off by "
        f"{decimal(measures.mae)} on average: the mean absolute error, or MAE."
    )


def _squared(judged: Judged, measures: NumberMeasures, role: str) -> str:
    start = f"The root mean squared error, or RMSE, is {decimal(measures.rmse)}."
    if not measures.mse:
        return f"{start} Every prediction is exact."
    sizes = np.abs(measures.residuals)
    worst = sizes.argmax()
    return (
        f"{start} Row {judged.setup.rows.test.row_numbers[worst]}, the worst, makes up "
        f"{percent(sizes[worst] / sizes.sum())} of the absolute errors, and "
        f"{percent(sizes[worst] ** 2 / (sizes**2).sum())} of the squared ones."
    )


def _explained(judged: Judged, measures: NumberMeasures, role: str) -> str:
    if measures.r2 is None:
        return f"R² is undefined: all {role} rows have the same target, so there is no spread to explain."
    gap = f"{percent(abs(measures.r2))} {'less' if measures.r2 > 0 else 'more'} squared error than"
    verdict = gap if rounded(measures.r2, 3) else "about the same squared error as"
    subject = capital(judged.subject)
    return f"R² is {decimal(measures.r2)}. {subject} has {verdict} the {role} rows' own mean."


def _mae(measures: NumberMeasures) -> Worked:
    total, rows = float(np.abs(measures.residuals).sum()), len(measures.truth)
    return worked(
        name("MAE"), fraction(formula("Σ|r|"), formula("n")), quotient(total, rows), value=measures.mae
    )


def _rmse(measures: NumberMeasures) -> Worked:
    rows = len(measures.truth)
    (total,) = printed_terms(lambda total: (total / rows) ** 0.5, [measures.mse * rows])
    steps = root(fraction(formula("Σr²"), formula("n"))), root(fraction(total, rows))
    return worked(name("RMSE"), *steps, value=measures.rmse)


def _r2(measures: NumberMeasures) -> Worked | Math:
    if measures.r2 is None:
        return name("R² is undefined: the target does not vary.")
    sums = [each * len(measures.truth) for each in (measures.mse, measures.variance)]
    left, spread = printed_terms(lambda left, spread: 1 - left / spread, sums)
    shares = fraction(formula("Σr²"), formula("Σ(y−ȳ)²")), fraction(left, spread)
    return worked("R²", *(formula("1 − {}", share) for share in shares), value=measures.r2)


def _picture(judged: Judged, with_mean: bool) -> Panel:
    """The rows stand in order of their targets, so that no two residuals hide each other."""
    test, measures = judged.setup.rows.test, judged.on().numbers
    rows = plotted_rows(test)
    rows = rows[measures.truth[rows].argsort(kind="stable")]
    places, truth, predicted = np.arange(1.0, len(rows) + 1), measures.truth[rows], measures.predicted[rows]
    layers: list[Layer] = [
        strokes(places, predicted, places, truth, colour=palette.BAD),
        Dots(places, predicted, palette.ACCENT, 7, "diamond"),
        Dots(places, truth, palette.NUMBER, 8, rows=test.row_numbers[rows]),
    ]
    note = "● is the truth, ◆ the prediction, and the line between them the residual."
    if with_mean:
        layers = [*_from_mean(places, truth, float(measures.truth.mean())), *layers]
        note += " Grey is the distance from the mean, ȳ."
    x = Axis(f"the {judged.setup.role('test')} rows, from the lowest target", 0, len(rows) + 1)
    y = Axis(test.target.name, *extent(np.concatenate([truth, predicted])))
    return column(
        Plane(x, y, layers, "Each row's target, prediction and residual."), legend((), note), share=3
    )


def _from_mean(places: Floats, truth: Floats, mean: float) -> list[Layer]:
    return [strokes(places, mean, places, truth, width=5, opacity=0.35), strokes(-np.inf, mean, np.inf, mean)]


def _residuals(judged: Judged) -> Table:
    test, measures = judged.setup.rows.test, judged.on().numbers
    rows = (-np.abs(measures.residuals)).argsort(kind="stable")[:_MOST_LISTED]
    figures = np.column_stack([measures.truth, measures.predicted, measures.residuals, measures.residuals**2])
    cells = [[str(test.row_numbers[at]), *map(decimal, figures[at])] for at in rows]
    own = [{"data_link": row_link(test.row_numbers[at])} for at in rows]
    shown = table(["Worst rows", "y", "Predicted", "r", "r²"], cells, "lrrrr", (), "Residuals", "dense", own)
    return replace(shown, share=1)


NUMBERS = View(frame, lambda _: 3)
