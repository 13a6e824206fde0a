"""A column of counts: each line stands for that many copies of its row."""

import re
from dataclasses import replace

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.options import ReadOptions
from core.data.reader import columns, roles
from core.data.reader.cells import Cells
from core.data.wording import quoted
from core.errors import InputError
from core.notation import count

_COUNTED = "(rows|cases|instances|examples|samples|records|observations|tuples)"
_COUNT_NAME = re.compile(
    rf"counts?|cnt|freq(uency)?|n|((n|num|number|no\.?|#)[ _]?(of[ _])?)?{_COUNTED}|(row|instance)[ _]count"
    "|anzahl|effectif|frecuencia|frequência|计数|频数",
    re.IGNORECASE,
)


def _read_counts(table: Cells, column: str, name: str, options: ReadOptions) -> list[int]:
    """How many rows each line stands for."""
    numbers = columns.scan(table, column, options)
    columns.check_decimal_mark(table, column, numbers, options)
    if (wrong := _first_wrong(numbers.values)) is not None:
        raise InputError(
            f"{quoted(column)} of {name} must hold counts, which are whole and not negative, "
            f"but it has {columns.where(table, column, wrong)}."
        )
    counts = [int(number) for number in numbers.values.tolist()]
    if not any(counts):
        raise InputError(f"Every count in {quoted(column)} is 0, so {name} has no rows.")
    if sum(counts) > limits.ROWS:
        raise InputError(
            f"The counts of {name} add up to more than the limit of {limits.ROWS:,} rows. "
            f"If {quoted(column)} holds no counts, name it in "
            f"{options.control('features')} or {options.control('target')}."
        )
    return counts


def written_out(table: Cells, name: str, options: ReadOptions) -> Cells:
    """The table with each row as often as it is counted, if a column counts them."""
    column = options.count or table.count
    if column is None:
        return table
    counts = _read_counts(table, column, name, options)
    notice = (
        f"With the counts in {quoted(column)}, {count(len(counts), 'line')} make {count(sum(counts), 'row')}."
    )
    return replace(table.take(counts), notices=(*table.notices, notice), count=column)


def evident_counts(table: Cells, options: ReadOptions) -> str | None:
    """The counts of a frequency table, whose lines are different combinations of a few labels."""
    chosen = (options.target, *(options.features or ()), *options.numeric, *options.categorical)
    named = [column for column in _like_counts(table, options) if column not in chosen]
    if len(named) != 1:
        return None
    others = [
        column
        for column in table.header
        if column not in named
        and not roles.why_no_feature(table, column, columns.scan(table, column, options))
    ]
    lines = set(zip(*map(table.column, others), strict=True))
    repeat = all(len(set(table.column(column))) <= 0.6 * len(table.lines) for column in others)
    return named[0] if len(others) > 1 and len(lines) == len(table.lines) and repeat else None


def offer_counts(table: Cells, options: ReadOptions) -> list[str]:
    """A notice for a column that could be counts, unless one is in use."""
    return [
        f"Column {quoted(column)} looks like counts. If each line stands for that many rows, "
        f"name it in {options.control('count')}."
        for column in (_like_counts(table, options) if table.count is None else ())
    ]


def _like_counts(table: Cells, options: ReadOptions) -> list[str]:
    named = filter(_COUNT_NAME.fullmatch, table.header)
    return [column for column in named if _first_wrong(columns.scan(table, column, options).values) is None]


def _first_wrong(values: Floats) -> int | None:
    is_count = np.isfinite(values) & (values >= 0) & (values == np.floor(values))
    return None if is_count.all() else int(is_count.argmin())
