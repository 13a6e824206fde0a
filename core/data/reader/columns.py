"""One column of text becomes numbers or categories."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.data.dataset import UNSEEN, Column
from core.data.numbers import GAP_WORDS, MISSING, Numbers, is_gap, number_text, scan_numbers
from core.data.options import ReadOptions
from core.data.reader.cells import Cells
from core.data.reader.dates import scan_dates
from core.data.wording import listed, quoted
from core.errors import InputError
from core.notation import count

# With this share of numbers, and more different ones than a set of codes has, a word is a slip.
_MOSTLY = 0.8
_CODES = 5
_AS_TYPED = str.maketrans("’−‐–—", "'----", " ")  # what a word processor makes of a keyboard's signs


@dataclass(frozen=True, eq=False)
class Coded:
    """A column with its values as a Dataset stores them: (rows,)."""

    column: Column
    values: Floats
    notices: tuple[str, ...] = ()


def scan(table: Cells, name: str, options: ReadOptions) -> Numbers:
    is_arff = table.header_row is None  # whose numbers always have a point
    decimal = "." if is_arff else options.decimal or table.decimal
    return scan_numbers(table.column(name), decimal, table.stored)


def where(table: Cells, name: str, row: int) -> str:
    return f"{quoted(table.column(name)[row])} on line {table.lines[row]}"


def holds_dates(table: Cells, name: str, numbers: Numbers) -> bool:
    return not numbers.count and bool(scan_dates(table.column(name)))


def infer(table: Cells, name: str, numbers: Numbers, options: ReadOptions) -> Coded:
    """Numbers if every cell is one or is missing, and otherwise categories."""
    if not np.isfinite(numbers.values).any():
        return as_categories(table, name, options)
    if not numbers.words:
        return as_numbers(table, name, numbers, options)
    word = where(table, name, numbers.words[0])
    different = len(np.unique(numbers.values[~np.isnan(numbers.values)]))
    if numbers.count >= _MOSTLY * (numbers.count + len(numbers.words)) and different > _CODES:
        raise InputError(
            f"Column {quoted(name)} holds numbers, but {word} is not one. Mend it, or name the column in "
            f"{options.control('numeric')} (such cells become missing) or {options.control('categorical')}."
        )
    coded = as_categories(table, name, options)
    notice = (
        f"Column {quoted(name)} is read as categories, as {word} is not a number. "
        f"Change that with {options.control('numeric')}."
    )
    return Coded(coded.column, coded.values, (notice, *coded.notices))


def as_numbers(table: Cells, name: str, numbers: Numbers, options: ReadOptions) -> Coded:
    """Numbers or dates. Any other cell becomes a missing value."""
    cells, about = table.column(name), f"Column {quoted(name)}"
    if numbers.words and not numbers.count:
        return _as_dates(table, name, numbers.words[0], options)
    if numbers.unsure is not None:
        raise InputError(
            f"{about}: the comma of {where(table, name, numbers.unsure)} may mark decimals or thousands. "
            f"Give the decimal mark with {options.control('decimal')}."
        )
    if np.isinf(numbers.values).any():
        cell = where(table, name, int(np.isinf(numbers.values).argmax()))
        raise InputError(f"{about}: {cell} is infinite. Give a finite number, or leave the cell empty.")
    notices = []
    if numbers.unit:
        notices.append(f"{about} is read as numbers, without the {quoted(numbers.unit)}.")
    gaps = dict.fromkeys(cells[row] for row in np.flatnonzero(np.isnan(numbers.values)))
    if words := [cell for cell in gaps if cell not in ("", "?")]:
        notices.append(f"{about} holds numbers, so these count as missing: {listed(words)}.")
    row = numbers.assumed
    # A point is a decimal point as a matter of course, except where decimal commas are at home.
    if row is not None and not options.decimal and ("," in cells[row] or _may_group_by_points(table)):
        notices.append(
            f"{about}: {where(table, name, row)} is read as {number_text(numbers.values[row])}. "
            f"Change that with {options.control('decimal')}."
        )
    return Coded(Column(name), numbers.values, tuple(notices))


def _may_group_by_points(table: Cells) -> bool:
    return table.decimal == "," or (table.decimal is None and table.separator in (";", "\t"))


def _as_dates(table: Cells, name: str, first: int, options: ReadOptions) -> Coded:
    readings, about = scan_dates(table.column(name), options.day_first), f"Column {quoted(name)}"
    if not readings:
        raise InputError(f"{about} must hold numbers, but {where(table, name, first)} is not one.")
    if len(readings) > 1:
        raise InputError(
            f"{about}: dates such as {where(table, name, first)} may have the day or the month first. "
            f"Say which with {options.control('day_first')}."
        )
    example = f"{quoted(table.column(name)[first])} is {readings[0][first]:.3f}"
    return Coded(Column(name), readings[0], (f"{about} holds dates, which are read as years: {example}.",))


def as_categories(table: Cells, name: str, options: ReadOptions) -> Coded:
    """Categories as declared, or in order of first appearance, each in its most common spelling."""
    cells = table.column(name)
    if declared := table.declared.get(name):
        return Coded(Column(name, declared), _codes(cells, {text: i for i, text in enumerate(declared)}))
    gaps, notices = _gaps_among_words(table, name, options)
    counts = Counter(cell for cell in cells if cell not in gaps)
    groups: dict[str, list[str]] = {}
    for cell in counts:
        groups.setdefault(cell if options.exact_labels else _label_key(cell), []).append(cell)
    categories = tuple(max(spellings, key=counts.__getitem__) for spellings in groups.values())
    codes = {cell: code for code, spellings in enumerate(groups.values()) for cell in spellings}
    if merged := [" = ".join(spellings) for spellings in groups.values() if len(spellings) > 1]:
        notices.append(
            f"Column {quoted(name)}: spellings of one label are merged ({listed(merged)}). "
            f"Keep them apart with {options.control('exact_labels')}."
        )
    return Coded(Column(name, categories), _codes(cells, codes), tuple(notices))


def _gaps_among_words(table: Cells, name: str, options: ReadOptions) -> tuple[frozenset[str], list[str]]:
    """NA is missing if it is so among the table's numbers, and this column has no other way to say that."""
    cells, about = table.column(name), f"Column {quoted(name)}"
    words = GAP_WORDS.intersection(cells)
    if not words or options.exact_labels:
        return MISSING, []
    if words <= table.gap_words and MISSING.isdisjoint(cells):
        return MISSING | words, [
            f"{about}: {listed(sorted(words))} counts as missing, as it does among the numbers. "
            f"Keep it as a label with {options.control('exact_labels')}."
        ]
    return MISSING, [f"{about}: {listed(sorted(words))} is a label. If it means missing, put ? in its place."]


