"""The commonest question of a step: which way will a number go?"""

from collections.abc import Sequence

from render.frame import Panel, Question


def which_way(
    text: str,
    stage: Panel,
    before: float,
    after: float,
    options: Sequence[str] = ("Lower", "The same", "Higher"),
) -> Question:
    """Where the answer prints both numbers, give them as printed, so that the verdict agrees with it."""
    return Question(text, stage, options, [0 if after < before else 2 if after > before else 1])
