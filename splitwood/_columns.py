"""DataFrames and arrays as the engine's tables, and back."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from core import limits
from core.arrays import Floats
from core.data.dataset import UNSEEN, Column, Dataset
from core.data.numbers import MISSING, TRUTHS, number_text, scan_numbers
from core.data.wording import listed, quoted
from core.errors import InputError

_FEW_CLASSES = 10


def as_frame(X: Any) -> pd.DataFrame:
    """An array's columns are called x0, x1, ..., as scikit-learn calls them."""
    if isinstance(X := in_pandas(X), pd.DataFrame):
        frame = X
    elif hasattr(X, "toarray"):
        raise InputError("X is sparse. Make it dense with X.toarray().")
    else:
        cells = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
        if cells.ndim != 2:
            raise InputError(
                f"X must be a table of rows and columns, and its shape is {cells.shape}. Reshape your data: "
                "X.reshape(-1, 1) for one feature, or X.reshape(1, -1) for one row."
            )
        frame = pd.DataFrame(cells, columns=getattr(X, "columns", [f"x{f}" for f in range(cells.shape[1])]))
        if cells.dtype.kind in "US":  # NumPy makes text of every number in a table that has any text
            frame = frame.apply(_as_numbers)
    for size, what in zip(frame.shape, ("sample", "feature"), strict=True):
        if not size:
            raise InputError(f"X has 0 {what}(s) (shape={frame.shape}) while a minimum of 1 is required.")
    return frame


def in_pandas(table: Any) -> Any:
    """By way of NumPy, the columns of polars or Arrow would lose their types."""
    return table.to_pandas() if hasattr(table, "to_pandas") else table


def _as_numbers(texts: pd.Series) -> pd.Series:
    try:
        return texts.mask(texts.isin(MISSING)).astype(np.float64)
    except ValueError:
        return texts


def read_features(frame: pd.DataFrame, categorical: Collection[object] = ()) -> tuple[Column, ...]:
    """Numbers are numeric. Text, truth values and pandas' categories are categorical."""
    for size, most, what in zip(frame.shape, (limits.ROWS, limits.COLUMNS), ("rows", "columns"), strict=True):
        if size > most:
            raise InputError(f"The table has {size:,} {what}, past the limit of {most:,}.")
    names = list(map(str, frame.columns))
    if len(set(names)) < len(names):
        raise InputError(f"Two columns are called {quoted(max(names, key=names.count))}.")
    categorical = list(map(str, categorical))
    for name in categorical:
        if name not in names:
            raise InputError(f"categorical names {quoted(str(name))}, and the columns are {listed(names)}.")
    return tuple(_column(str(name), cells, str(name) in categorical) for name, cells in frame.items())


def _column(name: str, cells: pd.Series, is_categorical: bool) -> Column:
    if cells.dtype.kind in "mM" or infer_dtype(cells) in ("date", "datetime", "timedelta"):
        raise InputError(f"Column {quoted(name)} holds times. Turn them into numbers, or leave it out.")
    if cells.dtype.kind == "c":
        raise InputError(f"Complex data not supported: column {quoted(name)} has complex numbers.")
    if cells.dtype.kind in "iuf" and not is_categorical:
        return Column(name)
    is_declared = isinstance(cells.dtype, pd.CategoricalDtype)
    values = cells.cat.categories if is_declared else _distinct(cells)[1]
    present = [value for value in values if label(value) not in MISSING]
    if not present or (not (is_declared or is_categorical) and _are_numbers(present, values)):
        return Column(name)
    categories = tuple(dict.fromkeys(map(label, present)))
    if len(categories) > limits.CATEGORIES:
        raise InputError(
            f"Column {quoted(name)} has {len(categories):,} categories, past the limit of "
            f"{limits.CATEGORIES:,}. Leave it out, or turn it into numbers."
        )
    return Column(name, categories)


def _are_numbers(present: list[Any], values: Sequence[Any]) -> bool:
    """One "?" makes pandas read measurements as text. Text that is a few numbers, or whole ones, is codes."""
    if all(isinstance(value, Real | Decimal) and not isinstance(value, bool) for value in present):
        return True
    try:
        numbers = np.array(present, dtype=np.float64)
    except (TypeError, ValueError):
        return False
    has_fractions = any(number != np.floor(number) for number in numbers[~np.isnan(numbers)])
    return len(present) > _FEW_CLASSES and (len(present) < len(values) or has_fractions)


