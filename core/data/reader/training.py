"""A table of text becomes one to learn from: a target, features, and a notice for every guess."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.numbers import MISSING, Numbers
from core.data.options import AUTOMATIC, ReadOptions
from core.data.reader import columns, roles
from core.data.reader.cells import Cells, read_cells
from core.data.reader.columns import Coded
from core.data.reader.counts import evident_counts, offer_counts, written_out
from core.data.reader.grid import tidy
from core.data.wording import listed, quoted
from core.errors import InputError
from core.notation import count


def read_dataset(content: bytes, name: str, options: ReadOptions = AUTOMATIC) -> Dataset:
    """A table to learn from, with a notice for every guess and for everything left out."""
    return build_dataset(read_cells(content, name, options), name, options)


def build_dataset(table: Cells, name: str, options: ReadOptions = AUTOMATIC) -> Dataset:
    """Give each column its role and its type."""
    if len(table.header) == 1:
        raise InputError(
            f"{name} has only one column, {quoted(table.header[0])}, and learning needs a feature and a "
            f"target. If it should have more, use {options.control('separator')}."
        )
    options = _with_exact_names(table, name, options)
    if options.count is None and (counts := evident_counts(table, options)):
        guess = (
            f"Column {quoted(counts)} looks like counts, and no line is repeated, so it is taken as such. "
            f"If it is not, name it in {options.control('features')} or {options.control('target')}."
        )
        table, options = replace(table, notices=(*table.notices, guess)), replace(options, count=counts)
    as_typed, table = table, written_out(table, name, options)
    target = _target(table, name, options)
    labelled = ~np.isnan(target.values)
    features, left_out = _features(table, as_typed, labelled.tolist(), target.column.name, name, options)
    X = np.column_stack([feature.values for feature in features])
    notices = (
        *table.notices,
        *offer_counts(table, options),
        *target.notices,
        *unlabelled_notice(table, labelled.tolist(), target.column.name),
        *left_out,
        *(notice for feature in features for notice in feature.notices),
        *gaps_notice(X),
    )
    kept = tuple(feature.column for feature in features)
    y, row_numbers = target.values[labelled], np.flatnonzero(labelled) + 1
    return Dataset(name, kept, target.column, X, y, row_numbers, notices, table.header, table.count)


def _with_exact_names(table: Cells, name: str, options: ReadOptions) -> ReadOptions:
    def exact(wanted: str) -> str:
        by_position = {str(place): column for place, column in enumerate(table.header, 1)}
        found = table.find(wanted) or table.find(tidy(wanted)) or by_position.get(wanted)
        if found is None:
            raise InputError(f"{name} has no column called {quoted(wanted)}. It has {listed(table.header)}.")
        return found

    def every(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(exact, names)))

    options = replace(
        options,
        target=None if options.target is None else exact(options.target),
        features=None if options.features is None else every(options.features),
        count=table.count if options.count is None else exact(options.count),
        numeric=every(options.numeric),
        categorical=every(options.categorical),
    )
    if options.count and options.count in (options.target, *(options.features or ())):
        raise InputError(
            f"{quoted(options.count)} holds the counts, so it cannot be the target or a feature too."
        )
    if both := [column for column in options.numeric if column in options.categorical]:
        raise InputError(f"{listed(both)} cannot be read both as numbers and as categories.")
    return options


def _is_empty(table: Cells, column: str) -> bool:
    return table.declared.get(column, ()) == () and MISSING.issuperset(table.column(column))


def _usual_target(table: Cells, options: ReadOptions) -> tuple[str, list[str]]:
    """The one that the file states, or else the last column that is in sight and has values."""
    if table.target and table.target != table.count:
        return table.target, []
    candidates = [column for column in reversed(table.header) if column != table.count]
    usable = (column for column in candidates if column not in table.aside and not _is_empty(table, column))
    column, last = next(usable, candidates[0]), candidates[0]
    if column == last and not table.may_hide_columns:
        return column, []
    if column == last:
        why = "the last column, whether or not the sheet shows it"
    elif last in table.aside:
        why = f"not {quoted(last)}: {table.aside[last]}"
    else:
        why = f"not {quoted(last)}, which has no values"
        if table.encoding is None:
            why += ". If it has formulas, open the workbook in a spreadsheet and save it again"
    return column, [
        f"The target is {quoted(column)}, {why}. Choose another with {options.control('target')}."
    ]


def _target(table: Cells, name: str, options: ReadOptions) -> Coded:
    column, notices = (options.target, []) if options.target else _usual_target(table, options)
    target = roles.read_target(table, column, options)
    about, choose = f"The target {quoted(column)}", f"Choose another column with {options.control('target')}"
    present = np.unique(target.values[~np.isnan(target.values)])
    classes = target.column.categories
    if not len(present):
        raise InputError(f"{about} has no values in {name}. {choose}.")
    if classes is not None and len(present) == 1:
        only = quoted(classes[int(present[0])])
        raise InputError(f"{about} has only one class, {only}, so there is nothing to learn. {choose}.")
    if classes is not None and len(classes) > limits.CLASSES:
        raise InputError(
            f"{name} has {len(table.lines):,} rows and {len(table.header)} columns. "
            f"{about} has {len(classes):,} classes, past the limit of {limits.CLASSES}. {choose}."
        )
    if not options.target and column != table.target:
        last = f"The last column, {quoted(column)},"
        ask = f"Say what to predict with {options.control('target')}."
        known, rows = (~np.isnan(target.values)).sum(), len(table.lines)
        if roles.is_no_target(table, target, options):
            raise InputError(f"{last} tells the rows apart, like an ID. {ask}")
        if 3 * known <= rows:
            raise InputError(f"{last} is filled in only {known:,} of {rows:,} rows, like notes. {ask}")
    return replace(target, notices=(*notices, *target.notices))


def _features(
    whole: Cells, as_typed: Cells, labelled: list[bool], target: str, name: str, options: ReadOptions
) -> tuple[list[Coded], list[str]]:
    """The features on the labelled rows, and a notice for each column that is left out."""
    if options.features is not None and target in options.features:
        raise InputError(
            f"{quoted(target)} is the target, so it cannot be a feature too. "
            f"Change {options.control('features')} or {options.control('target')}."
        )
    table, asked = whole.take(labelled), options.features is not None
    others = [column for column in whole.header if column not in (target, whole.count)]
    names = others if options.features is None else options.features
    unusable = {column: "it has no values" for column in names if _is_empty(table, column)}
    usable = [column for column in names if column not in unusable]
    # An ID shows in the whole column: dropping a row leaves a gap in 1, 2, 3, ...
    numbers = {column: columns.scan(as_typed, column, options) for column in usable}
    idle = _idle(as_typed, numbers, options)
    features, nearly_ids = [], []
    for column in (column for column in usable if column not in idle):
        scanned = numbers[column] if table is as_typed else columns.scan(table, column, options)
        coded = _feature(table, column, scanned, options, target)
        if (categories := len(coded.column.categories or ())) > limits.CATEGORIES:
            unusable[column] = f"it has {categories:,} categories, past the limit of {limits.CATEGORIES:,}"
        elif (
            not _is_chosen(column, options) and column not in table.declared and roles.is_nearly_an_id(coded)
        ):
            nearly_ids.append(coded)
        else:
            features.append(coded)
    for coded in nearly_ids if features else ():
        categories = len(coded.column.categories or ())
        idle[coded.column.name] = (
            f"it has {categories:,} categories in {len(table.lines):,} rows, nearly an ID"
        )
    features = features or nearly_ids
    if unusable and (asked or not features):
        column, reason = next(iter(unusable.items()))
        raise InputError(f"Column {quoted(column)} of {name} cannot be a feature: {reason}.")
    if not features:
        raise InputError(f"Choose at least one feature with {options.control('features')}.")
    back = f"Put it back with {options.control('features')}"
    left_out = {column: f"{why}. {back}" for column, why in idle.items()} | unusable
    return features, [f"Column {quoted(column)} is left out: {why}." for column, why in left_out.items()]


def _is_chosen(column: str, options: ReadOptions) -> bool:
    return column in (*(options.features or ()), *options.numeric, *options.categorical)


def _idle(table: Cells, numbers: dict[str, Numbers], options: ReadOptions) -> dict[str, str]:
    """The columns to leave out, and why. Beside counts, 1, 2, 3, ... are the levels of a dose or a grade."""
    idle = {}
    for column in (column for column in numbers if not _is_chosen(column, options)):
        why = roles.why_no_feature(table, column, numbers[column])
        if not why and (numbers[column].words or not options.count):
            why = roles.why_like_an_id(table, column, numbers[column])
        if why:
            idle[column] = why
    return idle if len(idle) < len(numbers) else {}


def _feature(table: Cells, name: str, numbers: Numbers, options: ReadOptions, target: str) -> Coded:
    if name in options.numeric:
        return columns.as_numbers(table, name, numbers, options)
    if name in options.categorical or table.is_categorical(name):
        return columns.as_categories(table, name, options, target)
    if name in table.declared and numbers.words:
        word = columns.where(table, name, numbers.words[0])
        raise InputError(f"Column {quoted(name)} is declared numeric, but {word} is not a number.")
    if name in table.declared or columns.holds_dates(table, name, numbers):
        return columns.as_numbers(table, name, numbers, options)
    return columns.infer(table, name, numbers, options, target)


def unlabelled_notice(table: Cells, labelled: list[bool], target: str) -> list[str]:
    if all(labelled):
        return []
    rows, line = count(labelled.count(False), "row"), table.lines[labelled.index(False)]
    return [f"Dropped {rows} with no value for the target {quoted(target)}, first on line {line}."]


def gaps_notice(X: Floats) -> list[str]:
    gaps = int(np.isnan(X).sum())
    return [f"The features have {count(gaps, 'missing cell')}."] if gaps else []
