"""XLSX, XLS and ODS workbooks, through calamine."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING
from zipfile import ZipFile

from core import limits
from core.data.numbers import number_text
from core.data.options import ReadOptions
from core.data.reader.grid import (
    FORMATS,
    MOST_ROWS,
    TITLE_ROWS,
    WIDEST,
    Grid,
    Row,
    tidy,
    too_many_columns,
    too_many_rows,
    within_limits,
)
from core.data.reader.sheet_layout import Area, Layout, ods_layouts, xlsx_layout, xlsx_titles
from core.data.wording import listed, quoted
from core.errors import InputError
from core.notation import count

if TYPE_CHECKING:  # it is compiled code, which a browser need not fetch for other files
    from python_calamine import CalamineSheet, CalamineWorkbook

_ZIP = b"PK\x03\x04"  # how XLSX and ODS files start
_XLS = b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def sheet_names(content: bytes, name: str) -> tuple[str, ...]:
    """A workbook's sheets. Any other file has none."""
    if not is_workbook(content):
        return ()
    with _workbook(content, name) as (book, _):
        return tuple(_sheets(book))


def read_workbook(content: bytes, name: str, options: ReadOptions) -> Grid:
    with _workbook(content, name) as (book, layouts):
        titles = _sheets(book)
        if options.sheet is not None and options.sheet not in titles:
            raise InputError(f"{name} has no sheet called {quoted(options.sheet)}. It has {listed(titles)}.")

        def load(title: str) -> CalamineSheet:
            _check_span(layouts.get(title, Layout()), name)
            return book.get_sheet_by_name(title)

        tables = filter(_holds_table, (load(title) for title, is_visible in titles.items() if is_visible))
        sheet = load(options.sheet) if options.sheet else next(tables, None) or load(next(iter(titles)))
        layout, stored = layouts.get(sheet.name, Layout()), set[str]()
        rows = list(within_limits(_text_rows(sheet, stored), name))
        notices = _fill_merged(rows, sheet.merged_cell_ranges or layout.merged)
    if not options.sheet and len(titles) > 1:
        which = f"Of {count(len(titles), 'sheet')}, {quoted(sheet.name)} is read."
        notices.append(f"{which} Choose another with {options.control('sheet')}.")
    hidden = layout.hidden if sheet.name in layouts else None
    return Grid(rows, notices=tuple(notices), hidden=hidden, stored=frozenset(stored))


@contextmanager
def _workbook(content: bytes, name: str) -> Iterator[tuple[CalamineWorkbook, dict[str, Layout]]]:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        layouts = _layouts(ZipFile(io.BytesIO(content)), name) if content.startswith(_ZIP) else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            yield book, layouts
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError:
        raise InputError(f"{name} is locked with a password. Save a copy without one.") from None
    except BaseException:  # from zipfile, zlib, the XML parser or calamine, whose panic is no Exception
        raise InputError(
            f"{name} is damaged, or is not an XLSX, XLS or ODS workbook. Save it as {FORMATS}."
        ) from None


def _layouts(archive: ZipFile, name: str) -> dict[str, Layout]:
    """Each sheet's, by its title, once the workbook is known to be within the limits."""
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES // 1000**2} MB.")
    if is_ods := "content.xml" in archive.namelist():
        layouts = ods_layouts(archive)
        for layout in layouts.values():  # calamine loads them all as it opens the file
            _check_span(layout, name)
    else:
        parts = [part for part in archive.namelist() if part.startswith("xl/worksheets/")]
        layouts = {
            part.rpartition("/")[2]: xlsx_layout(archive, part) for part in parts if part.endswith(".xml")
        }
    if any(layout.rows > MOST_ROWS for layout in layouts.values()):
        raise too_many_rows(name)
    titles = {title: title for title in layouts} if is_ods else xlsx_titles(archive)
    return {titles[key]: layout for key, layout in layouts.items() if key in titles}


def _check_span(layout: Layout, name: str) -> None:
    if layout.width > WIDEST:
        raise too_many_columns(name)
    if layout.height * layout.width > limits.SHEET_CELLS:
        raise InputError(
            f"A sheet of {name} reaches row {layout.height:,} and column {layout.width:,}, past the limit of "
            f"{limits.SHEET_CELLS:,} cells. Delete any stray cells below the table, or save it as CSV."
        )


def _sheets(book: CalamineWorkbook) -> dict[str, bool]:
    """The titles of the sheets that have cells, and whether each is visible."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = (sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)
    return {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}


def _holds_table(sheet: CalamineSheet) -> bool:
    return sum(sum(map(bool, cells)) > 1 for _, cells in islice(_text_rows(sheet, set()), TITLE_ROWS)) > 1


def _text_rows(sheet: CalamineSheet, stored: set[str]) -> Iterator[Row]:
    """From A1. The texts of the numbers that have a fraction are added to `stored`."""

    @lru_cache(maxsize=2**16, typed=True)  # equal cells become one string, and TRUE is not 1
    def text(value: object) -> str:
        if isinstance(value, float):
            shown = number_text(value)
            if "." in shown:
                stored.add(shown)
            return shown
        return str(value).upper() if isinstance(value, bool) else tidy(str(value))

    if sheet.start is not None:
        margin = [""] * sheet.start[1]
        for line, values in enumerate(sheet.iter_rows(), 1):
            yield line, [] if values.count("") == len(values) else [*margin, *map(text, values)]


def _fill_merged(rows: list[Row], areas: list[Area]) -> list[str]:
    """Give each cell of a merged area its value. A title, a note or a group's name stays in one column."""
    sizes = [sum(map(bool, cells)) for _, cells in rows] if areas else [0]
    header = sizes.index(max(sizes, default=0)) if rows else 0
    lines = []
    for (top, left), (bottom, right) in areas:
        if top < len(rows) and any(value := rows[top][1][left : left + 1]):
            is_data = top > header and sizes[top] > 1
            across = [place for place, title in enumerate(rows[header][1]) if title and left < place <= right]
            for _, cells in rows[top : bottom + 1]:
                for place in [left, *(across if is_data else [])] if cells else []:
                    cells[place] = value[0]
            lines += [top + 1] * is_data
    return (
        [f"A merged cell gives its value to all that it covers, first on line {min(lines)}."] if lines else []
    )
