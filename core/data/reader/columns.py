"""One column of text becomes numbers or categories."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.data.dataset import UNSEEN, Column
from core.data.numbers import (
    FEW_WORDS,
    GAP_WORDS,
    MISSING,
    TRUTHS,
    Numbers,
    is_gap,
    number_text,
    scan_numbers,
)
from core.data.options import ReadOptions
from core.data.reader.cells import Cells
from core.data.reader.dates import scan_dates
from core.data.reader.spellings import ANSWERS, are_told_apart, label_key
from core.data.wording import listed, quoted
from core.errors import InputError
from core.notation import count

# With this share of numbers, and more different ones than a set of codes has, a word is a slip.
_MOSTLY = 0.8
_CODES = 5


@dataclass(frozen=True, eq=False)
class Coded:
    """A column with its values as a Dataset stores them: (rows,)."""

    column: Column
    values: Floats
    notices: tuple[str, ...] = ()


def scan(table: Cells, name: str, options: ReadOptions) -> Numbers:
    is_arff = table.header_row is None  # whose numbers always have a point
    decimal = "." if is_arff else options.decimal or table.decimal
    numbers = scan_numbers(table.column(name), decimal, table.stored)
    if decimal is None and numbers.unsure is None and _may_be_thousands(table, name, numbers):
        return replace(numbers, unsure=numbers.assumed)
    return numbers


def _may_be_thousands(table: Cells, name: str, numbers: Numbers) -> bool:
    """Whether to doubt the point of 1.200. Semicolons come from where it groups thousands, commas do not."""
    if numbers.assumed is None or table.separator == "," or "," in table.column(name)[numbers.assumed]:
        return False
    cells = [cell for cell in set(table.column(name)) if not is_gap(cell)]
    if any(re.search(r"\d{4}", cell) for cell in cells):  # so thousands are not grouped here
        return False
    are_measured = all("." in cell for cell in cells) and not all(re.search(r"0\D*$", c) for c in cells)
    return table.separator == ";" or not are_measured


def where(table: Cells, name: str, row: int) -> str:
    return f"{quoted(table.column(name)[row])} on line {table.lines[row]}"


def holds_dates(table: Cells, name: str, numbers: Numbers) -> bool:
    return not numbers.count and bool(scan_dates(table.column(name)))


def infer(table: Cells, name: str, numbers: Numbers, options: ReadOptions, target: str) -> Coded:
    """Numbers if every cell is one or is missing, and otherwise categories."""
    if not np.isfinite(numbers.values).any():
        return as_categories(table, name, options, target)
    if not numbers.words:
        return as_numbers(table, name, numbers, options)
    word = where(table, name, numbers.words[0])
    if _has_slips(table.column(name), numbers):
        raise InputError(
            f"Column {quoted(name)} holds numbers, but {word} is not one. Mend it, or name the column in "
            f"{options.control('numeric')} (such cells become missing) or {options.control('categorical')}."
        )
    coded = as_categories(table, name, options, target)
    notice = (
        f"Column {quoted(name)} is read as categories, as {word} is not a number. "
        f"Change that with {options.control('numeric')}."
    )
    return replace(coded, notices=(notice, *coded.notices))


def _has_slips(cells: Sequence[str], numbers: Numbers) -> bool:
    """Whether these are measurements with some words among them, rather than codes such as 2, 4, more."""
    different = np.unique(numbers.values[np.isfinite(numbers.values)])
    words = {cells[row] for row in numbers.words}
    if len(words) <= FEW_WORDS and len(different) > (2 if (different % 1).any() else 2 * _CODES):
        return True
    return numbers.count >= _MOSTLY * (numbers.count + len(numbers.words)) and len(different) > _CODES


def as_numbers(table: Cells, name: str, numbers: Numbers, options: ReadOptions) -> Coded:
    """Numbers or dates. Any other cell becomes a missing value."""
    cells, about = table.column(name), f"Column {quoted(name)}"
    if numbers.words and not numbers.count:
        return _as_dates(table, name, numbers.words[0], options)
    check_decimal_mark(table, name, numbers, options)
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
    if row is not None and not options.decimal and ("," in cells[row] or table.decimal == ","):
        notices.append(
            f"{about}: {where(table, name, row)} is read as {number_text(numbers.values[row])}. "
            f"Change that with {options.control('decimal')}."
        )
    return Coded(Column(name), numbers.values, tuple(notices))


def check_decimal_mark(table: Cells, name: str, numbers: Numbers, options: ReadOptions) -> None:
    if numbers.unsure is not None:
        mark = "comma" if "," in table.column(name)[numbers.unsure] else "point"
        raise InputError(
            f"Column {quoted(name)}: the {mark} of {where(table, name, numbers.unsure)} may mark decimals or "
            f"thousands. Give the decimal mark with {options.control('decimal')}."
        )


def only_numbers(table: Cells, name: str, options: ReadOptions) -> Floats:
    """For a table of costs or of members' outputs, in which a word is an error and not a gap."""
    numbers = scan(table, name, options)
    check_decimal_mark(table, name, numbers, options)
    for row in (*numbers.words, *np.flatnonzero(np.isinf(numbers.values))):
        cell, problem = table.column(name)[row], "is not a number" if numbers.words else "is infinite"
        raise InputError(f"Line {table.lines[row]}: {quoted(cell)} in column {quoted(name)} {problem}.")
    return numbers.values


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


