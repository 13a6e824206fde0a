"""The header and the text cells of any supported file: where the table is, and whether it is whole."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, compress

from core import limits
from core.data.numbers import MISSING, decimal_mark, is_gap, is_number
from core.data.options import AUTOMATIC, NO_HEADER, ReadOptions
from core.data.reader.formats import read_grid
from core.data.reader.grid import TITLE_ROWS, Grid, Row, too_many_columns, too_many_rows
from core.data.wording import listed, quoted
from core.errors import InputError
from core.explain.worked import count

_SAMPLE = 200  # the rows that show what kind of thing a column holds
_TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|soma|suma|average|mean|合计|总计):?", re.IGNORECASE)
_RULE = re.compile(r":?[-=]{3,}:?|")


@dataclass(frozen=True, eq=False)
class Cells:
    """A table of text. Names are distinct, cells are trimmed, and a missing value is as it was typed."""

    header: tuple[str, ...]
    columns: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]  # each row's line in the file
    notices: tuple[str, ...] = ()
    header_row: int | None = None  # its line, NO_HEADER, or None where the format has no such line
    separator: str | None = None
    encoding: str | None = None
    # The columns whose type the file states: their categories, or None for numbers.
    declared: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark that the table as a whole shows, if it shows one."""
        shown = decimal_mark(set(chain.from_iterable(column[: 10 * _SAMPLE] for column in self.columns)))
        # Workbooks and ARFF store numbers with a point, whatever their text cells hold.
        return None if shown == "," and self.separator is None else shown

    def column(self, name: str) -> tuple[str, ...]:
        return self.columns[self.header.index(name)]

    def find(self, name: str) -> str | None:
        """The column with this name, or else the only one that differs from it in case or spacing."""
        if name in self.header:
            return name
        alike = [other for other in self.header if _name_key(other) == _name_key(name)]
        return alike[0] if len(alike) == 1 else None

    def take(self, keep: Sequence[bool]) -> "Cells":
        if all(keep):
            return self
        columns = tuple(tuple(compress(column, keep)) for column in self.columns)
        return replace(self, columns=columns, lines=tuple(compress(self.lines, keep)))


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
        if not grid.rows:
            raise InputError(f"{name} has no rows of data.")
        lines, rows = zip(*grid.rows, strict=True)
        columns = tuple(zip(*rows, strict=True))
        return Cells(grid.names, columns, lines, grid.notices, None, None, grid.encoding, grid.declared)
    filled = [row for row in grid.rows if any(row[1])]
    if not filled:
        raise InputError(f"{name} is empty.")
    top, has_header, notices = _find_top(filled, name, options, expected)
    first_line, first = filled[top]
    body = [row for row in grid.rows if row[0] >= first_line + has_header]
    body = _rows_of_data(body, first if has_header else None, len(first), keep_empty_rows, notices)
    if not body:
        raise InputError(f"{name} has a header and no rows of data.")
    if len(body) > limits.ROWS:
        raise too_many_rows(name)
    header, columns = _columns(filled[top], has_header, body, name, options, notices)
    if len(header) > limits.COLUMNS:
        raise too_many_columns(name)
    _check_separator(grid, columns, body, name, options)
    return Cells(
        header=header,
        columns=columns,
        lines=tuple(line for line, _ in body),
        notices=(*grid.notices, *notices),
        header_row=first_line if has_header else NO_HEADER,
        separator=grid.separator,
        encoding=grid.encoding,
    )


def is_unnamed(column: str) -> bool:
    return bool(re.fullmatch(r"column \d+", column))


def _name_key(name: str) -> str:
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", name).casefold())


def _find_top(
    rows: list[Row], name: str, options: ReadOptions, expected: Collection[str]
) -> tuple[int, bool, list[str]]:
    """Which row starts the table, whether it is a header, and what to tell the user."""
    control = options.control("header_row")
    keys = set(map(_name_key, expected))
    for top, (_, cells) in enumerate(rows[:TITLE_ROWS] if keys else ()):
        if 2 * len(keys.intersection(map(_name_key, cells))) > len(keys):
            return top, True, _skipped(rows[:top], control)
    if options.header_row:
        lines = [line for line, _ in rows]
        if options.header_row not in lines:
            raise InputError(f"Line {options.header_row} of {name} is empty. Choose a header with {control}.")
        return lines.index(options.header_row), True, []
    sample = [cells for _, cells in rows[: TITLE_ROWS + _SAMPLE]]
    top = _below_titles(sample)
    notices = _skipped(rows[:top], control)
    if options.header_row == NO_HEADER:
        return top, False, notices
    line, evidence = rows[top][0], _looks_like_data(sample[top], sample[top + 1 :])
    if evidence:
        notices.append(
            f"Line {line} looks like data, so the table is read without a header and its columns are "
            f"numbered. Change that with {control}."
        )
    elif evidence is None:
        notices.append(f"Line {line} is taken as the header, but may be data. Change that with {control}.")
    return top, not evidence, notices


