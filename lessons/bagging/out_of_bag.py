"""Out-of-bag answers, a member a step, on drawn samples or on those that an exercise gives."""

from dataclasses import replace

import numpy as np

from core.data.dataset import Dataset
from core.ensembles.curves import Growth
from core.explain.forest import out_of_bag_sentence, out_of_bag_working
from core.explain.worked import decimal
from lessons.common.given import samples_field
from lessons.common.pools import PoolSetup, fitted
from lessons.kit.controls import control
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from render import palette
from render.frame import Frame, Panel, Working, column, row
from render.markup import fine_print, heading, legend, row_link, swatch, tag
from render.tables import table

_MOST_ROWS, _MOST_MEMBERS, _MOST_DRAWS = 20, 8, 60


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    judged = fitted(setup)
    pool, left_out, data = judged.pool, judged.on_out_of_bag, judged.pool.data
    assert left_out is not None and pool.draws is not None
    drawn = data.row_numbers.repeat(pool.draws[step])
    sample = ", ".join(map(str, drawn[:_MOST_DRAWS])) + ", …" * (len(drawn) > _MOST_DRAWS)
    notes = [
        "A dash is a row in that member's sample.",
        *["A tie goes to the first class."] * bool(data.classes),
    ]
    notes += [f"The first {_MOST_ROWS} of {len(data):,} rows."] * (len(data) > _MOST_ROWS)
    side = column(
        heading(f"Member {step + 1}'s sample"),
        fine_print([sample]),
        Working(out_of_bag_working(left_out, step)),
        replace(control(screen, samples_field(load(setup.source))), share=0),
        fine_print(
            ["To work an exercise, type its samples: a line for each, such as 1,1,3,4.", *judged.notices]
        ),
    )
    stage = row(column(_ledger(left_out, step), legend(data.classes, " ".join(notes)), share=2), side)
    return Frame(out_of_bag_sentence(left_out, step), stage)


def _ledger(left_out: Growth, step: int) -> Panel:
    """The rows down the side, and the latest members across."""
    data, members = left_out.data, range(max(0, step + 1 - _MOST_MEMBERS), step + 1)
    numbers, rows = data.row_numbers[:_MOST_ROWS].tolist(), []
    for at, number in enumerate(numbers):
        answer = left_out.together[step, at]
        together = "none yet" if np.isnan(answer) else _named(data, answer)
        if data.classes and not np.isnan(answer) and answer != data.y[at]:
            together = tag("b", together, " ✗", kind="sw-wrong")
        own = [_brief(data, said) for said in left_out.alone[members, at]]
        rows.append([str(number), _named(data, data.y[at]), *own, together])
    header = ["Row", "Truth", *(str(t + 1) for t in members), f"Out of bag, of {step + 1}"]
    links: list[dict[str, object]] = [{"data_link": row_link(number)} for number in numbers]
    align = "ll" + "c" * len(members) + "l"
    return replace(table(header, rows, align, (), "Out-of-bag answers", "dense filled", links), share=1)


def _named(data: Dataset, value: float) -> str:
    return decimal(value) if data.is_regression else swatch(int(value), data.classes[int(value)])


def _brief(data: Dataset, said: float) -> str:
    if np.isnan(said) or data.is_regression:
        return "–" if np.isnan(said) else decimal(said, 2)
    label = int(said)
    style = f"color:{palette.colour(label)}"
    return tag("span", palette.glyph(label), style=style, role="img", aria_label=data.classes[label])


OUT_OF_BAG = View(frame, lambda setup: len(fitted(setup).pool), "Member")
