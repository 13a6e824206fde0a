"""A round of AdaBoost on screen: the weighted points, the ledger, and the errors by round."""

import numpy as np
from markupsafe import Markup

from core.arrays import Floats, Ints
from core.ensembles.evaluation import Evaluation
from core.explain.boosting import WEIGHT_PLACES
from core.explain.worked import decimal
from render import palette
from ui.cache import remembered
from ui.charts import Figure, line, rows_line
from ui.member_plots import Canvas, error_curves, side_by_side
from ui.plane import plotted_rows, points
from ui.pools import Pooling, fitted
from ui.text import fine_print, swatch, table

_UNDIMMED = {"marker": {"opacity": 0.9}}  # when another point is clicked
_LEDGER_ROWS = 200
_IN_ORDER = 20  # a ledger of up to this many rows keeps the table's order
_SMALLEST, _LARGEST = 3, 34  # a point's width in pixels


def weighted_planes(trial: Evaluation, drawn: Canvas, index: int) -> Figure:
    """The member on the weights that it was given, beside the vote and the weights that it leaves."""
    pool, training = trial.pool, trial.on_training
    data, round_ = pool.data, pool.rounds[index]
    before, after = _sizes(round_.before), _sizes(round_.after)
    member, vote = (
        [
            *points(drawn.placed(data), drawn.axes, plotted_rows(data), size, unselected=_UNDIMMED),
            drawn.rings(data, trial.flipped, np.maximum(size * 0.6, 5), "x-thin"),
        ]
        for size in (before, after)
    )
    member.append(drawn.rings(data, round_.wrong, before + 7))
    if drawn.backdrop:
        member.insert(0, drawn.shading(drawn.backdrop.alone[index], len(data.classes)))
        vote.insert(0, drawn.vote_shading(pool, index))
    else:
        vote.append(drawn.rings(data, training.together[index] != data.y, after + 7))
    titles = [f"Before: member {index + 1}", f"After: vote of {index + 1}"]
    return side_by_side(titles, [member, vote], *drawn.frame(data))


def _sizes(weights: Floats) -> Floats:
    """A point's area is in proportion to its weight, as far as it stays visible and in the picture."""
    even = 16 if len(weights) <= _IN_ORDER else 7
    return np.asarray(np.clip(even * np.sqrt(weights * len(weights)), _SMALLEST, _LARGEST).round(1))


def errors_by_round(trial: Evaluation, holds_out: bool, index: int) -> Figure:
    traces = [rows_line(None, trial.on_training.errors, "training")]
    if holds_out:
        traces.append(rows_line(None, trial.on_test.errors, "test"))
    if trial.flipped.any():
        traces.append(line(None, trial.flipped_weight, "weight on wrong labels", palette.BAD))
    return error_curves(traces, trial.pool.data, "round", index)


def _ledger_rows(trial: Evaluation, index: int, focus: int) -> Ints:
    """A small table in order. Of a larger one, the row in focus and then the heaviest."""
    after = trial.pool.rounds[index].after
    if len(after) <= _IN_ORDER:
        return np.arange(len(after))
    heaviest = np.argsort(-after, kind="stable")[:_LEDGER_ROWS]
    return np.concatenate([[focus], heaviest[heaviest != focus]])


@remembered(128)
def ledger(pooling: Pooling, index: int, focus: int, height: int) -> Markup:
    trial = fitted(pooling)
    data, round_ = trial.pool.data, trial.pool.rounds[index]
    votes, rows = trial.on_training.together[index], _ledger_rows(trial, index, focus).tolist()
    cells = [
        [
            f"{data.row_numbers[row]}{' ×' * bool(trial.flipped[row])}",
            decimal(round_.before[row], WEIGHT_PLACES),
            _mark(round_.wrong[row]),
            decimal(round_.after[row], WEIGHT_PLACES),
            _mark(votes[row] != data.y[row]),
            swatch(data.labels[row], data.classes[data.labels[row]]),
        ]
        for row in rows
    ]
    header = ["Row", "Before", "Member", "After", "Vote", "Class"]
    some = "All" if len(rows) == len(data) else f"{len(rows)} of the"
    order = f"{some} {len(data):,} rows: the one followed, then the heaviest after this round."
    note = [] if len(data) <= _IN_ORDER else [order]
    alt = "Each row's weight before and after"
    room = height - 22 * len(note)
    return table(header, cells, "lrlrll", [rows.index(focus)], room, alt) + fine_print(note)


def _mark(is_wrong: bool) -> Markup:
    return Markup('<b class="sw-wrong">wrong</b>' if is_wrong else "right")
