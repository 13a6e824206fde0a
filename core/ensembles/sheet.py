"""A profile as somebody typed it, and the changes that they can make to it."""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from core import limits
from core.arrays import Floats
from core.ensembles.profiles import Profile, make_profile
from core.errors import InputError


@dataclass(frozen=True, eq=False)
class Sheet:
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
    def of(cls, profile: Profile) -> "Sheet":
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

    def with_member(self) -> "Sheet":
        """One more member, of the mean weight, to whom all classes are alike."""
        classes = len(self.classes)
        undecided = np.full(classes, (classes + 1) / 2 if self.ranked else 1 / classes)
        return replace(
            self,
            members=(*self.members, _unused("member ", self.members)),
            cells=np.vstack([self.cells, undecided]),
            weights=np.append(self.weights, self.weights.mean()),
        )

    def without_member(self) -> "Sheet":
        return replace(self, members=self.members[:-1], cells=self.cells[:-1], weights=self.weights[:-1])

    def with_class(self) -> "Sheet":
        """One more class, which every member puts last."""
        last = np.full(len(self.cells), len(self.classes) + 1 if self.ranked else 0)
        classes = (*self.classes, _unused("class", self.classes))
        return replace(self, classes=classes, cells=np.column_stack([self.cells, last]))

    def without_class(self) -> "Sheet":
        cells = np.minimum(self.cells, len(self.classes) - 1) if self.ranked else self.cells
        return replace(self, classes=self.classes[:-1], cells=cells[:, :-1])

    def switched(self) -> "Sheet":
        """Probabilities as their ranks, or ranks as probabilities that fall evenly from first to last."""
        ranks = self.profile().outputs.ranks
        if not self.ranked:
            return replace(self, cells=ranks, ranked=True)
        points = len(self.classes) + 1 - ranks
        return replace(self, cells=points / points.sum(axis=1, keepdims=True), ranked=False)


def _unused(stem: str, taken: tuple[str, ...]) -> str:
    return next(name for number in count(len(taken) + 1) if (name := f"{stem}{number}") not in taken)
