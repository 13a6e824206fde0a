"""Out-of-bag answers, a member a step, on drawn samples or on those that an exercise gives."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core.arrays import Ints
from core.data.dataset import Dataset
from core.ensembles.curves import Growth
from core.notation import decimal
from lessons.bagging.answers import answer_cell
from lessons.bagging.forest_wording import ANSWERED_ROWS, MISSED_ROWS, out_of_bag_sentence, out_of_bag_working
from lessons.common.given import samples_field
from lessons.common.pools import PoolSetup, fitted
from lessons.kit.controls import control
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from render import palette
from render.frame import Frame, Panel, Question, Working, column, row
from render.markup import fine_print, heading, invitation, legend, row_link, tag
from render.tables import table

_MOST_ROWS, _MOST_MEMBERS, _MOST_DRAWS = 20, 8, 60


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    judged = fitted(setup)
    pool, left_out, data = judged.pool, judged.on_out_of_bag, judged.pool.data
    assert left_out is not None and pool.draws is not None
    notes = [
        "A dash is a row in that member's sample.",
        *["A tie goes to the first class."] * bool(data.classes),
        *[f"The first {_MOST_ROWS} of {len(data):,} rows."] * (len(data) > _MOST_ROWS),
    ]
    key, sample = legend(data.classes, " ".join(notes)), _sample(data, pool.draws[step], step)
    asking = invitation("To work an exercise, type its samples: a line for each, such as 1,1,3,4.")
    side = column(
        sample,
        Working(out_of_bag_working(left_out, step)),
        replace(control(screen, samples_field(load(setup.source))), share=0),
        fine_print([asking, *judged.notices]),
    )
    # Rows that the sample on screen tells of: up to two that are in it, and one that is not.
    times = pool.draws[step, :_MOST_ROWS][pool.draws[step, :_MOST_ROWS].cumsum() <= _MOST_DRAWS]
    drawn, out = np.flatnonzero(times).tolist(), np.flatnonzero(times == 0).tolist()

    def question() -> Question:
        right = out[step % len(out)]
        offered = sorted({right, drawn[step % len(drawn)], drawn[(step + len(drawn) // 2) % len(drawn)]})
        return Question(
            f"Member {step + 1} trains on this sample. Which of these rows may it be tested on?",
            row(column(_ledger(left_out, step), key, share=2), column(sample)),
            [f"Row {data.row_numbers[at]}" for at in offered],
            [offered.index(right)],
        )

    return Frame(
        out_of_bag_sentence(left_out, step),
        row(column(_ledger(left_out, step + 1), key, share=2), side),
        within=_counted(left_out, step),
        question=question if drawn and out else None,
    )


def _sample(data: Dataset, draws: Ints, member: int) -> Markup:
    drawn = data.row_numbers.repeat(draws).tolist()
    numbers = [tag("span", str(number), data_link=row_link(number)) for number in drawn[:_MOST_DRAWS]]
    listed = Markup(", ").join(numbers + ["…"] * (len(drawn) > _MOST_DRAWS))
    return heading(f"Member {member + 1}'s sample") + tag("p", listed, kind="sw-text")


def _counted(left_out: Growth, step: int) -> dict[str, str]:
    """A frame's `within`, by which the working lights the listed rows that it counts."""
    data = left_out.data
    return {
        row_link(number): ANSWERED_ROWS if answer == truth else f"{ANSWERED_ROWS} {MISSED_ROWS}"
        for number, answer, truth in zip(
            data.row_numbers[:_MOST_ROWS], left_out.together[step], data.y, strict=False
        )
        if not np.isnan(answer)
    }


def _ledger(left_out: Growth, done: int) -> Panel:
    """The rows down the side, and the latest of the first `done` members across."""
    data, members = left_out.data, range(max(0, done - _MOST_MEMBERS), done)
    numbers, rows = data.row_numbers[:_MOST_ROWS].tolist(), []
    for at, number in enumerate(numbers):
        answer, truth = left_out.together[done - 1, at] if done else np.nan, data.y[at]
        together = "none yet" if np.isnan(answer) else answer_cell(data, answer, truth)
        own = [_brief(data, said) for said in left_out.alone[members.start : done, at]]
        rows.append([str(number), answer_cell(data, truth, truth), *own, together])
    titles = (f"{'Member ' * (t == members.start)}{t + 1}" for t in members)
    header = ["Row", "Truth", *titles, "Out-of-bag answer"]
    links: list[dict[str, object]] = [{"data_link": row_link(number)} for number in numbers]
    align = "ll" + "c" * len(members) + "l"
    return replace(table(header, rows, align, (), "Out-of-bag answers", "dense filled", links), share=1)


def _brief(data: Dataset, said: float) -> str:
    if np.isnan(said) or data.is_regression:
        return "–" if np.isnan(said) else decimal(said, 2)
    label = int(said)
    style = f"color:{palette.colour(label)}"
    return tag(
        "span", palette.glyph(label), kind="sw-said", style=style, role="img", aria_label=data.classes[label]
    )


OUT_OF_BAG = View(frame, lambda setup: len(fitted(setup).pool), "Member")
