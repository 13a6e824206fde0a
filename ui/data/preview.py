"""What the reader understood: the table's size, its notices, its classes and its columns."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np
import streamlit as st
from markupsafe import Markup

from core.data import catalog
from core.data.dataset import Column, Dataset
from core.data.export import to_csv
from core.data.reader import Cells, written_out
from core.notation import count
from lessons.contents import TITLES
from lessons.kit.own_table import OWN
from lessons.kit.source import DATA
from render import palette
from render.markup import bar, fine_print, heading, paragraph, swatch
from render.tables import table
from ui import own_data
from ui.address import carry, link_to, visit
from ui.data.loading import Loading
from ui.data.reading import Reading
from ui.kept import REFUSED, TOO_LARGE
from ui.text import plain, show, warn
from ui.walkthrough.draft import draft

_SHOWN_ROWS = 30
_SHOWN_CHARACTERS = 80


def sentence(reading: Reading | None) -> str:
    if reading is None:
        return "Bring a table of your own, and every lesson will use it."
    name, data, cells = reading.draft.file.name, reading.data, reading.cells
    if data is None:
        size = (
            f"has {count(len(cells.lines), 'row')} and {count(len(cells.header), 'column')}, but "
            if cells
            else ""
        )
        return f"{name} {size}cannot be used yet."
    kind = "a number" if data.is_regression else f"{len(data.classes)} classes"
    second = (
        f", and {reading.validation.name} adds {len(reading.validation):,} to validate on"
        if reading.validation
        else ""
    )
    return (
        f"{name} has {count(len(data), 'row')}{second}. "
        f"Lessons will predict {data.target.name} ({kind}) from {count(len(data.features), 'feature')}."
    )


def show_example(loading: Loading) -> None:
    """Until there is a table: the shape that one should have."""
    if loading.lost:
        warn(loading.lost)
    example = catalog.cells("tan_loan")
    show(
        heading("A table looks like this"),
        paragraph("A row for each example, a column for each feature, and last the target to predict."),
        table(example.header, list(zip(*example.columns, strict=True))[:5], label="An example").markup,
    )


def show_preview(loading: Loading, reading: Reading, height: int) -> None:
    data, cells = reading.data, reading.cells
    if reading.error:
        st.error(plain(reading.error))
    if data is None:
        if kept := loading.in_use:
            with st.container(horizontal=True, vertical_alignment="center"):
                show(paragraph(f"Lessons still use {kept.draft.file.name}, as it was."))
                st.button("Back to it", on_click=loading.go_back)
        if cells:
            rows = zip(*(map(_short, column[:_SHOWN_ROWS]) for column in cells.columns), strict=True)
            show(
                table(
                    list(map(_short, cells.header)),
                    rows,
                    label="The cells as they were split",
                ).markup
            )
    elif cells:
        cells = written_out(cells, data.name, replace(reading.draft.options, count=data.count))
        notices = (*data.notices, *(reading.validation.notices if reading.validation else ()))
        if visit().kept["table"].is_too_large:
            notices = (f"This table is {TOO_LARGE}. After a reload you must load it again.", *notices)
        elif visit().kept["table"].is_refused:
            notices = (f"After a reload you must load this table again. {REFUSED}", *notices)
        # The rows take the room that is left, so that a wide table's scroll bar is in sight.
        frame = Markup(
            '<div style="display:grid;gap:.7rem;grid-template:auto minmax(150px,1fr) / 100%;height:{}px">'
            "<div>{}{}</div>{}</div>"
        )
        show(frame.format(height, _notices(notices), _balance(data), _columns(data, cells)))


def show_links() -> None:
    carry(DATA.name, OWN)  # the visitor may have picked other data since
    with st.container(horizontal=True, gap="xsmall"):
        for page in ("grow", "prune"):
            link_to(page, f"{TITLES[page]} →")
        # Unless its link names data, this lesson opens on a book's example.
        link_to("combine", f"{TITLES['combine']} →", {DATA.name: OWN})


def show_actions(loading: Loading, data: Dataset) -> None:
    st.space("stretch")
    name = f"{PurePath(data.name).stem}.csv"
    st.download_button(
        "Download CSV", lambda: to_csv(data), name, "text/csv", on_click="ignore", size="small"
    )
    st.button("Forget it", on_click=_forget, args=(loading,), size="small")


def _forget(loading: Loading) -> None:
    table = own_data.kept()
    loading.forget()
    if screens := sum(
        bool(table and slide.table and slide.table.token == table.token) for slide in draft().slides
    ):
        visit().troubles.append(
            f"Your walkthrough still has a copy of the table, for {count(screens, 'screen')}. "
            "Remove the screens to be rid of it."
        )


def _notices(notices: tuple[str, ...]) -> Markup:
    if not notices:
        return Markup()
    frame = Markup('<div style="border-left:3px solid {};padding-left:.6rem;margin-bottom:.4rem">{}</div>')
    return heading("Notices") + frame.format(palette.ACCENT, fine_print(notices))


def _balance(data: Dataset) -> Markup:
    if data.is_regression:
        low, mean, high = (f"{value:.6g}" for value in (data.y.min(), data.y.mean(), data.y.max()))
        return heading("Target") + paragraph(f"From {low} to {high}, with a mean of {mean}.")
    counts = np.bincount(data.labels, minlength=len(data.classes)).tolist()
    rows = [
        (
            swatch(j, _short(name)),
            bar(count / max(counts), palette.colour(j)),
            f"{count:,}",
            f"{count / len(data):.0%}",
        )
        for j, (name, count) in enumerate(zip(data.classes, counts, strict=True))
    ]
    return table(("Class", "", "Rows", "Share"), rows, "lbrr", label="Class balance", kind="short").markup


def _columns(data: Dataset, cells: Cells) -> Markup:
    """Each column's role, type and gaps, above its first values as lessons will see them."""
    pairs = zip((*data.features, data.target), (*data.X.T, data.y), strict=True)
    used = {column.name: (column, values) for column, values in pairs}
    numbers = data.row_numbers[:_SHOWN_ROWS].tolist()
    columns: list[list[Markup | str]] = [["role", "type", "missing", *map(str, numbers)]]
    for name in cells.header:
        if name in used:
            column, values = used[name]
            role = "target" if column is data.target else "feature"
            texts = map(_short, map(column.text, values[:_SHOWN_ROWS]))
            columns.append([role, _kind(column), f"{np.isnan(values).sum():,}", *texts])
        elif name == data.count:
            columns.append(["counts", "", "", *(cells.column(name)[number - 1] for number in numbers)])
        else:
            texts = map(_short, (cells.column(name)[number - 1] for number in numbers))
            columns.append(["left out", "", "", *map(Markup("<s>{}</s>").format, texts)])
    rows = list(zip(*columns, strict=True))
    if len(data) > _SHOWN_ROWS:
        rows.append(("…",) * len(columns))
    return table(["", *map(_short, cells.header)], rows, marked=range(3), label="Columns").markup


def _kind(column: Column) -> str:
    return "numbers" if column.categories is None else f"categories: {len(column.categories)}"


def _short(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