def as_categories(table: Cells, name: str, options: ReadOptions, target: str) -> Coded:
    """As declared; or else classes sorted and categories as they appear, each in its commonest spelling."""
    cells = table.column(name)
    if declared := table.declared.get(name):
        return Coded(Column(name, declared), _codes(cells, {text: i for i, text in enumerate(declared)}))
    gaps, notices = _gaps_among_words(table, name, options)
    counts = Counter(cell for cell in cells if cell not in gaps)
    groups: dict[str, list[str]] = {}
    for cell in counts:
        groups.setdefault(cell if options.exact_labels else label_key(cell), []).append(cell)
    if options.exact_labels is None and len(groups) < len(counts):
        if len(groups) == 1 and ANSWERS.isdisjoint(groups) and (name != target or min(counts.values()) > 1):
            groups = {cell: [cell] for cell in counts}
            notices.append(
                f"Column {quoted(name)}: {listed(counts)} are kept apart, as it has no other label."
            )
        _check_merging(table, name, list(groups.values()), options, target)
    named = {max(spellings, key=counts.__getitem__): spellings for spellings in groups.values()}
    categories = tuple(sorted(named) if name == target else named)
    codes = {cell: code for code, category in enumerate(categories) for cell in named[category]}
    if merged := [" = ".join(spellings) for spellings in groups.values() if len(spellings) > 1]:
        notices.append(
            f"Column {quoted(name)}: spellings of one label are merged ({listed(merged)}). "
            f"Keep them apart with {options.control('exact_labels')}."
        )
    return Coded(Column(name, categories), _codes(cells, codes), tuple(notices))


def _check_merging(
    table: Cells, name: str, groups: list[list[str]], options: ReadOptions, target: str
) -> None:
    """Spellings that go with the target may be labels of their own. So may the target's, with a feature."""
    names = [target] if name != target else [other for other in table.header if other != name]
    others = [table.column(other) for other in names]
    for spellings in (spellings for spellings in groups if len(spellings) > 1):
        if are_told_apart(spellings, table.column(name), others):
            raise InputError(
                f"Column {quoted(name)}: {listed(spellings)} may be spellings of one label, but their rows "
                f"differ in {quoted(target) if name != target else 'the features'}. Keep them apart with "
                f"{options.control('exact_labels')}, or merge them with {options.control('merge_labels')}."
            )


def _gaps_among_words(table: Cells, name: str, options: ReadOptions) -> tuple[frozenset[str], list[str]]:
    """NA is missing, unless the column has another way to say that, or labels like it, or only one other."""
    labels, about = set(table.column(name)), f"Column {quoted(name)}"
    words = GAP_WORDS & labels
    if not words or options.exact_labels:
        return MISSING, []
    rest = labels - words
    is_a_code = words == {"NA"} and len(rest) > 2 and all(re.fullmatch("[A-Z]{2}", label) for label in rest)
    if MISSING.isdisjoint(labels) and (words <= table.gap_words or (len(rest) > 1 and not is_a_code)):
        return MISSING | words, [
            f"{about}: {listed(sorted(words))} counts as missing. "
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
        return replace(as_numbers(table, name, numbers, options), column=column)
    codes = _match(list(dict.fromkeys(cells)), column.categories, bool(options.exact_labels))
    values = _codes(cells, codes)
    if unseen := [cell for cell, code in codes.items() if code == UNSEEN]:
        rows = count(int((values == UNSEEN).sum()), "row")
        notice = f"Column {quoted(name)} has values that training never saw, in {rows}: {listed(unseen)}."
        return Coded(column, values, (notice,))
    return Coded(column, values)


def _match(cells: list[str], categories: Sequence[str], exact: bool) -> dict[str, int]:
    """Each cell's category: the one with its text, else its spelling, else its number. True is 1."""
    known, given = (
        scan_numbers([TRUTHS.get(text.casefold(), text) for text in texts]) for texts in (categories, cells)
    )
    numbered = not known.words and not known.unit and known.count == len(categories)
    by_text = {text: code for code, text in enumerate(categories)}
    by_key = {label_key(text): code for text, code in by_text.items()}
    if exact or len(by_key) < len(by_text):  # the first table keeps spellings apart
        by_key = {}
    by_number = dict(zip(known.values.tolist(), range(len(categories)), strict=True)) if numbered else {}
    return {
        cell: by_text.get(cell, by_key.get(label_key(cell), by_number.get(number, UNSEEN)))
        for cell, number in zip(cells, given.values.tolist(), strict=True)
        if cell in by_text or not (is_gap(cell) if numbered else cell in MISSING or cell in GAP_WORDS)
    }


def _codes(cells: Sequence[str], codes: dict[str, int]) -> Floats:
    return np.array([codes.get(cell, np.nan) for cell in cells], dtype=np.float64)
