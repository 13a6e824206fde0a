"""The one way from a file to a Dataset, for the pages and the command alike."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.numbers import MISSING, Numbers
from core.data.options import AUTOMATIC, NO_HEADER, ReadOptions
from core.data.reader import columns, roles
from core.data.reader.cells import Cells, is_unnamed, read_cells
from core.data.reader.columns import Coded
from core.data.reader.grid import tidy
from core.data.reader.workbook import sheet_names
from core.data.wording import listed, quoted
from core.errors import InputError
from core.explain.worked import count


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
    target = _target(table, name, options)
    labelled = ~np.isnan(target.values)
    features, left_out = _features(table, labelled.tolist(), target.column.name, name, options)
    X = np.column_stack([feature.values for feature in features])
    notices = (
        *table.notices,
        *target.notices,
        *_unlabelled(table, labelled.tolist(), target.column.name),
        *left_out,
        *(notice for feature in features for notice in feature.notices),
        *_gaps(X),
    )
    kept = tuple(feature.column for feature in features)
    return Dataset(
        name, kept, target.column, X, target.values[labelled], np.flatnonzero(labelled) + 1, notices
    )


def read_like(
    content: bytes, name: str, like: Dataset, options: ReadOptions = AUTOMATIC, labelled: bool = True
) -> Dataset:
    """More rows with the columns of `like`: to validate on or, if not `labelled`, to predict.

    A category or class that `like` does not have is UNSEEN. Every row to predict is kept, with NaN for a
    target that it does not have.
    """
    table = _named_by_position(_second_table(content, name, like, options, labelled), like)
    wanted = (*like.feature_names, like.target.name) if labelled else like.feature_names
    if absent := [column for column in wanted if table.find(column) is None]:
        raise InputError(
            f"{name} lacks {listed(absent)}, which {like.name} has. It has {listed(table.header)}."
        )
    try:
        features = [columns.as_known(table, table.find(c.name) or "", c, options) for c in like.features]
        target = Coded(like.target, np.full(len(table.lines), np.nan))
        if found := table.find(like.target.name):
            with nullcontext() if labelled else suppress(InputError):  # a placeholder stops no prediction
                target = columns.as_known(table, found, like.target, options)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    keep = ~np.isnan(target.values) | (not labelled)
    if not keep.any():
        raise InputError(f"No row of {name} has a value for the target, {quoted(like.target.name)}.")
    X = np.column_stack([feature.values for feature in features])[keep]
    notices = (
        *table.notices,
        *_unlabelled(table, keep.tolist(), like.target.name),
        *(notice for coded in (*features, target) for notice in coded.notices),
        *_gaps(X),
    )
    about = tuple(f"{name}: {notice}" for notice in notices)
    return Dataset(name, like.features, like.target, X, target.values[keep], np.flatnonzero(keep) + 1, about)


def _second_table(content: bytes, name: str, like: Dataset, options: ReadOptions, labelled: bool) -> Cells:
    if options.sheet and options.sheet not in sheet_names(content, name):
        options = replace(options, sheet=None)
    if options.header_row is None and all(map(is_unnamed, like.feature_names)):
        options = replace(options, header_row=NO_HEADER)
    read = partial(read_cells, content, name, expected=like.feature_names, keep_empty_rows=not labelled)
    if len(like.features) == 1 and not labelled:
        # In a file of just this column, a space or a comma is part of the cell.
        with suppress(InputError):
            table = read(replace(options, separator="\t"))
            if table.header_row != NO_HEADER and table.find(like.features[0].name):
                return table
    return read(options)


def _named_by_position(table: Cells, like: Dataset) -> Cells:
    if table.header_row != NO_HEADER:
        return table
    names = (*like.feature_names, like.target.name)
    if set(names) <= set(table.header) or len(table.header) not in (len(names) - 1, len(names)):
        return replace(table, notices=(*table.notices, "Columns are matched by their position."))
    header = names[: len(table.header)]
    return replace(table, header=header, notices=(*table.notices, f"Columns are taken as {listed(header)}."))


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
        numeric=every(options.numeric),
        categorical=every(options.categorical),
    )
    if both := [column for column in options.numeric if column in options.categorical]:
        raise InputError(f"{listed(both)} cannot be read both as numbers and as categories.")
    return options


def _is_empty(table: Cells, column: str) -> bool:
    return column not in table.declared and MISSING.issuperset(table.column(column))


def _target(table: Cells, name: str, options: ReadOptions) -> Coded:
    filled = (column for column in reversed(table.header) if not _is_empty(table, column))
    column = options.target or next(filled, table.header[-1])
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
    if classes is not None and len(present) == len(target.values) > 2:
        return replace(
            target, notices=(*target.notices, f"{about} differs in every row, like an ID. {choose}.")
        )
    return target


def _features(
    whole: Cells, labelled: list[bool], target: str, name: str, options: ReadOptions
) -> tuple[list[Coded], list[str]]:
    """The features on the labelled rows, and a notice for each column that is left out."""
    if options.features is not None and target in options.features:
        raise InputError(
            f"{quoted(target)} is the target, so it cannot be a feature too. "
            f"Change {options.control('features')} or {options.control('target')}."
        )
    table, asked = whole.take(labelled), options.features is not None
    names = (
        [column for column in whole.header if column != target]
        if options.features is None
        else options.features
    )
    unusable = {column: "it has no values" for column in names if _is_empty(table, column)}
    usable = [column for column in names if column not in unusable]
    # An ID shows in the whole column: dropping a row leaves a gap in 1, 2, 3, ...
    numbers = {column: columns.scan(whole, column, options) for column in usable}
    typed = (*options.numeric, *options.categorical)
    idle = {c: roles.why_no_feature(whole, c, numbers[c]) for c in usable if not asked and c not in typed}
    if all(idle.get(column) for column in usable):
        idle = {}
    features = []
    for column in (column for column in usable if not idle.get(column)):
        scanned = numbers[column] if table is whole else columns.scan(table, column, options)
        coded = _feature(table, column, scanned, options)
        if (categories := len(coded.column.categories or ())) > limits.CATEGORIES:
            unusable[column] = f"it has {categories:,} categories, past the limit of {limits.CATEGORIES:,}"
        else:
            features.append(coded)
    if unusable and (asked or not features):
        column, reason = next(iter(unusable.items()))
        raise InputError(f"Column {quoted(column)} of {name} cannot be a feature: {reason}.")
    if not features:
        raise InputError(f"Choose at least one feature with {options.control('features')}.")
    back = f"Put it back with {options.control('features')}."
    notices = [f"Column {quoted(column)} is left out: {why}. {back}" for column, why in idle.items() if why]
    return features, notices + [
        f"Column {quoted(column)} is left out: {why}." for column, why in unusable.items()
    ]


def _feature(table: Cells, name: str, numbers: Numbers, options: ReadOptions) -> Coded:
    if name in options.numeric:
        return columns.as_numbers(table, name, numbers, options)
    if name in options.categorical or table.declared.get(name):
        return columns.as_categories(table, name, options)
    if name in table.declared and numbers.words:
        word = columns.where(table, name, numbers.words[0])
        raise InputError(f"Column {quoted(name)} is declared numeric, but {word} is not a number.")
    if name in table.declared or columns.holds_dates(table, name, numbers):
        return columns.as_numbers(table, name, numbers, options)
    return columns.infer(table, name, numbers, options)


def _unlabelled(table: Cells, labelled: list[bool], target: str) -> list[str]:
    if all(labelled):
        return []
    rows, line = count(labelled.count(False), "row"), table.lines[labelled.index(False)]
    return [f"Dropped {rows} with no value for the target {quoted(target)}, first on line {line}."]


def _gaps(X: Floats) -> list[str]:
    gaps = int(np.isnan(X).sum())
    return [f"The features have {count(gaps, 'missing cell')}."] if gaps else []
