"""What the reader understood: the table's size, its notices, its classes and its columns."""

from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from markupsafe import Markup

from core.data import catalog
from core.data.dataset import Column, Dataset
from core.data.reader import Cells, written_out
from core.notation import count, listing
from lessons.contents import TITLES
from lessons.data import files
from lessons.kit.lesson import View
from lessons.kit.own_table import OWN
from lessons.kit.reading import Reading, Upload
from lessons.kit.screen import Screen
from lessons.kit.source import DATA
from render import palette
from render.frame import Frame, Item, column, line, row
from render.markup import bar, fine_print, heading, link, paragraph, swatch, tag
from render.tables import Table, table

_SHOWN_ROWS = 30
_SHOWN_CHARACTERS = 80
_PURPOSES = {"validation": "validate on", "test": "test on"}


@dataclass(frozen=True)
class Shown:
    reading: Reading | None
    in_use: Reading | None
    earlier: tuple[Upload, ...]
    warning: str | None
    lost: str | None


def frame(shown: Shown, step: int, screen: Screen) -> Frame:
    reading, visitor = shown.reading, screen.visitor
    errors = (
        tag("p", error, kind="sw-failure", role="alert") for error in (reading.errors if reading else ())
    )
    warnings = tag("div", *(tag("p", one) for one in (shown.lost, shown.warning) if one), kind="sw-notices")
    ways_back = files.ways_back(visitor.loading, shown.in_use if reading and not reading.data else None)
    onward = (link(page, f"{TITLES[page]} →", {DATA.name: OWN}) for page in ("grow", "prune", "combine"))
    links = tag("p", *onward, kind="sw-lessons") if reading and reading.data else None
    last = line(links, *files.buttons(screen, reading))
    preview = column(warnings, *errors, ways_back, *_understood(reading), last, share=2.4)
    stage = preview if visitor.has_file_boxes else row(files.boxes(visitor.loading, reading), preview)
    return Frame(sentence(reading), stage)


PREVIEW = View(frame)


def sentence(reading: Reading | None) -> str:
    if reading is None:
        return "Bring a table of your own, and every lesson will use it."
    name, data, cells = reading.upload.file.name, reading.data, reading.cells
    if data is None and cells:
        size = f"{count(len(cells.lines), 'row')} and {count(len(cells.header), 'column')}"
        return f"{name} has {size}, but cannot be used yet."
    if data is None:
        return f"{name} cannot be used yet."
    kind = "a number" if data.is_regression else f"{len(data.classes)} classes"
    others = [f"{rows.name} has {len(rows):,} to {_PURPOSES[role]}" for role, rows in reading.others.items()]
    sizes = listing([f"{name} has {count(len(data), 'row')}", *others])
    features = count(len(data.features), "feature")
    return f"{sizes}. Lessons will predict {data.target.name} ({kind}) from {features}."


def _understood(reading: Reading | None) -> list[Item]:
    if reading is None:
        example = catalog.cells("tan_loan")
        return [
            heading("A table looks like this"),
            paragraph("A row for each example, a column for each feature, and last the target to predict."),
            table(example.header, list(zip(*example.columns, strict=True))[:5], label="An example"),
        ]
    data, cells = reading.data, reading.cells
    if cells is None:
        return []
    if data is None:
        rows = zip(*(map(_short, own[:_SHOWN_ROWS]) for own in cells.columns), strict=True)
        return [table(list(map(_short, cells.header)), rows, label="The cells as they were split")]
    notices = [notice for rows in (data, *reading.others.values()) for notice in rows.notices]
    cells = written_out(cells, data.name, replace(reading.upload.options, count=data.count))
    return [
        tag("div", fine_print(notices), kind="sw-guessed") if notices else None,
        _balance(data),
        replace(_columns(data, cells), share=1),
    ]


def _balance(data: Dataset) -> Markup:
    if data.is_regression:
        low, mean, high = (f"{value:.6g}" for value in (data.y.min(), data.y.mean(), data.y.max()))
        return paragraph(f"The target runs from {low} to {high}, with a mean of {mean}.")
    counts = np.bincount(data.labels, minlength=len(data.classes)).tolist()
    rows = [
        (swatch(j, _short(name)), bar(n / max(counts), palette.colour(j)), f"{n:,}", f"{n / len(data):.0%}")
        for j, (name, n) in enumerate(zip(data.classes, counts, strict=True))
    ]
    return table(("Class", "", "Rows", "Share"), rows, "lbrr", label="Class balance", kind="short").markup


def _columns(data: Dataset, cells: Cells) -> Table:
    """Each column's role, type and gaps, above its first values as lessons will see them.

    A counted line is shown once, with the numbers of the rows that it stands for.
    """
    pairs = zip((*data.features, data.target), (*data.X.T, data.y), strict=True)
    used = {own.name: (own, values) for own, values in pairs}
    numbers, places, labels = data.row_numbers.tolist(), [], []
    for _, copies in groupby(range(len(data)), key=lambda place: cells.lines[numbers[place] - 1]):
        first, *rest = copies
        places.append(first)
        labels.append(f"{numbers[first]}–{numbers[rest[-1]]}" if rest else str(numbers[first]))
        if len(places) > _SHOWN_ROWS:
            break
    columns: list[list[Markup | str]] = [["role", "type", "missing", *labels]]
    for name in cells.header:
        typed = [_short(cells.column(name)[numbers[place] - 1]) for place in places]
        if name in used:
            own, values = used[name]
            role = "target" if own is data.target else "feature"
            texts = map(_short, map(own.text, values[places]))
            columns.append([role, _kind(own), f"{np.isnan(values).sum():,}", *texts])
        elif name == data.count:
            columns.append(["counts", "", "", *typed])
        else:
            columns.append(["left out", "", "", *(tag("s", text) for text in typed)])
    rows = list(zip(*columns, strict=True))
    if len(places) > _SHOWN_ROWS:
        rows[-1] = ("…",) * len(columns)
    return table(["", *map(_short, cells.header)], rows, marked=range(3), label="Columns")


def _kind(own: Column) -> str:
    return "numbers" if own.categories is None else f"categories: {len(own.categories)}"


def _short(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
