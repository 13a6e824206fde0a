"""The header and the text cells of any supported file: where the table is, and whether it is whole."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from core import limits
from core.data.numbers import GAP_WORDS, decimal_mark, is_gap, is_number
from core.data.options import AUTOMATIC, NO_HEADER, WHITESPACE, ReadOptions
from core.data.reader.formats import read_grid
from core.data.reader.grid import SAMPLE, TITLE_ROWS, Facts, Grid, Row, too_many_columns, too_many_rows
from core.data.reader.header import even_from, find_top, name_key
from core.data.reader.orange import is_orange, read_orange
from core.data.wording import listed, quoted
from core.errors import InputError
from core.notation import count

_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|soma|suma|average|mean|合计|总计):?", re.IGNORECASE)
_RULE = re.compile(r":?[-=]{3,}:?|")


@dataclass(frozen=True, eq=False)
class Cells(Facts):
    """A table of text. Names are distinct, cells are trimmed, and a missing value is as it was typed."""

    header: tuple[str, ...]
    columns: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]  # each row's line in the file
    header_row: int | None = None  # its line, NO_HEADER, or None where the format has no such line
    may_hide_columns: bool = False  # without our knowing, as XLS does

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark that the table as a whole shows, if it shows one."""
        sample = set(chain.from_iterable(column[: 10 * SAMPLE] for column in self.columns))
        return decimal_mark(sample - self.stored)

    @cached_property
    def gap_words(self) -> set[str]:
        """Which of NA and its like the table uses for a missing number."""
        distinct = (set(column) for column in self.columns if not GAP_WORDS.isdisjoint(column))
        numeric = (cells for cells in distinct if _are_numbers(cells))
        return {word for cells in numeric for word in GAP_WORDS & cells}

    def column(self, name: str) -> tuple[str, ...]:
        return self.columns[self.header.index(name)]

    def find(self, name: str) -> str | None:
        """The column with this name, or else the only one that differs from it in case or spacing."""
        if name in self.header:
            return name
        alike = [other for other in self.header if name_key(other) == name_key(name)]
        return alike[0] if len(alike) == 1 else None

    def is_categorical(self, name: str) -> bool:
        """Whether the file says so."""
        return self.declared.get(name) is not None

    def take(self, keep: Sequence[int]) -> "Cells":
        """Each row so many times. A truth value keeps it or drops it."""
        if set(keep) == {1}:
            return self
        rows = [row for row, copies in enumerate(keep) for _ in range(copies)]
        columns = tuple(tuple(map(column.__getitem__, rows)) for column in self.columns)
        return replace(self, columns=columns, lines=tuple(map(self.lines.__getitem__, rows)))


def read_cells(
    content: bytes,
    name: str,
    options: ReadOptions = AUTOMATIC,
    expected: Collection[str] = (),
    keep_empty_rows: bool = False,
) -> Cells:
    """At least one row and one column. A line with the `expected` column names is the header."""
    grid = read_grid(content, name, options)
    if grid.names:
        return _as_declared(grid, name)
    if options.header_row in (None, 1) and is_orange(grid):
        grid, options = read_orange(grid), replace(options, header_row=1)
    filled = [row for row in grid.rows if any(row[1])]
    if not filled:
        raise InputError(f"{name} is empty.")
    top, has_header, notices = find_top(filled, name, options, expected)
    first_line, first = filled[top]
    body = [row for row in grid.rows if row[0] >= max(first_line + has_header, options.first_row or 0)]
    body = _rows_of_data(body, first if has_header else None, len(first), keep_empty_rows, notices)
    if not body:
        raise InputError(f"{name} has a header and no rows of data.")
    if len(body) > limits.ROWS:
        raise too_many_rows(name)
    _make_even(filled[top], body, name, grid, options)
    names, columns = _columns(first if has_header else [""] * len(first), body, notices)
    header = tuple(names.values())
    if len(header) > limits.COLUMNS:
        raise too_many_columns(name)
    _check_separator(grid, columns, body, name, options)
    hidden = [column for place, column in names.items() if place in (grid.hidden or ())]
    aside = {**grid.aside, **dict.fromkeys(hidden, "it is hidden in the sheet")}
    facts = replace(grid, notices=(*grid.notices, *notices), aside=aside).facts
    lines, header_row = tuple(line for line, _ in body), first_line if has_header else NO_HEADER
    return Cells(header, columns, lines, header_row, may_hide_columns=grid.hidden is None, **facts)


