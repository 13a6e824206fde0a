"""Dates as numbers that a threshold can cut: 2 July 2024 is 2024.5."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

import numpy as np

from core.arrays import Floats
from core.data.numbers import is_gap

_DAY_FIRST = ("%d %m %Y", "%d %m %y")
_MONTH_FIRST = ("%m %d %Y", "%m %d %y")
_OTHERS = ("%Y %m %d", "%d %b %Y", "%d %b %y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_TIMES = ("", " %H %M", " %H %M %S", " %I %M %p", " %I %M %S %p")
_SHAPE = re.compile(r"(\w{1,9}[-/., ]+\w{1,9}[-/., ]+|\d\d?[A-Za-z]{3})\d.{0,30}")
_BETWEEN_PARTS = re.compile(r"[-/.,: ]+|(?<=\d)(?=[A-Za-z])|(?<=[A-Za-z])(?=\d)")  # SAS writes 03MAR21


def scan_dates(cells: Sequence[str], day_first: bool | None = None) -> list[Floats]:
    """Each different way to read all of the cells as dates, in years: none, one, or for 01/02/2024 two."""
    written = [cell for cell in dict.fromkeys(cells) if not is_gap(cell)]
    if not written or not all(map(_SHAPE.fullmatch, written)):
        return []
    days = _OTHERS + (_DAY_FIRST if day_first is not False else ()) + (() if day_first else _MONTH_FIRST)
    parsers: list[Callable[[str], datetime]] = [datetime.fromisoformat]
    parsers += [partial(_parse, day + time) for day in days for time in _TIMES]
    readings: list[dict[str, float]] = []
    for parse in parsers:
        try:
            reading = {cell: _in_years(parse(cell)) for cell in written}
        except (ValueError, OverflowError):
            continue
        if reading not in readings:
            readings.append(reading)
    return [np.array([reading.get(cell, np.nan) for cell in cells]) for reading in readings]


def _parse(form: str, cell: str) -> datetime:
    return datetime.strptime(_BETWEEN_PARTS.sub(" ", cell), form)


def _in_years(moment: datetime) -> float:
    if offset := moment.utcoffset():
        moment -= offset
    start, end = datetime(moment.year, 1, 1), datetime(moment.year + 1, 1, 1)
    return moment.year + (moment.replace(tzinfo=None) - start) / (end - start)
