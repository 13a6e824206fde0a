"""A file's rows of text, tidied and held to the limits, whatever its format."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from core import limits
from core.errors import InputError

TITLE_ROWS = 50  # the most that may stand above a header
SAMPLE = 200  # the rows that show what kind of thing a column holds
MOST_ROWS = limits.ROWS + 1  # with the header
MOST_LINES = 2**20  # with the empty ones: all that a spreadsheet has
WIDEST = 5 * limits.COLUMNS  # with the empty ones
FORMATS = "CSV, TSV, TXT, XLSX, XLS, ODS or ARFF"
_BARE = re.compile(r"[-+.0-9A-Za-z_]*")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]")

Row = tuple[int, list[str]]  # a line number, and the cells


@dataclass(frozen=True, eq=False, kw_only=True)
class Facts:
    """What is known of a file besides its text."""

    notices: tuple[str, ...] = ()
    separator: str | None = None  # None for a workbook and for ARFF
    encoding: str | None = None
    # The columns whose type the file states: None for numbers, or else the categories, if it lists any.
    declared: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)
    target: str | None = None  # if the file states it
    count: str | None = None  # likewise, the column of counts
    aside: Mapping[str, str] = field(default_factory=dict)  # the columns that it keeps out of sight, and how
    stored: frozenset[str] = frozenset()  # the cells that a workbook holds as numbers with a fraction


@dataclass(frozen=True, eq=False)
class Grid(Facts):
    """A file's rows, before any is known to be the header."""

    rows: list[Row]
    names: tuple[str, ...] = ()  # ARFF only, which has no header among its rows
    hidden: Container[int] | None = ()  # the places of a sheet's hidden columns. None if they are not known

    @property
    def facts(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Facts)}


def too_large(name: str) -> InputError:
    return InputError(f"{name} is larger than the limit of {limits.FILE_BYTES // 1000**2} MB.")


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} has more than the limit of {limits.ROWS:,} rows.")


def too_many_columns(name: str) -> InputError:
    return InputError(f"{name} has more than the limit of {limits.COLUMNS} columns.")


def tidy(cell: str) -> str:
    """A cell without padding, line breaks, invisible marks, or the apostrophe that disarms a formula."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = " ".join(cell.split())
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) and not cell.endswith("'") else cell


def within_limits(rows: Iterable[Row], name: str) -> Iterator[Row]:
    filled = 0
    for line, cells in rows:
        filled += any(cells)
        if filled > MOST_ROWS:
            raise too_many_rows(name)
        if len(cells) > limits.COLUMNS and (
            len(cells) - cells.count("") > limits.COLUMNS or any(cells[WIDEST:])
        ):
            raise too_many_columns(name)
        yield line, cells[:WIDEST]


def tidied(rows: Iterable[Row]) -> list[Row]:
    shared = cache(tidy)  # equal cells become one string, which keeps a large table small

    def is_done(cells: list[str]) -> bool:
        """Long measurements have nothing to tidy and seldom repeat, so looking each one up is wasted."""
        text = "".join(cells)
        return len(text) > 6 * len(cells) and bool(_BARE.fullmatch(text))

    return [(line, cells if is_done(cells) else list(map(shared, cells))) for line, cells in rows]
