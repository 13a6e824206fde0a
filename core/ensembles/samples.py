"""Bootstrap samples that an exercise gives, as the numbers of their rows."""

import re
from operator import index

import numpy as np

from core import limits
from core.arrays import Ints
from core.data.dataset import Dataset
from core.errors import InputError
from core.values import Structured

Samples = tuple[tuple[int, ...], ...]


SAMPLE_LISTS = Structured(
    "a list for each member, of the numbers of its rows from 1",
    lambda samples: tuple(tuple(map(index, sample)) for sample in samples),
)


def read_samples(text: str) -> Samples:
    """A line for each member, with the numbers of its rows between commas or spaces."""
    lines = text.strip().splitlines()
    if not 1 <= len(lines) <= limits.MEMBERS:
        raise InputError(f"Give 1 to {limits.MEMBERS} samples, one on each line, not {len(lines):,}.")
    return tuple(_read_sample(line, number) for number, line in enumerate(lines, start=1))


def _read_sample(line: str, number: int) -> tuple[int, ...]:
    words = line.replace(",", " ").split()
    if not words:
        raise InputError(f"Sample {number} names no row.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise InputError(f"Sample {number} has '{word[:20]}', which is not the number of a row.")
    return tuple(map(int, words))


def write_samples(samples: Samples, between: str = "\n") -> str:
    return between.join(",".join(map(str, sample)) for sample in samples)


def count_draws(samples: Samples, data: Dataset) -> Ints:
    """How often each sample names each row, by its number in the table: (members, rows)."""
    place = {number: row for row, number in enumerate(data.row_numbers.tolist())}
    draws = np.zeros((len(samples), len(data)), dtype=np.intp)
    for member, sample in enumerate(samples):
        if not sample:
            raise InputError(f"Sample {member + 1} names no row.")
        if unknown := [number for number in sample if number not in place]:
            raise InputError(
                f"Sample {member + 1} names row {unknown[0]}, which is not one of the {len(data):,} "
                "training rows. Rows count from 1."
            )
        draws[member] = np.bincount([place[number] for number in sample], minlength=len(data))
    return draws