def label(value: Any) -> str:
    """A category's name. 2.0 is 2, since a gap turns a column of integers into floats."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return number_text(float(value)) if isinstance(value, float | np.floating) else str(value)


def _meaning(name: str) -> float | None:
    """The number that a category's name stands for, to single precision unless it is whole. True is 1."""
    try:
        number = float(TRUTHS.get(name.casefold(), name))
    except ValueError:
        return None
    return number if number.is_integer() else float(f"{number:.6g}")


def _distinct(cells: pd.Series) -> Any:
    """Each cell's place among the distinct values, or −1 for a gap; and those, in order of appearance."""
    try:
        return pd.factorize(cells)
    except TypeError:  # lists and the like
        return pd.factorize(cells.map(str, na_action="ignore"))


def coded(frame: pd.DataFrame, columns: Sequence[Column]) -> Floats:
    """(rows, columns), as a Dataset stores them."""
    if all(column.is_numeric for column in columns) and all(each.kind in "iuf" for each in frame.dtypes):
        values = frame.to_numpy(np.float64, na_value=np.nan)
    else:
        values = np.column_stack([_coded(frame.iloc[:, f], column) for f, column in enumerate(columns)])
    for f in np.flatnonzero(np.isinf(values).any(axis=0))[:1]:
        raise InputError(f"Column {quoted(columns[f].name)} has infinity. Give a finite number, or NaN.")
    return np.array(values, order="C")  # a copy, so that a later edit of the table changes no model


def _coded(cells: pd.Series, column: Column) -> Floats:
    if column.is_numeric and cells.dtype.kind in "iuf":
        return np.asarray(cells.to_numpy(np.float64, na_value=np.nan))
    codes = {name: code for code, name in enumerate(column.categories or ())}

    meanings = [_meaning(name) for name in codes]
    by_meaning: dict[float | None, int] = {
        each: code for code, each in enumerate(meanings) if each is not None and meanings.count(each) == 1
    }

    def read(value: Any) -> float:
        if label(value) in MISSING:
            return np.nan
        if codes:
            return codes.get(label(value), by_meaning.get(_meaning(label(value)), UNSEEN))
        try:
            return float(value)
        except (TypeError, ValueError):
            about = f"Column {quoted(column.name)} must hold numbers"
            raise InputError(f"{about}, but {quoted(label(value))} is not one.") from None

    places, values = _distinct(cells)
    return np.asarray(np.array([*map(read, values), np.nan])[places])


def refuse_strangers(frame: pd.DataFrame, values: Floats, columns: Sequence[Column]) -> None:
    """Refuse a column whose categories are all unseen: it is spelt another way, or it names rows.

    One cell alone may well be a new category, unless it is a known one respelt, or a number among words.
    """
    for f, column in enumerate(columns):
        known, is_given = column.categories or (), ~np.isnan(values[:, f])
        if len(known) < 2 or not is_given.any() or (values[is_given, f] != UNSEEN).any():
            continue
        found = list(dict.fromkeys(map(label, frame.iloc[is_given, f])))
        is_respelt = found[0].strip().casefold() in {name.strip().casefold() for name in known}
        is_alike = (_meaning(found[0]) is None) in {_meaning(name) is None for name in known}
        if is_given.sum() > 1 or is_respelt or not is_alike:
            raise InputError(
                f"Nothing in column {quoted(column.name)} matches the training rows: it has {listed(found)}, "
                f"and they had {listed(known)}. Spell them alike or, if it is an ID, leave it out."
            )


def as_target(y: Any, rows: int) -> pd.Series:
    y = in_pandas(y)
    cells = y.iloc[:, 0] if isinstance(y, pd.DataFrame) and y.shape[1] == 1 else y
    if not isinstance(cells, pd.Series | pd.Categorical):
        cells = np.asarray(cells, dtype=object if isinstance(y, list | tuple) else None)
        cells = cells[:, 0] if cells.shape[1:] == (1,) else cells
    if cells.ndim != 1:
        raise InputError(f"y should be a 1d array, with one target for each row. Its shape is {cells.shape}.")
    if len(cells) != rows:
        raise InputError(f"X has {rows:,} rows, and y has {len(cells):,}.")
    target = pd.Series(cells).infer_objects()
    is_gap = target.isna() | (target.dtype.kind == "O" and target.isin(MISSING))
    if is_gap.any():
        raise InputError(f"y has NaN or another gap, first at position {is_gap.argmax()}. Drop such rows.")
    return target.rename("y" if target.name is None else str(target.name))