def as_known(table: Cells, name: str, column: Column, options: ReadOptions) -> Coded:
    """A second table's column, coded as the first table's is."""
    cells = table.column(name)
    if column.categories is None:
        numbers = scan(table, name, options)
        if numbers.words and numbers.count and name not in map(table.find, options.numeric):
            word = where(table, name, numbers.words[0])
            raise InputError(f"Column {quoted(name)} must hold numbers, but {word} is not one.")
        coded = as_numbers(table, name, numbers, options)
        return Coded(column, coded.values, coded.notices)
    codes = _match(list(dict.fromkeys(cells)), column.categories, options.exact_labels)
    values = _codes(cells, codes)
    if unseen := [cell for cell, code in codes.items() if code == UNSEEN]:
        rows = count(int((values == UNSEEN).sum()), "row")
        notice = f"Column {quoted(name)} has values that training never saw, in {rows}: {listed(unseen)}."
        return Coded(column, values, (notice,))
    return Coded(column, values)


def _match(cells: list[str], categories: Sequence[str], exact: bool) -> dict[str, int]:
    """Each cell's category: the one with its text, else with its spelling, else with its number."""
    known = scan_numbers(categories)
    numbered = not known.words and not known.unit and known.count == len(categories)
    by_text = {text: code for code, text in enumerate(categories)}
    by_key = {} if exact else {_label_key(text): code for text, code in by_text.items()}
    by_number = dict(zip(known.values.tolist(), range(len(categories)), strict=True)) if numbered else {}
    return {
        cell: by_text.get(cell, by_key.get(_label_key(cell), by_number.get(number, UNSEEN)))
        for cell, number in zip(cells, scan_numbers(cells).values.tolist(), strict=True)
        if cell in by_text or not (is_gap(cell) if numbered else cell in MISSING or cell in GAP_WORDS)
    }


def _label_key(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().translate(_AS_TYPED).removesuffix(".")


def _codes(cells: Sequence[str], codes: dict[str, int]) -> Floats:
    return np.array([codes.get(cell, np.nan) for cell in cells], dtype=np.float64)
