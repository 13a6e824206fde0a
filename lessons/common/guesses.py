"""The commonest questions of a step: which way will a number go, and which class will be the answer?"""

from collections.abc import Sequence

from render.frame import Panel, Question

MOST_CLASSES = 8  # to guess among


def which_way(
    text: str,
    stage: Panel,
    before: float,
    after: float,
    options: Sequence[str] = ("Lower", "The same", "Higher"),
) -> Question:
    """Where the answer prints both numbers, give them as printed, so that the verdict agrees with it."""
    return Question(text, stage, options, [0 if after < before else 2 if after > before else 1])


def which_class(text: str, stage: Panel, classes: Sequence[str], answer: int) -> Question:
    """With no classes, or too many, it offers no guesses."""
    return (
        Question(text, stage, classes, [answer])
        if 0 < len(classes) <= MOST_CLASSES
        else Question(text, stage)
    )
