"""A second table with the columns of the first: rows to validate on, or to predict."""

from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from core.data.dataset import UNSEEN, Column, Dataset
from core.data.numbers import is_number
from core.data.options import AUTOMATIC, NO_HEADER, ReadOptions
from core.data.reader import columns
from core.data.reader.cells import Cells, is_unnamed, read_cells
from core.data.reader.columns import Coded
from core.data.reader.counts import written_out
from core.data.reader.training import gaps_notice, unlabelled_notice
from core.data.reader.workbook import sheet_names
from core.data.wording import listed, quoted
from core.errors import InputError

_FEW_ROWS = 3  # so few may all be of new categories


def read_like(
    content: bytes, name: str, like: Dataset, options: ReadOptions = AUTOMATIC, labelled: bool = True
) -> Dataset:
    """More rows with the columns of `like`: to validate on or, if not `labelled`, to predict.

    A category or class that `like` does not have is UNSEEN. Every row to predict is kept, with NaN for a
    target that it does not have.
    """
    if options.first_row:  # only if this file has such lines above its data too, or rows would be lost
        with suppress(InputError):
            return read_like(content, name, like, replace(options, first_row=None), labelled)
    table = _named_by_position(_second_table(content, name, like, options, labelled), like, options, labelled)
    if labelled:  # a line to predict gets one prediction, whatever its count
        counted = (table.find(column or "") for column in (like.count, options.count))
        table = written_out(table, name, replace(options, count=next(filter(None, counted), None)))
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
    for coded in (*features, *[target][:labelled]):
        _check_match(table, coded, name, like)
    keep = ~np.isnan(target.values) | (not labelled)
    if not keep.any():
        raise InputError(f"No row of {name} has a value for the target, {quoted(like.target.name)}.")
    X = np.column_stack([feature.values for feature in features])[keep]
    notices = (
        *table.notices,
        *unlabelled_notice(table, keep.tolist(), like.target.name),
        *(notice for coded in (*features, target) for notice in coded.notices),
        *gaps_notice(X),
    )
    about = tuple(f"{name}: {notice}" for notice in notices)
    return Dataset(name, like.features, like.target, X, target.values[keep], np.flatnonzero(keep) + 1, about)


def check_classes(rows: Dataset, like: Dataset) -> Dataset:
    """Test rows must have only classes that a model can answer."""
    if not rows.is_regression and (unknown := rows.row_numbers[rows.y == UNSEEN]).size:
        raise InputError(
            f"Row {unknown[0]:,} of {rows.name} has a class that {like.name} lacks. "
            f"Its classes are {listed(like.classes)}."
        )
    return rows


def _check_match(table: Cells, coded: Coded, name: str, like: Dataset) -> None:
    """Labels that repeat and never match are coded otherwise, as are numbers in the place of words."""
    known, present = coded.column.categories or (), ~np.isnan(coded.values)
    if len(known) < 2 or not present.any() or (coded.values[present] != UNSEEN).any():
        return
    cells = dict.fromkeys(compress(table.column(table.find(coded.column.name) or ""), present))
    are_codes = all(map(is_number, cells)) and not any(map(is_number, known))
    if are_codes or (present.sum() > _FEW_ROWS and present.sum() >= 2 * len(cells)):
        raise InputError(
            f"Column {quoted(coded.column.name)} has {listed(cells)} in {name}, but {listed(known)} in "
            f"{like.name}. Write them alike in both files."
        )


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
    table = read(options)
    categories = {text for column in like.features for text in column.categories or ()}
    has_no_name = not any(map(table.find, like.feature_names))
    if options.header_row is None and has_no_name and categories.intersection(table.header):
        return read(replace(options, header_row=NO_HEADER))
    return table


def _named_by_position(table: Cells, like: Dataset, options: ReadOptions, labelled: bool) -> Cells:
    """Without a header, the columns are those of the first file, or else only its features and target."""
    if table.header_row != NO_HEADER:
        return table
    target = like.target.name
    layouts = [like.header, (*like.feature_names, target)]
    if not labelled:
        layouts += [tuple(column for column in like.header if column != target), like.feature_names]
    fitting = [replace(table, header=names) for names in layouts if len(names) == len(table.header)]
    if not fitting:
        return replace(table, notices=(*table.notices, "Columns are matched by their position."))
    named = min(fitting, key=partial(_misfits, known=(*like.features, like.target), options=options))
    return replace(named, notices=(*table.notices, f"Columns are taken as {listed(named.header)}."))


def _misfits(table: Cells, known: tuple[Column, ...], options: ReadOptions) -> int:
    """How many cells the first table could not have had under these names."""
    misfits = 0
    for column in (column for column in known if column.name in table.header):
        if column.is_numeric:
            misfits += len(columns.scan(table, column.name, options).words)
        else:
            misfits += int((columns.as_known(table, column.name, column, options).values == UNSEEN).sum())
    return misfits
