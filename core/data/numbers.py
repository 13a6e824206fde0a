"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, −3, (3), 1e-8, $12, 40%, 7 cm."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats

_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
MISSING = frozenset(("", "?", "<NA>", *_ERRORS))
# Among numbers these are gaps too. Among words they are categories.
_NO_NUMBER = frozenset(("na", "n/a", "n.a.", "<na>", "nan", "null", "none", "-", "--", "−", "–", "—", "."))
# Those that programs write for a missing word as well.
GAP_WORDS = frozenset(("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null"))
TRUTHS = {"true": "1", "false": "0"}
_POINT_CURRENCIES = ("$", "£", "¥", "₹")  # in their amounts, a comma before three digits groups thousands
FEW_WORDS = 2  # different ones among measurements stand for gaps, as "unknown" does, however common they are
_MANY = 10  # more different cells than a set of grades has, such as 1 star to 5 star and unrated
_INFINITE = re.compile(r"[-+−]?(inf|infinity|∞)", re.IGNORECASE)


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


_WRITTEN = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_AS_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_PLAIN = re.compile(r"[-+.0-9eE?]*")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_OWED = re.compile(r"\((.*\d.*)\)|(\d[\d.,]+)-")  # not 2-, which is a school grade
_ACCOUNTED = re.compile(r"(R?[$€£¥₹]) *(?:-|\((.*\d)\))|- *([$€£¥₹])")
_LIST_MARK = re.compile(r"\(\d+\)")
_WITH_UNIT = re.compile(
    r"([-+]?)(R?[$€£¥₹]?) ?([-+]?[\d.,](?:[\d.,'’ ]{0,30}\d)?) ?([%$€£¥₹]|°?[^\W\d_]{1,4}(?:/\w{1,3})?|°|)"
)


@dataclass(frozen=True, eq=False)
class Numbers:
    """What a column's cells are as numbers."""

    values: Floats  # (rows,): NaN for a gap and for a word
    words: tuple[int, ...] = ()  # the rows that hold neither a number nor a gap
    unsure: int | None = None  # the first row like 1,234 that nothing settles
    assumed: int | None = None  # the first row like 1,234 or 1.234 that the column itself does not settle
    unit: str = ""  # what stands beside the numbers, such as $ or cm

    @property
    def count(self) -> int:
        return int((~np.isnan(self.values)).sum())


def is_gap(cell: str) -> bool:
    """Whether a cell is a missing value in a column of numbers."""
    return cell in MISSING or cell.lower() in _NO_NUMBER


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(_ascii(cell)) for pattern in _WRITTEN.values())


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that the cells prove, as 1,5 and 1.234,5 do and 1,234 does not."""
    marks = set()
    for cell in cells:
        if "," in cell or ("." in cell and "." not in marks):
            fitting = [mark for mark, pattern in _WRITTEN.items() if pattern.fullmatch(cell)]
            if len(fitting) == 1:
                marks.add(fitting[0])
    return marks.pop() if len(marks) == 1 else None


def scan_numbers(
    cells: Sequence[str], decimal: str | None = None, stored: frozenset[str] = frozenset()
) -> Numbers:
    """Read what can be read. `decimal` settles 1,234 and 1.234 where the column itself does not.

    The `stored` cells were numbers in a workbook, not typed text, so no decimal mark applies to them.
    """
    text = "".join(cells)
    points_are_decimal = decimal == "." or "." not in text or all(c in stored for c in cells if "." in c)
    if points_are_decimal and _PLAIN.fullmatch(text):  # most columns, and much quicker
        with suppress(ValueError):
            return Numbers(np.array([math.nan if cell in MISSING else float(cell) for cell in cells]))
    bare, unit = _without_unit(_signed({cell: _ascii(cell) for cell in set(cells) if not is_gap(cell)}))
    typed = {cell: text for cell, text in bare.items() if cell not in stored}
    proven = decimal_mark(typed.values())
    mark = proven or decimal or ("." if unit in _POINT_CURRENCIES else None)
    value = {cell: _value(text, mark if mark and cell in typed else ".") for cell, text in bare.items()}
    words = {cell for cell, number in value.items() if math.isnan(number)}
    either = set() if proven else {cell for cell, text in typed.items() if _EITHER.fullmatch(text)}
    doubtful = [row for row, cell in enumerate(cells) if cell in either] if either else []
    return Numbers(
        values=np.array([value.get(cell, math.nan) for cell in cells], dtype=np.float64),
        words=tuple(row for row, cell in enumerate(cells) if cell in words) if words else (),
        unsure=None if mark else next((row for row in doubtful if "," in bare[cells[row]]), None),
        assumed=doubtful[0] if doubtful else None,
        unit=unit,
    )


def number_text(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def _ascii(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")


def _value(text: str, decimal: str) -> float:
    for mark in (decimal, "," if decimal == "." else "."):
        if _WRITTEN[mark].fullmatch(text):
            return float(text.translate(_AS_PYTHON[mark]))
    return math.inf if _INFINITE.fullmatch(text) else math.nan


def _signed(texts: dict[str, str]) -> dict[str, str]:
    """Accounts write −3.5 as (3.5) or 3.5-, and $0 as $ -. A column of just (1), (2) holds labels."""

    def signed(text: str) -> str:
        if amount := _ACCOUNTED.fullmatch(text):
            return f"-{amount[1]}{amount[2]}" if amount[2] else f"{amount[1] or amount[3]}0"
        return f"-{owed[1] or owed[2]}" if (owed := _OWED.fullmatch(text)) else text

    if all(map(_LIST_MARK.fullmatch, texts.values())):
        return texts
    return {cell: signed(text) for cell, text in texts.items()}


def _without_unit(texts: dict[str, str]) -> tuple[dict[str, str], str]:
    """Take off a unit that all numbers have. Letters need a space or varied numbers: 3G and 4G are names."""
    bare, units, words = dict(texts), set(), 0
    for cell, text in texts.items():
        if words < FEW_WORDS and len(texts) > _MANY and not re.search(r"\d", text):
            words += 1
            continue
        match = _WITH_UNIT.fullmatch(text)
        unit = match[2] + match[4] if match else ""
        units.add(unit)
        if not match or not unit or unit == "R" or len(units) > 1:
            return texts, ""
        if unit.isalpha() and " " not in text and len(texts) <= 5:
            return texts, ""
        bare[cell] = match[1] + match[3]
    return bare, "".join(units)
