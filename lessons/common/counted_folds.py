"""Cross-validation as an exercise gives it: the subtrees' mistakes on each fold, with no rows behind them."""

from dataclasses import dataclass
from itertools import pairwise

from core import limits
from lessons.kit.fields import Coded, Role

_MOST = 20  # folds, and subtrees
_FORMAT = (
    "give the rows in a fold and then, after colons and from the largest subtree down, each one's leaves and "
    f"its mistakes on 2 to {_MOST} folds, as in 20:8,5,4,6:3,4,4,5."
)


@dataclass(frozen=True)
class CountedFolds:
    """A subtree is its leaves, and then its mistakes on each fold of so many `rows`."""

    rows: int
    subtrees: tuple[tuple[int, ...], ...]
    is_public = True


def _read(text: str) -> CountedFolds | None:
    if not text.strip():
        return None
    try:
        (rows,), *subtrees = (tuple(map(int, part.split(","))) for part in text.split(":"))
        leaves, *folds = zip(*subtrees, strict=True)
    except ValueError:
        raise ValueError(_FORMAT) from None
    is_falling = all(more > fewer for more, fewer in pairwise([limits.ROWS, *leaves, 0]))
    fits = 2 <= len(folds) <= _MOST and len(leaves) <= _MOST and 0 < rows * len(folds) <= limits.ROWS
    if not (is_falling and fits and all(0 <= wrong <= rows for fold in folds for wrong in fold)):
        raise ValueError(_FORMAT)
    return CountedFolds(rows, tuple(subtrees))


def _write(counted: CountedFolds | None) -> str:
    return (
        ":".join(",".join(map(str, own)) for own in ((counted.rows,), *counted.subtrees)) if counted else ""
    )


MISTAKES: Coded[CountedFolds | None] = Coded(
    "mistakes", "Counted mistakes", None, Role.WORK, f"In place of data, {_FORMAT}", read=_read, write=_write
)
