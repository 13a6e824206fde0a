"""What the views of /choose remember about a pool: who is wrong where, and pictures of that."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from core.arrays import Bools, Floats, Ints
from core.ensembles.choice import vote_right
from core.ensembles.diversity import contested_rows
from core.ensembles.evaluation import Evaluation
from core.errors import InputError
from lessons.common.maps import BOTH, crosses, is_plane, region_map, strip
from lessons.common.plane import grid
from lessons.common.pools import PoolSetup, fitted
from lessons.kit.cache import remembered
from lessons.kit.source import load

SIDE = 40  # cells along each side of a member's regions
_MOST_CROSSES = 60
_MOST_COLUMNS = 200


@dataclass(frozen=True)
class ChoiceSetup:
    pool: PoolSetup
    strategy: str
    measure: str
    balance: float
    splits: int  # in the view that repeats them


@dataclass(frozen=True, eq=False)
class Candidates:
    """
    accuracies: (members,), on the validation rows.
    columns: the validation rows that the strips show, out of `missed` that some member gets wrong.
    regions: (members, SIDE²), each member's class all over the plane, if the data has one. `maps` draw them.
    """

    judged: Evaluation
    names: tuple[str, ...]
    accuracies: Floats
    columns: Ints
    missed: int
    strips: tuple[Markup, ...]
    regions: Ints | None = None
    maps: tuple[Markup, ...] = ()

    def in_words(self, member: int) -> str:
        """For a sentence, where a name that starts with its number would read as an item of a list."""
        return f"{self.judged.pool.members[member].name} #{member + 1}"

    def on_validation(self, chosen: tuple[int, ...]) -> Bools:
        """Where the vote of these members is right: (rows,)."""
        return vote_right(self.judged.validation_outputs.labels[list(chosen)], self.judged.validation)

    def on_test(self, chosen: tuple[int, ...]) -> Bools:
        return vote_right(self.judged.on_test.alone[list(chosen)], self.judged.test)

    def shortlist(self, wanted: tuple[int, ...], most: int) -> list[int]:
        """Up to `most` members, in the pool's order: the wanted ones, and then the most accurate."""
        ranked = np.argsort(-self.accuracies, kind="stable").tolist()
        return sorted(list(dict.fromkeys([*wanted, *ranked]))[:most])


@remembered
def candidates_of(setup: PoolSetup) -> Candidates:
    judged, data = fitted(setup), load(setup.source)
    if not len(judged.pool):
        raise InputError(judged.pool.stopped or "The pool has no members.")
    right, names = judged.validation_right, judged.pool.names
    missed = contested_rows(right)
    columns = missed[:: len(missed) // _MOST_COLUMNS + 1]
    strips = tuple(
        strip(~own[columns], f"The mistakes of {name}") for own, name in zip(right, names, strict=True)
    )
    regions, maps = None, []
    if is_plane(data):
        xs, ys, cells = grid(data, BOTH, SIDE)
        regions = judged.pool.answers(cells).astype(np.intp)
        for labels, own, name in zip(regions, right, names, strict=True):
            marks = crosses(xs, ys, judged.validation.X[~own][:_MOST_CROSSES])
            maps.append(region_map(labels, SIDE, f"The regions of {name}", [marks]))
    return Candidates(judged, names, right.mean(axis=1), columns, len(missed), strips, regions, tuple(maps))
