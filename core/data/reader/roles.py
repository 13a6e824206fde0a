"""What a column is for: the target, a feature, or something that only tells the rows apart."""

import re

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Column
from core.data.numbers import MISSING, Numbers, number_text
from core.data.options import ReadOptions
from core.data.reader import columns
from core.data.reader.cells import Cells, is_unnamed
from core.data.reader.columns import Coded
from core.data.wording import quoted
from core.errors import InputError

_FEW_VALUES = 10  # a numeric target with no more than these, each in two rows on average, holds classes
_FEWEST_COUNTED = 5  # in fewer rows, 1, 2, 3, ... may be chance
_FEWEST_NAMED = 8  # in fewer rows, cells that all differ may be chance
_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|[rt]id|no\.?|n[r°º]\.?|#|index|row|unnamed: 0|rownames|编号|序号)"
    r"|.*[a-z]I[dD]"
)
_AXIS_NAME = re.compile(r"[xyz]_?\d*|X_?\d+")


def read_target(table: Cells, name: str, options: ReadOptions) -> Coded:
    """Classes in sorted or declared order, or the numbers to predict. NaN where a row has neither."""
    numbers, regression = columns.scan(table, name, options), options.regression
    if regression is None and (table.is_categorical(name) or name in options.categorical):
        regression = False
    elif regression is None and name in table.declared:
        regression = True
    if regression and numbers.words and not (numbers.count and name in options.numeric):
        word = columns.where(table, name, numbers.words[0])
        raise InputError(
            f"Regression needs a numeric target, but {quoted(name)} has {word}. "
            f"Choose another column with {options.control('target')}."
        )
    if regression or name in options.numeric:
        coded = columns.as_numbers(table, name, numbers, options)
    elif table.declared.get(name) or (regression is False and numbers.words) or _has_few_units(numbers):
        coded = columns.as_categories(table, name, options, name)
    else:
        coded = columns.infer(table, name, numbers, options, name)
    return _numeric_target(coded, regression, options) if coded.column.is_numeric else coded


def _has_few_units(numbers: Numbers) -> bool:
    """Classes such as '1 star' or '10%' keep their names."""
    return bool(numbers.unit) and _has_few_values(numbers.values[~np.isnan(numbers.values)])


def _has_few_values(values: Floats) -> bool:
    return len(np.unique(values)) <= min(_FEW_VALUES, max(2, len(values) // 2))


def _numeric_target(coded: Coded, regression: bool | None, options: ReadOptions) -> Coded:
    name, known = coded.column.name, ~np.isnan(coded.values)
    levels, notices = np.unique(coded.values[known]), coded.notices
    if regression is None:
        may_be_codes = len(levels) <= _FEW_VALUES and not (levels % 1).any()
        regression = not (_has_few_values(coded.values[known]) or (options.wants_classes and may_be_codes))
        task = "a number to predict" if regression else "classes"
        notices += (
            f"The target {quoted(name)} has {len(levels):,} different numbers, and is taken as {task}. "
            f"Change that with {options.control('regression')}.",
        )
    if not regression:
        codes = np.where(known, np.searchsorted(levels, coded.values), np.nan)
        return Coded(Column(name, tuple(map(number_text, levels))), codes, notices)
    if (np.abs(levels) > limits.TARGET_SIZE).any():
        raise InputError(f"The target {quoted(name)} has numbers past the limit of ±{limits.TARGET_SIZE:g}.")
    return Coded(coded.column, coded.values, notices)


def why_no_feature(table: Cells, name: str, numbers: Numbers) -> str | None:
    """Why a column is not meant to be learnt from, if its name or its kind shows that."""
    cells = table.column(name)
    if name in table.aside:
        return table.aside[name]
    if name in table.declared:
        return None
    if columns.holds_dates(table, name, numbers):
        return "it holds dates"
    is_corner = name == table.header[0] and is_unnamed(name) and not is_unnamed(table.header[1])
    if not is_corner and not _ID_NAME.fullmatch(name):
        return None
    different = len(set(cells) - MISSING)
    is_whole = not numbers.words and bool((np.nan_to_num(numbers.values, posinf=0, neginf=0) % 1 == 0).all())
    if not is_corner and different >= 0.9 * len(cells) and (is_whole or numbers.words):
        return "it is an ID"
    if is_corner and (is_whole or (numbers.words and different == len(cells))):
        return "it has no name, like the row labels of R and pandas"
    return None


def why_like_an_id(table: Cells, name: str, numbers: Numbers) -> str | None:
    """Why a column's values would only let a tree learn the rows by heart, if they would."""
    cells = table.column(name)
    if name in table.declared:
        return None
    if len(cells) >= _FEWEST_COUNTED and not _AXIS_NAME.fullmatch(name) and _counts_rows(cells, numbers):
        return "it counts the rows"
    if 2 * len(numbers.words) > len(cells) >= _FEWEST_NAMED and len(set(cells) - MISSING) == len(cells):
        return "it has a different text in every row, like an ID"
    return None


def is_no_target(table: Cells, target: Coded, options: ReadOptions) -> bool:
    """Whether it only names the rows, or dates them."""
    name = target.column.name
    if len(table.lines) < _FEWEST_NAMED or name in table.declared:
        return False
    return is_nearly_an_id(target) or bool(why_no_feature(table, name, columns.scan(table, name, options)))


def is_nearly_an_id(feature: Coded) -> bool:
    """Whether its categories have fewer than two rows each, on average."""
    if feature.column.is_numeric:
        return False
    sizes = np.unique(feature.values[~np.isnan(feature.values)], return_counts=True)[1]
    return len(sizes) >= _FEWEST_NAMED and 2 * len(sizes) > sizes.sum()


def _counts_rows(cells: tuple[str, ...], numbers: Numbers) -> bool:
    """1, 2, 3, ... or 0, 1, 2, ... or D1, D2, D3, ... In a longer table they may be shuffled."""
    if numbers.unit:
        return False
    if numbers.words:
        stem = cells[0].rstrip("0123456789")
        return all(cell.removeprefix(stem).lstrip("0") == str(row) for row, cell in enumerate(cells, 1))
    values = np.sort(numbers.values) if len(cells) >= _FEWEST_NAMED else numbers.values
    return any(np.array_equal(values, np.arange(len(cells)) + start) for start in (0, 1))
