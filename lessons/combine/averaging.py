"""A numeric target has one rule, the mean: a row a step."""

from collections.abc import Sequence

import numpy as np

from core.ensembles.curves import Growth
from core.explain.combining import member_link
from core.notation import as_printed, decimal
from lessons.combine.pool import score_bars
from lessons.combine.pool_wording import averaging_sentence, mean_working
from lessons.combine.settings import EnsembleSetup
from lessons.common.guesses import which_way
from lessons.common.plane import extent
from lessons.common.pools import fitted
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Question, Working, column, row
from render.layers import Dots, Label, strokes
from render.markup import fine_print, row_link
from render.plane import Axis, Plane
from render.tables import table

_MOST_MEMBERS = 50  # in the table


def frame(setup: EnsembleSetup, step: int, screen: Screen) -> Frame:
    judged = fitted(setup.pool)
    growth, names = judged.on_test, judged.pool.names
    answers = [growth.together[-1, step], *growth.alone[:_MOST_MEMBERS, step]]
    errors = [growth.errors[-1], *growth.member_errors[:_MOST_MEMBERS]]
    lines = zip(
        ["Their mean", *names[:_MOST_MEMBERS]], map(decimal, answers), map(decimal, errors), strict=True
    )
    links: list[dict[str, object]] = [{"data_link": member_link(t)} for t in range(len(answers) - 1)]
    header = ["Member", "Says", "Squared error, all rows"]
    members = table(header, lines, "lrr", [0], "The members' answers", attributes=[{}, *links])
    notes = list(judged.notices)
    if len(names) > _MOST_MEMBERS:
        notes.insert(0, f"The first {_MOST_MEMBERS} of {len(names)} members. All of them count.")
    sums = column(Working([mean_working(growth.alone[:, step])]), members, fine_print(notes), share=2)
    return Frame(
        averaging_sentence(growth, setup.pool.rows_kind),
        row(_answers_plot(setup, step), sums),
        within={row_link(t): member_link(t) for t in range(len(answers) - 1)},  # each dot is a member here
        question=None if step else lambda: _does_the_mean_pay(growth, names),
    )


def _does_the_mean_pay(growth: Growth, names: Sequence[str]) -> Question:
    errors, usual = dict(zip(names[:_MOST_MEMBERS], growth.member_errors, strict=False)), growth.average_error
    return which_way(
        f"The average member has a mean squared error of {decimal(usual)}. "
        "How will that of their mean answer compare?",
        score_bars("Member", "Squared error", errors, is_error=True),
        as_printed(usual),
        as_printed(growth.errors[-1]),
    )


def _answers_plot(setup: EnsembleSetup, index: int) -> Plane:
    judged = fitted(setup.pool)
    rows, answers = judged.test, judged.on_test.alone[:, index]
    mean, truth, members = judged.on_test.together[-1, index], rows.y[index], len(answers)
    top = members + 1
    layers = [
        strokes(truth, 0, truth, top, colour=palette.GOOD, dashed=True, key="truth"),
        strokes(mean, 0, mean, top, colour=palette.ACCENT, key="mean"),
        Label(truth, top, "true", palette.GOOD),
        Label(mean, -0.1 * top, "mean", palette.ACCENT),
        Dots(answers, np.arange(members, 0, -1), palette.NUMBER, rows=np.arange(members), key="answers"),
    ]
    x = Axis("What each member says", *extent(np.concatenate([rows.y, judged.pool.data.y, answers])))
    title = f"Row {rows.row_numbers[index]}, whose {rows.target.name} is {rows.target.text(truth)}"
    alt = "The members' answers, their mean and the truth."
    return Plane(x, Axis("", -0.11 * top, 1.1 * top), layers, alt, title, share=3)


AVERAGING = View(frame, lambda setup: len(fitted(setup.pool).test), "Row")
