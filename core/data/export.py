"""Tables as CSV that a spreadsheet opens safely and the reader reads back."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from core.arrays import Floats
from core.data.dataset import Column, Dataset
from core.data.numbers import is_number, number_text


def to_csv(data: Dataset) -> bytes:
    """The features and then the target, with numbers at full precision."""
    columns = text_columns(data)
    return rows_to_csv([list(columns), *zip(*columns.values(), strict=True)])


def text_columns(data: Dataset) -> dict[str, list[str]]:
    """The cells of each feature and of the target. A missing value is empty."""
    pairs = zip((*data.features, data.target), (*data.X.T, data.y), strict=True)
    return {column.name: _texts(column, values) for column, values in pairs}


def rows_to_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """UTF-8 with the mark that Excel needs to see that it is."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _texts(column: Column, values: Floats) -> list[str]:
    write = number_text if column.is_numeric else column.text
    return ["" if math.isnan(value) else write(value) for value in values.tolist()]


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) and not is_number(cell) else cell
