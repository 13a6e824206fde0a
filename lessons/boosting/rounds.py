"""A round of AdaBoost: the weighted points, the errors by round, and the arithmetic of a round or a row."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.ensembles.evaluation import Evaluation
from core.explain import boosting
from core.explain.worked import count, decimal
from lessons.common.member_plots import ErrorCurves, error_curves, member_view, pool_plot
from lessons.common.plane import plotted_rows, points
from lessons.common.pools import PoolSetup, fitted
from lessons.common.sums import row_field
from lessons.common.tree_view import FOLD
from lessons.kit.cache import remembered
from lessons.kit.fields import OneOf, Role
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.charts import curve, rows_curve
from render.frame import Frame, Panel, Question, Working, column, row
from render.layers import Layer
from render.markup import fine_print, heading, legend, paragraph, row_link, swatch, tag
from render.plane import Plane
from render.tables import table

BELOW = OneOf(
    "below", "Under the plot", "errors", Role.VIEW,
    options={"errors": "Errors", "tree": "The tree"}, style="buttons",
)  # fmt: skip

NO_MEMBERS = column(
    paragraph("There is nothing to vote with. A deeper tree or another learner may do better.")
)

_LEDGER_ROWS = 200
_IN_ORDER = 20  # a ledger of up to this many rows keeps the table's order
_SMALLEST, _LARGEST = 3, 34  # a point's width in pixels
_VERDICTS = ("right", tag("b", "wrong", kind="sw-wrong"))


def steps(setup: PoolSetup) -> int:
    """A dropped member has no round of its own, so the reason for stopping gets a step."""
    pool = fitted(setup).pool
    return len(pool) + pool.dropped_one


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    judged = fitted(setup)
    pool = judged.pool
    if not pool.rounds:
        return Frame(pool.stopped or "", NO_MEMBERS)
    index, followed = min(step, len(pool) - 1), row_field(pool.data)
    focus = pool.rounds[index].worst_row if (asked := screen[followed]) is None else asked
    if screen[BELOW] == "tree":
        below = member_view(screen, pool.members[index], share=2)
    else:
        below = _errors(setup).up_to(index, "The weighted vote's error after each round.", share=2)
    planes = _planes(setup, index, focus)
    stage = row(column(planes, _key(setup), below, share=4), _arithmetic(judged, index, focus))
    return Frame(
        boosting.step_sentence(judged, step),
        replace(stage, actions={"follow": screen.setter(followed)}),
        question=(lambda: _question(setup, index, planes.children[0])) if 0 < step == index else None,
    )


def _question(setup: PoolSetup, index: int, member: Panel) -> Question:
    judged = fitted(setup)
    before, after = (judged.on_training.together[index - 1 : index + 1] != judged.pool.data.y).sum(axis=1)
    return Question(
        f"So far the vote is wrong on {count(before, 'training row')}. "
        f"On how many will it be wrong once member {index + 1} joins?",
        column(member, _key(setup)),
        ["Fewer", "As many", "More"],
        [int(np.sign(after - before)) + 1],
    )


def _planes(setup: PoolSetup, index: int, focus: int) -> Panel:
    """The member on the weights that it was given, beside the vote and the weights that it leaves."""
    judged, plot = fitted(setup), pool_plot(setup)
    data, round_ = judged.pool.data, judged.pool.rounds[index]

    def plane(title: str, weights: Floats, backdrop: Layer | None, wrong: np.ndarray | None) -> Plane:
        size = sizes(weights)
        layers = [
            backdrop,
            points(plot.placed(data), plot.features, plotted_rows(data), size),
            plot.marks(data, judged.flipped, np.maximum(size * 0.6, 5), "x"),
            None if wrong is None else plot.marks(data, wrong, size + 7),
            plot.marks(data, np.arange(len(data)) == focus, size + 13, "diamond-ring", palette.ACCENT),
        ]
        alt = f"{title}. The training rows, sized by their weights."
        return Plane(*plot.axes(data), list(filter(None, layers)), alt, title, pick="follow")

    back = plot.backdrop
    member, vote = (back.member(index), back.vote(judged.pool, index)) if back else (None, None)
    outvoted = None if back else judged.on_training.together[index] != data.y
    return row(
        plane(f"Before: member {index + 1}", round_.before, member, round_.wrong),
        plane(f"After: vote of {index + 1}", round_.after, vote, outvoted),
        share=3,
    )


def sizes(weights: Floats) -> Floats:
    """A point's area is in proportion to its weight, as far as it stays visible and in the picture."""
    even = 16 if len(weights) <= _IN_ORDER else 7
    return np.asarray(np.clip(even * np.sqrt(weights * len(weights)), _SMALLEST, _LARGEST))


