"""The judge of the course's challenge in this lesson."""

from core.notation import decimal
from lessons.gradient.model import Shown, boosted
from lessons.kit.challenge import Judge, Verdict
from lessons.kit.screen import Screen

_GOAL = 0.085  # the validation loss after the last round


def tame_the_rate(yours: Shown, opening: Shown, screen: Screen) -> Verdict:
    losses = boosted(yours.setup).losses["validation"]
    words = f"The validation loss ends at {decimal(losses[-1])}."
    if losses[-1] <= _GOAL:
        return Verdict(True, words)
    if losses.argmin() == len(losses) - 1:
        return Verdict(False, f"{words} It is still falling: these steps are too small to get there.")
    return Verdict(
        False, f"{words} It was {decimal(losses.min())} after round {losses.argmin()}: this overfits."
    )


JUDGES: dict[str, Judge] = {"gradient": tame_the_rate}
