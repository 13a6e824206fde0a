"""A Dataset as plain lists and dictionaries, to travel in a link or a file as JSON.

{"name": "t", "features": [{"name": "x"}], "target": {"name": "y", "categories": ["a", "b"]},
 "rows": [[1.5, "a"], [null, "b"]]}

A row holds its features and then its target. null is a missing value, and false a category that the
training table does not have. "row_numbers" and "notices" are there only when they say something.
"""

import math
import sys
from typing import Any

import numpy as np

from core import limits
from core.data.dataset import UNSEEN, Column, Dataset
from core.data.reader.grid import too_many_columns, too_many_rows
from core.data.wording import quoted
from core.errors import InputError


def to_plain(data: Dataset) -> dict[str, Any]:
    every = (*data.features, data.target)
    plain: dict[str, Any] = {
        "name": data.name,
        "features": [_plain_column(column) for column in data.features],
        "target": _plain_column(data.target),
        "rows": [list(map(_plain_cell, every, row)) for row in np.column_stack([data.X, data.y]).tolist()],
    }
    if not np.array_equal(data.row_numbers, np.arange(1, len(data) + 1)):
        plain["row_numbers"] = data.row_numbers.tolist()
    if data.notices:
        plain["notices"] = list(data.notices)
    return plain


def from_plain(plain: object, validation: bool = False) -> Dataset:
    """The table that `to_plain` wrote. Only `validation` rows may have unseen values or a single class."""
    known = {"name", "features", "target", "rows", "row_numbers", "notices"}
    if not isinstance(plain, dict) or not known.issuperset(plain) or not _is_text(plain.get("name")):
        raise _damaged("it needs a name, features, a target and rows, and nothing else")
    name, features, rows = plain["name"], plain.get("features"), plain.get("rows")
    if not (isinstance(features, list) and features and isinstance(rows, list) and rows):
        raise _damaged("it needs at least one feature and one row")
    if len(features) >= limits.COLUMNS:
        raise too_many_columns("The saved table")
    if len(rows) > limits.ROWS:
        raise too_many_rows("The saved table")
    target = _column(plain.get("target"), limits.CLASSES)
    every = [*(_column(feature, limits.CATEGORIES) for feature in features), target]
    if len({column.name for column in every}) < len(every):
        raise _damaged("two columns have the same name")
    if not all(isinstance(row, list) and len(row) == len(every) for row in rows):
        raise _damaged(f"every row needs {len(every)} cells")
    *X, y = (_values(c, cells, validation) for c, cells in zip(every, zip(*rows, strict=True), strict=True))
    if not all(abs(value) <= limits.TARGET_SIZE for value in y):
        raise _damaged(f"every row needs a target, within ±{limits.TARGET_SIZE:g}")
    if not validation and not target.is_numeric and len(set(y)) < 2:
        raise _damaged("it has only one class")
    numbers, notices = plain.get("row_numbers", list(range(1, len(rows) + 1))), plain.get("notices", [])
    if not (isinstance(numbers, list) and len(numbers) == len(rows) and all(map(_is_row_number, numbers))):
        raise _damaged(f"every row needs a row number from 1 to {limits.ROWS:,}")
    if not (isinstance(notices, list) and all(map(_is_text, notices))):
        raise _damaged("its notices must be text")
    arrays = np.column_stack(X), np.array(y), np.array(numbers, dtype=np.intp)
    return Dataset(name, tuple(every[:-1]), target, *arrays, tuple(notices))


def _plain_column(column: Column) -> dict[str, Any]:
    if column.categories is None:
        return {"name": column.name}
    return {"name": column.name, "categories": list(column.categories)}


def _plain_cell(column: Column, value: float) -> str | float | None:
    if math.isnan(value):
        return None
    if column.categories is None:
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    return False if value == UNSEEN else column.categories[int(value)]


def _damaged(reason: str) -> InputError:
    return InputError(f"The saved table cannot be used: {reason}.")


def _is_text(value: object) -> bool:
    # JSON can spell half of a surrogate pair, which no page or terminal can show.
    return isinstance(value, str) and value != "" and not any("\ud800" <= c <= "\udfff" for c in value)


def _is_row_number(value: object) -> bool:
    return type(value) is int and 1 <= value <= limits.ROWS


def _column(plain: object, most: int) -> Column:
    if not isinstance(plain, dict) or set(plain) - {"categories"} != {"name"} or not _is_text(plain["name"]):
        raise _damaged("a column needs a name, may have categories, and has nothing else")
    if "categories" not in plain:
        return Column(plain["name"])
    name, categories = plain["name"], plain["categories"]
    texts = isinstance(categories, list) and all(map(_is_text, categories))
    if not texts or not 1 <= len(set(categories)) == len(categories) <= most:
        raise _damaged(f"{quoted(name)} needs 1 to {most:,} different texts as its categories")
    return Column(name, tuple(categories))


def _values(column: Column, cells: tuple[object, ...], allow_unseen: bool) -> list[float]:
    codes = {text: float(code) for code, text in enumerate(column.categories or ())}

    def value(cell: object) -> float:
        if cell is None:
            return math.nan
        if isinstance(cell, str) and cell in codes:
            return codes[cell]
        if cell is False and allow_unseen and codes:
            return float(UNSEEN)
        if (
            column.is_numeric
            and (type(cell) is int or type(cell) is float)
            and abs(cell) <= sys.float_info.max
        ):
            return float(cell)
        kind = "finite numbers" if column.is_numeric else "its own categories"
        raise _damaged(f"{quoted(column.name)} may hold only {kind}")

    return list(map(value, cells))
