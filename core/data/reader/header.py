"""Where a table starts, below any titles, and whether its first line is a header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from core.data.numbers import MISSING, is_gap, is_number
from core.data.options import NO_HEADER, ReadOptions
from core.data.reader.grid import SAMPLE, TITLE_ROWS, Row
from core.data.wording import quoted
from core.errors import InputError
from core.notation import count


def name_key(name: str) -> str:
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", name).casefold())


def find_top(
    rows: list[Row], name: str, options: ReadOptions, expected: Collection[str]
) -> tuple[int, bool, list[str]]:
    """Which row starts the table, whether it is a header, and what to tell the user."""
    control = options.control("header_row")
    keys = set(map(name_key, expected))
    for top, (_, cells) in enumerate(rows[:TITLE_ROWS] if keys else ()):
        if 2 * len(keys.intersection(map(name_key, cells))) > len(keys):
            return top, True, _skipped(rows[:top], control)
    if options.first_row and not options.header_row:
        below = [top for top, (line, _) in enumerate(rows) if line >= options.first_row]
        if not below:
            raise InputError(
                f"{name} ends before line {options.first_row}. Check {options.control('first_row')}."
            )
        top, above = below[0], rows[: below[0]]
        has_header = options.header_row is None and bool(above) and _is_header_of(above[-1][1], rows[top:])
        return top - has_header, has_header, []
    if options.header_row:
        lines = [line for line, _ in rows]
        if options.header_row not in lines:
            raise InputError(f"Line {options.header_row} of {name} is empty. Choose a header with {control}.")
        return lines.index(options.header_row), True, []
    sample = [cells for _, cells in rows[: TITLE_ROWS + SAMPLE]]
    top = _below_preamble(rows[: len(sample)]) or _below_titles(sample)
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


def _is_header_of(first: list[str], rows: list[Row]) -> bool:
    below = [cells for _, cells in rows[:SAMPLE]]
    return len(first) == len(below[0]) and not _looks_like_data(first, below)


def even_from(rows: list[Row]) -> int:
    """The first of the rows from which all have as many cells as the last."""
    return next((top + 1 for top in reversed(range(len(rows))) if len(rows[top][1]) != len(rows[-1][1])), 0)


def _below_preamble(rows: list[Row]) -> int:
    """A ragged description of the columns, which ends in an empty line and perhaps a word such as "data"."""
    top = even_from(rows)
    if not 1 < top <= min(TITLE_ROWS, len(rows) - 2):
        return 0
    above, firsts = rows[:top], {cells[0] for _, cells in rows[top:]}
    last = next((line for line, cells in reversed(above) if len(cells) > 1), rows[top][0])
    is_set_apart = rows[top][0] - last > sum(line >= last for line, _ in above)
    is_ragged = len({len(cells) for _, cells in above if len(cells) > 1} - {len(rows[top][1])}) > 0
    is_prose = all(cells[0] not in firsts and " " in cells[0] for _, cells in above if len(cells) > 1)
    return top if is_set_apart and is_ragged and is_prose else 0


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


def _recurs(cell: str, place: int, rest: list[list[str]]) -> bool:
    return cell not in MISSING and any(cells[place : place + 1] == [cell] for cells in rest)


def _looks_like_data(first: list[str], rest: list[list[str]]) -> bool | None:
    """Whether the first row is like those below it. None if it is so only in part."""
    rest = [cells for cells in rest if cells != first]
    if not rest:
        return any(map(is_number, first))
    if len(first) > 2 and first[1:] in (
        [str(n) for n in range(start, start + len(first) - 1)] for start in (0, 1) if first[0] == "0" * start
    ):
        return None  # how pandas names columns that have no names
    features = list(enumerate(first[:-1]))
    if len(features) > 1 and all(not is_number(cell) and _recurs(cell, at, rest) for at, cell in features):
        return True  # even if its class occurs nowhere else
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
