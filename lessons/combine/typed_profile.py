"""A profile as somebody typed it, and the changes that they can make to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import isfinite

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.numbers import scan_numbers
from core.ensembles.combiners import rank
from core.ensembles.profiles import Profile, make_profile
from core.errors import InputError


@dataclass(frozen=True, eq=False)
class TypedProfile:
    """Not yet checked: `profile` does that.

    cells: (members, classes). Probabilities or, if `ranked`, ranks.
    weights: (members,).
    """

    members: tuple[str, ...]
    classes: tuple[str, ...]
    cells: Floats
    weights: Floats
    ranked: bool = False

    @classmethod
    def of(cls, profile: Profile) -> "TypedProfile":
        outputs = profile.outputs
        return cls(profile.members, profile.classes, outputs.support, outputs.weights, outputs.ranked)

    def profile(self) -> Profile:
        if self.cells.size > limits.PROFILE_CELLS:
            raise InputError(f"A table on a page holds up to {limits.PROFILE_CELLS:,} members × classes.")
        for kind, names, needed in (
            ("members", self.members, len(self.cells)),
            ("classes", self.classes, self.cells.shape[1]),
        ):
            if len(names) != needed:
                raise InputError(f"The table has {needed} {kind}, but {len(names)} are named.")
        return make_profile(self.classes, self.cells, self.weights, self.ranked, self.members)

    def with_member(self) -> "TypedProfile":
        """One more member, of the mean weight, to whom all classes are alike."""
        classes = len(self.classes)
        undecided = np.full(classes, (classes + 1) / 2 if self.ranked else 1 / classes)
        return replace(
            self,
            members=(*self.members, _unused("member ", self.members)),
            cells=np.vstack([self.cells, undecided]),
            weights=np.append(self.weights, self.weights.mean()),
        )

    def without_member(self) -> "TypedProfile":
        return replace(self, members=self.members[:-1], cells=self.cells[:-1], weights=self.weights[:-1])

    def with_class(self) -> "TypedProfile":
        """One more class, which every member puts last."""
        last = np.full(len(self.cells), len(self.classes) + 1 if self.ranked else 0)
        classes = (*self.classes, _unused("class", self.classes))
        return replace(self, classes=classes, cells=np.column_stack([self.cells, last]))

    def without_class(self) -> "TypedProfile":
        cells = np.minimum(self.cells, len(self.classes) - 1) if self.ranked else self.cells
        return replace(self, classes=self.classes[:-1], cells=cells[:, :-1])

    def with_typed(self, cell: str, text: str) -> "TypedProfile":
        """`cell` is member:T, class:J, weight:T or cell:T:J. One that is no longer there changes nothing."""
        members = (text.strip() if cell == f"member:{t}" else name for t, name in enumerate(self.members))
        classes = (text.strip() if cell == f"class:{j}" else name for j, name in enumerate(self.classes))
        cells, weights = self.cells.copy(), self.weights.copy()
        for kind, numbers in (("cell", cells), ("weight", weights)):
            for place in np.ndindex(numbers.shape):
                if cell == ":".join([kind, *map(str, place)]):
                    numbers[place] = read_number(text)
        return TypedProfile(tuple(members), tuple(classes), cells, weights, self.ranked)

    def as_ranks(self) -> "TypedProfile":
        return replace(self, cells=self.profile().outputs.ranks, ranked=True)

    def as_probabilities(self, former: Sequence[Sequence[float]]) -> tuple["TypedProfile", list[str]]:
        """Ranks go back to the `former` probabilities that they came from.

        Members whose ranks have none get probabilities that fall evenly, and their names are returned.
        """
        ranks = self.profile().outputs.ranks
        points = len(self.classes) + 1 - ranks
        cells, made_up = points / points.sum(axis=1, keepdims=True), []
        for t, member in enumerate(self.members):
            if t < len(former) and len(former[t]) and np.array_equal(rank(np.array(former[t])), ranks[t]):
                cells[t] = former[t]
            else:
                made_up.append(member)
        return replace(self, cells=cells, ranked=False), made_up


def read_number(text: str) -> float:
    """Such as 0.7, 0,7, 70% or 7/10."""
    shown = f"'{text.strip()[:20]}'"
    top, is_fraction, bottom = text.partition("/")
    over, under = _plain_number(top, shown), _plain_number(bottom, shown) if is_fraction else 1
    if not under:
        raise InputError(f"{shown} divides by 0.")
    return over / under


def _plain_number(text: str, shown: str) -> float:
    scanned = scan_numbers([text.strip()])
    if scanned.unsure is not None:
        raise InputError(f"{shown} may have a decimal comma or a thousands comma: type it without the comma.")
    if scanned.unit not in ("", "%") or not isfinite(scanned.values[0]):
        raise InputError(f"{shown} is not a number.")
    return float(scanned.values[0] / (100 if scanned.unit == "%" else 1))


def read_numbers(text: str) -> tuple[float, ...]:
    return tuple(read_number(part) for part in text.split(",")) if text.strip() else ()


def _unused(stem: str, taken: tuple[str, ...]) -> str:
    return next(name for number in count(len(taken) + 1) if (name := f"{stem}{number}") not in taken)
