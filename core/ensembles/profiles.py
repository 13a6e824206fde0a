"""A decision profile: what each member says of one row, typed, read from a file or bundled."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from core import limits
from core.arrays import TIE, Floats
from core.data.catalog import FOLDER, Entry
from core.data.numbers import scan_numbers
from core.data.options import AUTOMATIC, NO_HEADER, ReadOptions
from core.data.reader import Cells, read_cells
from core.data.reader.cells import is_unnamed
from core.data.reader.columns import only_numbers
from core.ensembles.combiners import Outputs, Verdict, combine_all, laplace, rank
from core.ensembles.weights import checked_weights
from core.errors import InputError
from core.notation import decimal

_FOLDER = FOLDER / "profiles"
_MOST_NOTICES = 5
_RANK_PREFIX = "rank_"
WEIGHT_HEADERS = ("weight", "weights")  # in any case
_MEMBER_HEADERS = ("member", "classifier", "model", "name", "id")

PROFILES = {
    name: Entry(**entry)
    for name, entry in tomllib.loads((_FOLDER / "catalog.toml").read_text(encoding="utf-8")).items()
}


@dataclass(frozen=True, eq=False)
class Profile:
    """outputs: (members, classes)."""

    members: tuple[str, ...]
    classes: tuple[str, ...]
    outputs: Outputs
    notices: tuple[str, ...] = ()

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        """Of every rule that can read it."""
        return combine_all(self.outputs)

    def smoothed(self, rows: float) -> "Profile":
        """With Laplace smoothing, as if each member had counted its probabilities on this many rows."""
        if self.outputs.ranked:
            raise InputError("Laplace smoothing is for probabilities, and these are ranks.")
        return replace(self, outputs=Outputs(laplace(self.outputs.support, rows), self.outputs.weights))


@cache
def load_profile(name: str) -> Profile:
    """One of PROFILES."""
    return read_profile((_FOLDER / f"{name}.csv").read_bytes(), name)


def read_profile(
    content: bytes, name: str, options: ReadOptions = AUTOMATIC, ranked: bool = False
) -> Profile:
    """A row for each member and a column for each class, with optional columns of names and of weights.

    The cells are ranks if `ranked`, or if every class's column is called rank_CLASS.
    """
    cells = read_cells(content, name, options)
    if options.header_row is None and not ranked and _starts_with_numbered_classes(cells):
        line = cells.lines[0]
        cells = read_cells(content, name, replace(options, header_row=line))
        notice = f"Line {line} is taken as class names. Change that with {options.control('header_row')}."
        cells = replace(cells, notices=(*cells.notices, notice))
    names, weight = _names_column(cells), next(filter(None, map(cells.find, WEIGHT_HEADERS)), None)
    columns = {column: _numbers(cells, column, options) for column in cells.header if column != names}
    weights = columns.pop(weight, None) if weight else None
    classes = list(columns)
    if all(column.startswith(_RANK_PREFIX) for column in classes):
        classes, ranked = [column.removeprefix(_RANK_PREFIX) for column in classes], True
    support = np.array(list(columns.values())).reshape(len(classes), len(cells.lines)).T
    profile = make_profile(classes, support, weights, ranked, cells.column(names) if names else None)
    return replace(profile, notices=(*cells.notices, *profile.notices))


def _names_column(cells: Cells) -> str | None:
    """The column of the members' names: one that is headed so, or else a first column without numbers."""
    for column in cells.header:
        is_index = is_unnamed(column) and cells.header_row != NO_HEADER  # as pandas and R save it
        is_first, is_headed = column == cells.header[0], is_index or column.casefold() in _MEMBER_HEADERS
        is_text = not scan_numbers(cells.column(column)).count
        if (is_headed or is_text) if is_first else (is_headed and is_text):
            return column
    return None


def _numbers(cells: Cells, column: str, options: ReadOptions) -> Floats:
    """60% is 0.6."""
    texts = cells.column(column)
    values = only_numbers(cells, column, options)
    return values / 100 if scan_numbers(texts).unit == "%" else values


def _starts_with_numbered_classes(cells: Cells) -> bool:
    """Whether a first line that was read as data rather names the classes: 1, 2, or 0, 1 above fractions."""
    first = [column[0] for column in cells.columns]
    are_names = len(set(first)) == len(first) and all(cell.removeprefix("-").isdecimal() for cell in first)
    only_votes = all(cell in ("0", "1") for column in cells.columns for cell in column)
    return cells.header_row == NO_HEADER and are_names and not only_votes and len(cells.lines) > 1


def make_profile(
    classes: Sequence[str],
    support: Floats,
    weights: Sequence[float] | Floats | None = None,
    ranked: bool = False,
    members: Sequence[str] | None = None,
) -> Profile:
    """Check a typed table of probabilities or ranks: (members, classes), with NaN for an empty cell."""
    _check_shape(classes, len(support))
    given = members or [""] * len(support)
    names = tuple(name or f"member {number}" for number, name in enumerate(given, start=1))
    low, high, kind = (1, len(classes), "rank") if ranked else (0, 1, "probability")
    for t, j in np.argwhere(~((support >= low) & (support <= high)))[:1]:
        found = "nothing" if np.isnan(support[t, j]) else f"{support[t, j]:g}"
        raise InputError(
            f"A {kind} is a number from {low} to {high}, but {names[t]} gives '{classes[j]}' {found}."
        )
    used = rank(1 / support) if ranked else support + 0.0  # adding 0 makes a typed −0 plain 0
    notices = _reranked(names, support, used) if ranked else _not_summing_to_one(names, support)
    if len(notices) > _MOST_NOTICES:
        notices[_MOST_NOTICES - 1 :] = [f"The same goes for {len(notices) - _MOST_NOTICES + 1} more members."]
    counted = np.ones(len(support)) if weights is None else checked_weights(weights, len(support))
    return Profile(names, tuple(classes), Outputs(used, counted, ranked), tuple(notices))


def _check_shape(classes: Sequence[str], members: int) -> None:
    if not 2 <= len(classes) <= limits.CLASSES:
        raise InputError(
            f"A profile has a column for each of 2 to {limits.CLASSES} classes, not {len(classes)}."
        )
    if not 1 <= members <= limits.PROFILE_MEMBERS:
        raise InputError(
            f"A profile has a row for each of 1 to {limits.PROFILE_MEMBERS:,} members, not {members:,}."
        )
    for j, name in enumerate(classes):
        if not name or name in classes[:j]:
            raise InputError(f"Each class needs a name of its own, and class {j + 1} is called '{name}'.")


def _not_summing_to_one(members: Sequence[str], probabilities: Floats) -> list[str]:
    return [
        f"The probabilities of {member} sum to {decimal(total, 6)}, not 1. They are used as typed."
        for member, total in zip(members, probabilities.sum(axis=1), strict=True)
        if abs(total - 1) > 1e-6
    ]


def _reranked(members: Sequence[str], typed: Floats, ranks: Floats) -> list[str]:
    return [
        f"The ranks of {members[t]} are read as {', '.join(map(decimal, ranks[t]))}: "
        "places count from 1, and tied classes share their mean rank."
        for t in np.flatnonzero((np.abs(typed - ranks) > TIE).any(axis=1)).tolist()
    ]
