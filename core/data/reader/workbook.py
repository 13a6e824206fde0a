"""XLSX workbooks, through openpyxl."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

from core import limits
from core.data.options import ReadOptions
from core.data.reader.grid import (
    FORMATS,
    MOST_LINES,
    MOST_ROWS,
    TITLE_ROWS,
    WIDEST,
    Grid,
    Row,
    tidied,
    too_many_rows,
    within_limits,
)
from core.data.wording import listed, quoted
from core.errors import InputError
from core.explain.worked import count


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def sheet_names(content: bytes, name: str) -> tuple[str, ...]:
    """A workbook's sheets. Any other file has none."""
    if not is_workbook(content):
        return ()
    with _workbook(content, name) as book:
        return tuple(sheet.title for sheet in book.worksheets)


def read_workbook(content: bytes, name: str, options: ReadOptions) -> Grid:
    with _workbook(content, name) as book:
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if options.sheet is not None and options.sheet not in sheets:
            raise InputError(f"{name} has no sheet called {quoted(options.sheet)}. It has {listed(sheets)}.")
        visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
        tables = (title for title in visible if _holds_table(sheets[title]))
        chosen = options.sheet or next(tables, next(iter(sheets)))
        rows = tidied(within_limits(_sheet_rows(sheets[chosen]), name))
    while rows and not any(rows[-1][1]):
        rows.pop()
    width = max((len(cells) for _, cells in rows), default=0)
    rows = [(line, cells + [""] * (width - len(cells)) if cells else []) for line, cells in rows]
    if options.sheet or len(sheets) == 1:
        return Grid(rows)
    which = f"Of {count(len(sheets), 'sheet')}, {quoted(chosen)} is read."
    return Grid(rows, (f"{which} Choose another with {options.control('sheet')}.",))


@contextmanager
def _workbook(content: bytes, name: str) -> Iterator[Any]:
    import openpyxl

    try:
        _check_archive(zipfile.ZipFile(io.BytesIO(content)), name)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            yield openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
    except InputError:
        raise
    except Exception:  # a damaged archive fails in zipfile, zlib, the XML parser or openpyxl, each in its way
        raise InputError(f"{name} is damaged, or is not an XLSX workbook. Save it as {FORMATS}.") from None


def _check_archive(archive: zipfile.ZipFile, name: str) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES // 1000**2} MB.")
    # Counting the rows that end in a value takes a moment, where parsing them takes many seconds.
    for part in archive.namelist():
        if part.startswith("xl/worksheets/"):
            with archive.open(part) as sheet:
                blocks = iter(lambda: sheet.read(2**22), b"")
                if sum(block.count(b"</c></row>") for block in blocks) > MOST_ROWS:
                    raise too_many_rows(name)


def _holds_table(sheet: Any) -> bool:
    return sum(sum(map(bool, cells)) > 1 for _, cells in islice(_sheet_rows(sheet), TITLE_ROWS)) > 1


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), MOST_LINES), 1):
        if values[WIDEST:].count(None) == len(values[WIDEST:]):
            values = values[:WIDEST]
        cells = [_cell_text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        yield line, cells


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(value)