def _skipped(titles: list[Row], control: str) -> list[str]:
    if not titles:
        return []
    first = quoted(next(filter(None, titles[0][1])))
    return [
        f"Skipped {count(len(titles), 'line')} above the table, from {first}. Change that with {control}."
    ]


def _below_titles(rows: list[list[str]]) -> int:
    """Titles, notes and the names of groups of columns leave some of the table's columns empty."""
    lower = rows[len(rows) // 2 :]
    fills = Counter(place for cells in lower for place, cell in enumerate(cells) if cell)
    used = sorted(place for place, filled in fills.items() if 2 * filled > len(lower))
    needed = used[1:] if len(used) > 2 else used  # a column of row labels often has no name

    def is_full(cells: list[str]) -> bool:
        return all(place < len(cells) and cells[place] for place in needed)

    full = next((top for top, cells in enumerate(rows[: TITLE_ROWS + 1]) if is_full(cells)), 0)
    if full == 0:
        return 0
    below = rows[full + 1 :]
    if below and _looks_like_data(rows[full], below) is False and _is_all_new(rows[full], below):
        return full
    # The first full row is data, so the table starts higher up: at a header or a row with gaps.
    for top, cells in enumerate(rows[:full]):
        filled = sum(map(bool, cells))
        if filled > 1 and (2 * filled > len(used) or len(cells) == len(rows[full])):
            return top
        if len(cells) > 1 and (not cells[0] or is_number(cells[0])):
            return top
    return full


def _is_all_new(first: list[str], rest: list[list[str]]) -> bool:
    return not any(a and a == b for cells in rest for a, b in zip(first, cells, strict=False))


def _looks_like_data(first: list[str], rest: list[list[str]]) -> bool | None:
    """Whether the first row is like those below it. None if it is so only in part."""
    rest = [cells for cells in rest if cells != first]
    if not rest:
        return any(map(is_number, first))
    if len(first) > 2 and first[1:] in (
        [str(n) for n in range(start, start + len(first) - 1)] for start in (0, 1) if first[0] == "0" * start
    ):
        return None  # how pandas names columns that have no names
    alike = unlike = 0
    for place, cell in enumerate(first):
        below = Counter(cells[place] for cells in rest if place < len(cells) and not is_gap(cells[place]))
        if not below or cell in MISSING:
            continue
        if 2 * sum(below[text] for text in below if is_number(text)) > below.total() and cell not in below:
            if not is_number(cell) and not is_gap(cell):
                return False
            alike += 1
        elif cell in below or is_gap(cell):
            alike += 1
        elif len(below) < below.total():
            # A class that occurs only in the first row is far more likely to be the target's name.
            unlike += len(first) if place == len(first) - 1 and min(below.values()) > 1 else 1
    return True if alike > unlike else None if alike else False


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


def _columns(
    top: Row, has_header: bool, body: list[Row], name: str, options: ReadOptions, notices: list[str]
) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """The names and the columns, without those that have neither a name nor a value."""
    top_line, first = top
    width, needed = len(first), max(place + 1 for place, cell in enumerate(first) if cell)
    for line, cells in body:
        if len(cells) < needed or any(cells[width:]):
            raise InputError(
                f"Line {line} of {name} has {count(len(cells), 'field')}, but line {top_line} has {width}. "
                f"Mend the line, or check {options.control('separator')}."
            )
        cells[width:] = []
        cells += [""] * (width - len(cells))
    titles = first if has_header else [""] * width
    columns = zip(*(cells for _, cells in body), strict=True)
    kept = [(title, column) for title, column in zip(titles, columns, strict=True) if title or any(column)]
    names: list[str] = []
    for place, (title, _) in enumerate(kept, 1):
        wanted = unique = title or f"column {place}"
        copy = 1
        while unique in names or (unique != title and unique in titles):
            copy += 1
            unique = f"{wanted} ({copy})"
        names.append(unique)
    if renamed := [new for new, (old, _) in zip(names, kept, strict=True) if old and new != old]:
        notices.append(f"Repeated column names are numbered: {listed(renamed)}.")
    return tuple(names), tuple(column for _, column in kept)


def _check_separator(
    grid: Grid, columns: Sequence[Sequence[str]], body: list[Row], name: str, options: ReadOptions
) -> None:
    """A file that mixes tabs with runs of spaces splits evenly at its tabs, into too few columns."""
    if options.separator or grid.separator != "\t":
        return
    for column in columns:
        if all(sum(map(is_number, cell.split())) > 1 and not is_number(cell) for cell in column[:_SAMPLE]):
            raise InputError(
                f"Line {body[0][0]} of {name} has several numbers in one cell: {quoted(column[0])}. "
                f"If spaces separate columns too, set {options.control('separator')} to whitespace. "
                "If not, set it to tab."
            )
