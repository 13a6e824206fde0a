"""One member's answers beside the ensemble's: as regions, as marked rows, or in the table itself."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.notation import decimal
from lessons.bagging.sample import row_links
from lessons.common.member_plots import pool_plot
from lessons.common.plane import extent, plotted_rows, points
from lessons.common.pools import PoolSetup, fitted
from render import palette
from render.frame import Panel, Text, column, row
from render.layers import Dots, Layer, Lines
from render.markup import fine_print, legend, row_link, swatch, tag
from render.plane import Axis, Plane
from render.tables import table

_TABLE_ROWS, _TABLE_FEATURES = 40, 4
_FEW_ROWS = 40  # so few get larger dots


def shows_table(setup: PoolSetup) -> bool:
    """A textbook's rows are known by their cells, unless regions can be drawn; so are rows of categories."""
    plot = pool_plot(setup)
    return not plot.backdrop and (plot.is_lattice or not setup.holds_out)


def answers(setup: PoolSetup, index: int, leaves: list[Layer]) -> Panel:
    """`leaves` go over the member's regions."""
    judged = fitted(setup)
    data = judged.pool.data
    if shows_table(setup):
        return column(*_in_table(setup, index), share=3)
    if pool_plot(setup).backdrop:
        planes, notes = _regions(setup, index, leaves)
    else:
        planes, notes = (_against_truth if data.is_regression else _mistakes)(setup, index)
    return column(row(*planes), legend(data.classes, " ".join([*notes, *judged.notices])), share=3)


def _titles(data: Dataset, index: int) -> tuple[str, str]:
    return f"Member {index + 1}", f"The {'mean' if data.is_regression else 'vote'} of {index + 1}"


def _regions(setup: PoolSetup, index: int, leaves: list[Layer]) -> tuple[list[Plane], list[str]]:
    pool, plot = fitted(setup).pool, pool_plot(setup)
    assert plot.backdrop
    data, rows, size = pool.data, plotted_rows(pool.data), 11 if len(pool.data) < _FEW_ROWS else 6.5
    times = np.ones(len(data)) if pool.draws is None else pool.draws[index]
    sample = points(
        data, plot.features, rows, size * np.sqrt(np.maximum(times, 0.4)), np.where(times, 0.9, 0.25)
    )
    layers = (
        [plot.backdrop.member(index), *leaves, sample],
        [plot.backdrop.vote(pool, index), points(data, plot.features, rows, size)],
    )
    alt = "its answers all over the plot, and the training rows."
    planes = [
        Plane(*plot.axes(data), each, f"{title}: {alt}", title, ramp=plot.backdrop.ramp)
        for title, each in zip(_titles(data, index), layers, strict=True)
    ]
    notes = [
        "Training rows."
        if pool.draws is None
        else "Training rows: larger if drawn more, pale if out of bag.",
        *["A fainter region is a closer vote."] * bool(data.classes),
        *(["Shading is the prediction."] if plot.backdrop.ramp else []),
    ]
    return planes, notes + plot.notes(data)


def _mistakes(setup: PoolSetup, index: int) -> tuple[list[Plane], list[str]]:
    plot, on_test = pool_plot(setup), fitted(setup).on_test
    test, dots = on_test.data, points(on_test.data, plot.features, plotted_rows(on_test.data))
    rings = (plot.marks(test, said[index] != test.y, 15) for said in (on_test.alone, on_test.together))
    planes = [
        Plane(*plot.axes(test), [dots, ring], f"{title}: its mistakes.", title)
        for title, ring in zip(_titles(test, index), rings, strict=True)
    ]
    return planes, ["Test rows; the wrong ones are ringed.", *plot.notes(test)]


def _against_truth(setup: PoolSetup, index: int) -> tuple[list[Plane], list[str]]:
    judged = fitted(setup)
    test, span = judged.test, extent(np.concatenate([judged.pool.data.y, judged.test.y]))

    def plane(title: str, said: Floats) -> Plane:
        dots = Dots(test.y, said, palette.NUMBER, 7, opacity=0.9, rows=test.row_numbers, key="rows")
        axes, alt = (Axis(test.target.name, *span), Axis("predicted", *span)), f"{title} against the truth."
        return Plane(*axes, [Lines(span, span, dashed=True), dots], alt, title)

    said = (judged.on_test.alone[index], judged.on_test.together[index])
    return list(map(plane, _titles(test, index), said)), ["Test rows: the nearer the diagonal, the better."]


def _in_table(setup: PoolSetup, index: int) -> list[Panel]:
    """A small table whole, with its draws. Of a larger one, the test rows, with the worst answered first."""
    judged = fitted(setup)
    shown = judged.on_test if setup.holds_out else judged.on_training
    data, alone, together = shown.data, shown.alone[index], shown.together[index]
    draws = None if setup.holds_out or judged.pool.draws is None else judged.pool.draws[index].tolist()
    rows, features, notes = list(range(len(data))), data.features[:_TABLE_FEATURES], []
    if setup.holds_out:
        misses = np.sqrt(data.losses(np.array([alone, together]))).sum(axis=0)
        rows = np.argsort(-misses, kind="stable")[:_TABLE_ROWS].tolist()
        notes.append(f"{len(rows)} of the {len(data):,} test rows, the worst answered first.")
    elif len(data) > _TABLE_ROWS:  # given samples may name any row, so none is held out
        rows = rows[:_TABLE_ROWS]
        notes.append(f"The first {len(rows)} of the {len(data):,} rows.")
    if len(features) < len(data.features):
        notes.append(f"The first {len(features)} of {len(data.features)} features.")
    numbers = data.row_numbers.tolist()
    member, ensemble = _titles(data, index)
    given = [(each.name, [each.text(data.X[at, f]) for at in rows]) for f, each in enumerate(features)]
    given += [("Drawn", [str(draws[at] or "out") for at in rows])] if draws else []
    said = {"Truth": data.y, member: alone, ensemble.removeprefix("The ").capitalize(): together}
    answered = [
        (title, [answer_cell(data, each[at], data.y[at]) for at in rows]) for title, each in said.items()
    ]
    # Real data has long names, which would push the answers out of sight.
    header, columns = zip(*(answered + given if setup.holds_out else given + answered), strict=True)
    cells = zip((str(numbers[at]) for at in rows), *columns, strict=True)
    own: list[dict[str, object]] = [
        {"data_link": row_links(numbers[at], draws[at]) if draws else row_link(numbers[at])}
        | ({"data_out_of_bag": ""} if draws and not draws[at] else {})
        for at in rows
    ]
    notes += ["“out” is out of bag."] * bool(draws) + ["✗ is a mistake."] * bool(data.classes)
    kind = "dense sw-answers" + " filled" * (not setup.holds_out)
    rows_table = table(["Row", *header], cells, label="Each row's answers", kind=kind, attributes=own)
    return [replace(rows_table, share=1), Text(fine_print([" ".join([*notes, *judged.notices])]))]


def answer_cell(data: Dataset, said: float, truth: float) -> str:
    if data.is_regression:
        return decimal(float(said))
    named = swatch(int(said), data.classes[int(said)])
    return named if said == truth else tag("b", named, " ✗", kind="sw-wrong")