def _key(setup: PoolSetup) -> Markup:
    judged, plot = fitted(setup), pool_plot(setup)
    notes = [
        "Area is weight. Ringed rows are wrong, and ◇ is followed.",
        *["Fainter is a closer vote."] * bool(plot.backdrop),
        *["× is a wrong label."] * bool(judged.flipped.any()),
        *plot.notes(judged.pool.data),
        *judged.notices,
    ]
    return legend(judged.pool.data.classes, " ".join(notes))


@remembered
def _errors(setup: PoolSetup) -> ErrorCurves:
    judged = fitted(setup)
    traces = [rows_curve(None, judged.on_training.errors, "training")]
    if setup.holds_out:
        traces.append(rows_curve(None, judged.on_test.errors, "test"))
    if judged.flipped.any():
        traces.append(curve(None, judged.flipped_weight, "weight on wrong labels", palette.BAD))
    return error_curves(traces, judged.pool.data, "round")


def _arithmetic(judged: Evaluation, index: int, focus: int) -> Panel:
    pool, round_ = judged.pool, judged.pool.rounds[index]
    votes = boosting.vote_working(pool, judged.on_training.alone[: index + 1, focus])
    classes = len(pool.data.classes)
    return column(
        heading(boosting.member_title(pool, index)),
        Working(boosting.round_working(round_)),
        *_ledger(judged, index, focus),
        heading(f"Row {pool.data.row_numbers[focus]} (click a point to follow another)"),
        Working([boosting.update_working(round_, focus), *votes]),
        fine_print([f"The {len(votes)} largest of {classes} classes' votes."] * (classes > len(votes))),
        share=3,
    )


def _ledger(judged: Evaluation, index: int, focus: int) -> tuple[Panel, Markup]:
    """A small table in order. Of a larger one, the row in focus and then the heaviest."""
    data, round_ = judged.pool.data, judged.pool.rounds[index]
    rows, notes = list(range(len(data))), []
    if len(data) > _IN_ORDER:
        rows = list(dict.fromkeys([focus, *np.argsort(-round_.after, kind="stable")[:_LEDGER_ROWS].tolist()]))
        some = "All" if len(rows) == len(data) else f"{len(rows)} of the"
        notes = [f"{some} {len(data):,} rows: the one followed, then the heaviest."]
    outvoted = judged.on_training.together[index] != data.y
    classes, numbers = (
        [swatch(j, name) for j, name in enumerate(data.classes)],
        data.row_numbers[rows].tolist(),
    )
    cells = [
        [
            f"{number}{' ×' * bool(judged.flipped[at])}",
            decimal(float(round_.before[at]), boosting.WEIGHT_PLACES),
            _VERDICTS[bool(round_.wrong[at])],
            decimal(float(round_.after[at]), boosting.WEIGHT_PLACES),
            _VERDICTS[bool(outvoted[at])],
            classes[data.labels[at]],
        ]
        for at, number in zip(rows, numbers, strict=True)
    ]
    header, label = (
        ["Row", "Before", "Member", "After", "Vote", "Class"],
        "Each row's weight before and after",
    )
    own = [
        {"data_link": row_link(number), "data_action": "follow", "data_value": number} for number in numbers
    ]
    return table(header, cells, "lrlrll", [rows.index(focus)], label, attributes=own), fine_print(notes)


ROUNDS = View(frame, steps, "Round", selection=[FOLD])
