"""What to conclude from a comparison over repeated splits."""

from collections.abc import Sequence

import numpy as np

from core.notation import (
    count,
    fixed,
    listing,
    percent,
    significant,
)
from core.repeats import Repeats

_MOST_LEADERS = 3


def comparison_sentence(comparison: Repeats, titles: Sequence[str]) -> str:
    """`titles` name the rivals."""
    splits, top = len(comparison.scores), percent(comparison.means[comparison.best])
    leaders = [titles[rival] for rival in comparison.leaders]
    if len(leaders) == len(titles):
        return f"All {len(titles)} tie over {splits} splits, at {top}: none leads."
    if len(leaders) == 1:
        spread = comparison.spreads[comparison.best] * 100
        lead = f"{leaders[0]} leads over {splits} splits, at {top} with a spread of {fixed(spread, 1)} points"
    else:
        named = listing([leaders[0], *map(_in_sentence, leaders[1:])], most=_MOST_LEADERS)
        lead = f"{named} tie for the lead over {splits} splits, at {top}"
    behind = [_in_sentence(titles[rival]) for rival in np.flatnonzero(comparison.behind).tolist()]
    if len(behind) + len(leaders) == len(titles):
        return f"{lead}, and the rest trail by more than noise."
    if behind:
        trail = f"{'trails' if len(behind) == 1 else 'trail'}{' it' * (len(leaders) == 1)}"
        return f"{lead}. Only {listing(behind)} {trail} by more than noise."
    widest = int(comparison.gaps.argmax())
    gap = _points(comparison.gaps[widest])
    if comparison.undecided[widest]:
        return (
            f"{lead}. The widest gap is {gap} points, but {splits} splits are too few to tell it from noise."
        )
    return f"{lead}, but even the widest gap, {gap} points, is within noise: these splits cannot settle it."


def gap_sentence(comparison: Repeats, rule: int, titles: Sequence[str]) -> str:
    own, best, mean = titles[rule], _in_sentence(titles[comparison.best]), percent(comparison.means[rule])
    if rule == comparison.best:
        others = len(comparison.leaders) - 1
        leads = f"ties for the lead with {count(others, 'other')}" if others else "leads"
        return f"{own} {leads}, at {mean}. The gaps are measured from it."
    if (comparison.scores[:, rule] == comparison.scores[:, comparison.best]).all():
        return f"{own} scores the same as {best} on every split."
    if not comparison.gaps[rule]:
        return f"{own} ties with {best} at {mean}, though they differ on single splits."
    lost = int((comparison.scores[:, rule] < comparison.scores[:, comparison.best]).sum())
    trails = (
        f"{own} trails {best} on {lost} of the {len(comparison.scores)} splits, and by "
        f"{_points(comparison.gaps[rule])} points on average"
    )
    if comparison.undecided[rule]:
        return f"{trails}, but {len(comparison.scores)} splits are too few to tell that from noise."
    verdict = "that is more than noise" if comparison.behind[rule] else "the difference may be noise"
    return f"{trails}. Chance explains up to {_points(comparison.margins[rule])}: {verdict}."


def _in_sentence(title: str) -> str:
    return title if title.startswith("Borda") else title[0].lower() + title[1:]


def _points(share: float) -> str:
    """A gap that is not 0 does not print as 0.0."""
    return fixed(100 * share, 1) if share >= 0.0005 or not share else significant(100 * share, 1)