def _as_declared(grid: Grid, name: str) -> Cells:
    if not grid.rows:
        raise InputError(f"{name} has no rows of data.")
    lines, rows = zip(*grid.rows, strict=True)
    return Cells(grid.names, tuple(zip(*rows, strict=True)), lines, **grid.facts)


def _are_numbers(cells: set[str]) -> bool:
    present = [cell for cell in cells if not is_gap(cell)]
    return bool(present) and all(map(is_number, present))


def is_unnamed(column: str) -> bool:
    return bool(re.fullmatch(r"column \d+", column))


def _rows_of_data(
    rows: list[Row], header: list[str] | None, width: int, keep_empty: bool, notices: list[str]
) -> list[Row]:
    """The rows without empty ones, rules, repeats of the header and a last row of totals."""
    while rows and not any(rows[-1][1]) and not (keep_empty and len(rows[-1][1]) >= width):
        rows.pop()
    kept, empty, other = [], [], []
    for line, cells in rows:
        if not any(cells):
            if keep_empty and max(len(cells), 1) >= width:
                kept.append((line, [""] * width))
            else:
                empty.append(line)
        elif (cells == header and width > 1) or (not kept and all(map(_RULE.fullmatch, cells))):
            other.append(line)
        else:
            kept.append((line, cells))
    if len(kept) > 2 and not keep_empty and _is_total(kept):
        notices.append(f"Line {kept.pop()[0]} is a row of totals, and is skipped.")
    if empty:
        notices.append(f"Skipped {count(len(empty), 'empty row')}, first on line {empty[0]}.")
    if other:
        notices.append(f"Skipped {count(len(other), 'line')} of header or ruling, first line {other[0]}.")
    return kept


def _is_total(rows: list[Row]) -> bool:
    *above, (_, last) = rows
    label = next(filter(None, last))
    named = bool(_TOTAL.fullmatch(label)) and any(map(is_number, last))
    return named and not any(label in cells for _, cells in above)


def _how_to_mend(rows: list[Row], grid: Grid, options: ReadOptions) -> str:
    advice = f"Mend the line, or check {options.control('separator')}"
    if grid.separator == WHITESPACE:
        advice = 'Put "quotes" around each name or value that has a space, and ? for a missing value'
    if 0 < (top := even_from(rows)) <= min(TITLE_ROWS, len(rows) - 2):
        advice += f". If the data start on line {rows[top][0]}, say so with {options.control('first_row')}"
    return advice


def _make_even(top: Row, body: list[Row], name: str, grid: Grid, options: ReadOptions) -> None:
    """Rows may differ in length only by empty cells past the last column."""
    top_line, first = top
    width, needed = len(first), max(place + 1 for place, cell in enumerate(first) if cell)
    for line, cells in body:
        if len(cells) < needed or any(cells[width:]):
            raise InputError(
                f"Line {line} of {name} has {count(len(cells), 'field')}, but line {top_line} has {width}. "
                f"{_how_to_mend([top, *body], grid, options)}."
            )
        cells[width:] = []
        cells += [""] * (width - len(cells))


def _columns(
    titles: list[str], body: list[Row], notices: list[str]
) -> tuple[dict[int, str], tuple[tuple[str, ...], ...]]:
    """The names, by their place in the file, and the columns: those that have a name or a value."""
    columns = list(zip(*(cells for _, cells in body), strict=True))
    names: dict[int, str] = {}
    for place, title in enumerate(titles):
        if title or any(columns[place]):
            wanted = unique = title or f"column {len(names) + 1}"
            copy = 1
            while unique in names.values() or (unique != title and unique in titles):
                copy += 1
                unique = f"{wanted} ({copy})"
            names[place] = unique
    if renamed := [new for place, new in names.items() if titles[place] not in ("", new)]:
        notices.append(f"Repeated column names are numbered: {listed(renamed)}.")
    return names, tuple(columns[place] for place in names)


def _check_separator(
    grid: Grid, columns: Sequence[Sequence[str]], body: list[Row], name: str, options: ReadOptions
) -> None:
    """A file that mixes tabs with runs of spaces splits evenly at its tabs, into too few columns."""
    if options.separator or grid.separator != "\t":
        return
    for column in columns:
        if all(sum(map(is_number, cell.split())) > 1 and not is_number(cell) for cell in column[:SAMPLE]):
            raise InputError(
                f"Line {body[0][0]} of {name} has several numbers in one cell: {quoted(column[0])}. "
                f"If spaces separate columns too, set {options.control('separator')} to whitespace. "
                "If not, set it to tab."
            )
