"""What both views of /choose remember about a pool: who is wrong where, and pictures of that."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from core.arrays import Floats, Ints
from core.ensembles.diversity import contested_rows
from core.ensembles.evaluation import Evaluation
from core.errors import InputError
from ui.cache import remembered
from ui.maps import BOTH, crosses, is_plane, region_map, strip
from ui.plane import grid
from ui.pools import Pooling, fitted
from ui.source import load

_SIDE = 40  # cells along each side of a member's regions
_MOST_CROSSES = 60
_MOST_COLUMNS = 200


@dataclass(frozen=True, eq=False)
class Panel:
    """
    accuracies: (members,), on the validation rows.
    columns: the validation rows that the strips show, out of `missed` that some member gets wrong.
    maps: each member's regions, if the data has a plane to draw them on.
    """

    trial: Evaluation
    names: tuple[str, ...]
    accuracies: Floats
    columns: Ints
    missed: int
    strips: tuple[Markup, ...]
    maps: tuple[Markup, ...]

    def in_words(self, member: int) -> str:
        """For a sentence, where a name that starts with its number would read as an item of a list."""
        return f"{self.trial.pool.members[member].name} #{member + 1}"

    def shortlist(self, wanted: tuple[int, ...], most: int) -> list[int]:
        """Up to `most` members, in the pool's order: the wanted ones, and then the most accurate."""
        ranked = np.argsort(-self.accuracies, kind="stable").tolist()
        return sorted(list(dict.fromkeys([*wanted, *ranked]))[:most])


def panel_of(pooling: Pooling) -> Panel:
    data = load(pooling.source)
    if data.is_regression:
        raise InputError(
            f"Members are chosen here by which rows they get right, and '{data.target.name}' is a number. "
            "Pick data with classes, or see members averaged under Combine members."
        )
    trial = fitted(pooling)
    if not len(trial.pool):
        raise InputError(trial.pool.stopped or "The pool has no members.")
    return _panel(pooling, trial=trial)


@remembered(16)
def _panel(pooling: Pooling, *, trial: Evaluation) -> Panel:
    right, names, data = trial.validation_right, trial.pool.names, load(pooling.source)
    missed = contested_rows(right)
    columns = missed[:: len(missed) // _MOST_COLUMNS + 1]
    strips = [strip(~own[columns], f"The mistakes of {name}") for own, name in zip(right, names, strict=True)]
    maps = []
    if is_plane(data):
        xs, ys, cells = grid(data, BOTH, _SIDE)
        for labels, own, name in zip(trial.pool.answers(cells).astype(np.intp), right, names, strict=True):
            marks = crosses(xs, ys, trial.validation.X[~own][:_MOST_CROSSES])
            maps.append(region_map(labels, _SIDE, f"The regions of {name}", [marks]))
    return Panel(trial, names, right.mean(axis=1), columns, len(missed), tuple(strips), tuple(maps))
