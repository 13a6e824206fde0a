"""What an exercise gives each member in place of chance: its sample of rows, and its features."""

import re
from collections.abc import Iterable
from operator import index
from typing import Any

import numpy as np

from core import limits
from core.arrays import Bools, Ints
from core.data.dataset import Dataset
from core.data.wording import listed, quoted
from core.errors import InputError
from core.values import Structured

Samples = tuple[tuple[int, ...], ...]
Subspaces = tuple[tuple[str, ...], ...]  # features by name, or by position from 1

_LABEL = re.compile(r"^[^\W\d][\w ]*[:=]")  # as in "Sample 1:" or "S1 ="
_ROW = re.compile(r"([^\W\d]{0,3}|#)([0-9]{1,9})")  # 3, or D3


def read_samples(text: str) -> Samples:
    """A line for each member, or a pair of brackets. A colon also ends one, as in a link."""
    lines = [_LABEL.sub("", line.strip()) for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and all(line.startswith(f"{n}:") for n, line in enumerate(lines, start=1)):
        lines = [line.partition(":")[2] for line in lines]
    if re.search(r"[{(\[]\s*[})\]]", text):
        raise InputError("A pair of brackets names no row.")
    parts = [part for line in lines for part in re.split(r"[:{}()\[\]]", line) if part.strip(", \t")]
    return tuple(read_rows(part, f"Sample {n}") for n, part in enumerate(_counted(parts, "samples"), start=1))


def read_rows(text: str, subject: str) -> tuple[int, ...]:
    """Numbers of rows between commas or spaces. All may have the same letter in front."""
    words = re.findall(r"[^\s,{}()\[\]]+", text)
    found = [_ROW.fullmatch(word) for word in words]
    for word, own in zip(words, found, strict=True):
        if not (own and found[0] and own[1].lower() == found[0][1].lower()):
            raise InputError(f"{subject} has {quoted(word)}, which is not the number of a row.")
    return tuple(int(own[2]) for own in found if own)


def _counted(lines: list[str], what: str) -> list[str]:
    if not 1 <= len(lines) <= limits.TRAINED_MEMBERS:
        raise InputError(
            f"Give 1 to {limits.TRAINED_MEMBERS:,} {what}, one on each line, not {len(lines):,}."
        )
    return lines


def read_subspaces(text: str) -> Subspaces:
    """A line for each member, with its features between commas. Among positions, a colon also ends one."""
    text = text.replace(":", "\n") if re.fullmatch(r"[0-9,:]*", text) else text
    lines = _counted([line.strip() for line in text.splitlines() if line.strip()], "sets of features")
    lines = [line[1:-1] if line[0] + line[-1] in ("{}", "[]") else line for line in lines]
    return tuple(tuple(filter(None, map(str.strip, line.split(",")))) for line in lines)


def write_samples(samples: Iterable[Iterable[object]], between: str = "\n") -> str:
    return between.join(",".join(map(str, sample)) for sample in samples)


def _names(features: Any) -> tuple[str, ...]:
    if isinstance(features, str):
        raise TypeError(features)
    return tuple(map(str, features))


SAMPLE_LISTS = Structured(
    "a list for each member, of the numbers of its rows from 1",
    lambda samples: tuple(tuple(map(index, sample)) for sample in samples),
    read_samples,
    write_samples,
    has_lines=True,
)
FEATURE_LISTS = Structured(
    "a list for each member, of its features' names or positions from 1",
    lambda subspaces: tuple(map(_names, subspaces)),
    read_subspaces,
    write_samples,
    has_lines=True,
)


def count_draws(samples: Samples, data: Dataset) -> Ints:
    """How often each sample names each row: (members, rows)."""
    for number, sample in enumerate(samples, start=1):
        if not sample:
            raise InputError(f"Sample {number} names no row.")
    return count_rows(samples, data, (f"Sample {n}" for n in range(1, len(samples) + 1)))


def count_rows(lists: Samples, data: Dataset, subjects: Iterable[str]) -> Ints:
    """How often each list names each row, by its number in the table: (lists, rows)."""
    place = {number: row for row, number in enumerate(data.row_numbers.tolist())}
    counts = np.zeros((len(lists), len(data)), dtype=np.intp)
    for own, numbers, subject in zip(counts, lists, subjects, strict=True):
        if unknown := [number for number in numbers if number not in place]:
            raise InputError(
                f"{subject} names row {unknown[0]}, which is not one of the {len(data):,} training rows. "
                "Rows count from 1."
            )
        np.add.at(own, [place[number] for number in numbers], 1)
    return counts


def features_seen(subspaces: Subspaces, data: Dataset) -> Bools:
    """(members, features)."""
    names = data.feature_names
    place = {str(f + 1): f for f in range(len(names))} | {name.casefold(): f for f, name in enumerate(names)}
    place |= {name: f for f, name in enumerate(names)}
    sees = np.zeros((len(subspaces), len(names)), dtype=bool)
    for member, own in enumerate(subspaces):
        for name in own or ("",):
            if (feature := place.get(name, place.get(name.casefold()))) is None:
                raise InputError(
                    f"Member {member + 1} is given {quoted(name)}, and the features are {listed(names)}."
                )
            sees[member, feature] = True
    return sees
