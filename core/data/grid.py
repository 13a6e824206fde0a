"""Released scripts import these from here. They are in `core.data.reader`."""

from core.data.reader.grid import (
    FORMATS,
    MOST_LINES,
    MOST_ROWS,
    TITLE_ROWS,
    WIDEST,
    Grid,
    Row,
    tidied,
    tidy,
    too_large,
    too_many_columns,
    too_many_rows,
    within_limits,
)

__all__ = [
    "FORMATS",
    "MOST_LINES",
    "MOST_ROWS",
    "TITLE_ROWS",
    "WIDEST",
    "Grid",
    "Row",
    "tidied",
    "tidy",
    "too_large",
    "too_many_columns",
    "too_many_rows",
    "within_limits",
]