def read_classes(y: pd.Series) -> Column:
    """In sorted order or, for pandas' categories, in theirs. The order settles ties."""
    values = y.drop_duplicates()
    if len(values) > limits.CLASSES:
        raise InputError(f"y has {len(values):,} classes, past the limit of {limits.CLASSES}.")
    try:
        return Column(y.name, tuple(map(label, values.sort_values())))
    except TypeError:
        raise InputError("y mixes text and numbers. Give its classes as one or the other.") from None


def as_dataset(frame: pd.DataFrame, y: pd.Series, features: tuple[Column, ...], target: Column) -> Dataset:
    X, values = coded(frame, features), coded(y.to_frame(), [target])[:, 0]
    return Dataset.numbered("table", features, target, X, values)


def rows_like(frame: pd.DataFrame, y: Any, like: Dataset) -> Dataset:
    """More rows with the same columns."""
    rows = as_dataset(frame, as_target(y, len(frame)), like.features, like.target)
    refuse_strangers(frame, rows.X, like.features)
    return rows


def class_name(value: Any, target: Column) -> str:
    """The class that a value stands for, as 1.0 or True does for 1; or else its own name."""
    code = _coded(pd.Series([label(value)]), target)[0] if target.categories else UNSEEN
    return target.text(code) if code >= 0 else label(value)


def read_weights(sample_weight: Any, rows: int) -> Floats:
    try:
        weights = np.array(np.asarray(sample_weight), dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError("sample_weight must be numbers.") from None
    if weights.shape != (rows,):
        raise InputError(
            f"sample_weight needs a number for each of {rows:,} rows, and its shape is {weights.shape}."
        )
    for at in np.flatnonzero(~((weights >= 0) & (weights <= limits.ROW_WEIGHT)))[:1]:
        raise InputError(
            f"sample_weight must be from 0 to {limits.ROW_WEIGHT:g}, not {weights[at]:g} at position {at}."
        )
    if not weights.any():
        raise InputError("Every sample_weight is zero, so there is nothing to learn.")
    return weights


def read_table(table: Any) -> Dataset:
    """A DataFrame with the target last. Numbers there are classes if they are a few integers, or just two."""
    table = in_pandas(table)
    if not isinstance(table, pd.DataFrame) or table.shape[1] < 2:
        raise InputError("The table must be a DataFrame with at least one feature, and then the target.")
    frame, y = as_frame(table.iloc[:, :-1]), as_target(table.iloc[:, -1], len(table))
    levels = y.nunique()
    if levels < 2:
        raise InputError(f"The target {quoted(y.name)} has only one value, so there is nothing to learn.")
    most_classes = {"f": 2, "i": _FEW_CLASSES, "u": _FEW_CLASSES}.get(y.dtype.kind, levels)
    target = read_classes(y) if levels <= most_classes else Column(y.name)
    return as_dataset(frame, y, read_features(frame), target)


def as_dataframe(data: Dataset) -> pd.DataFrame:
    """Text stays plain text, unless its order is one that only pandas' categories can carry."""
    table = {
        column.name: _cells(column, values) for column, values in zip(data.features, data.X.T, strict=True)
    }
    for column in data.features:
        if column != _column(column.name, table[column.name], is_categorical=False):
            table[column.name] = table[column.name].astype(pd.CategoricalDtype(column.categories))
    return pd.DataFrame(table | {data.target.name: _target_cells(data)})


def _cells(column: Column, values: Floats) -> pd.Series:
    if column.categories is None:
        return pd.Series(values, copy=True)
    codes = np.nan_to_num(values, nan=-1).astype(np.intp)
    return pd.Series(pd.Categorical.from_codes(codes, column.categories)).astype("str")


def _target_cells(data: Dataset) -> pd.Series:
    y = _cells(data.target, data.y).rename(data.target.name)
    if data.is_regression:
        return y
    numbers = scan_numbers(data.classes).values
    are_codes = len(numbers) <= _FEW_CLASSES and all(number.is_integer() for number in numbers)
    if are_codes and tuple(map(label, np.sort(numbers))) == data.classes:
        return y.astype(np.int64)
    return y if read_classes(y) == data.target else y.astype(pd.CategoricalDtype(data.classes))
