"""Condorcet's curve: why a vote beats its voters, and how shared mistakes spoil that."""

from bisect import bisect_right
from dataclasses import dataclass, replace

import numpy as np

from core.ensembles.condorcet import majority_accuracy, right_votes
from core.notation import count, decimal, rounded
from lessons.combine.condorcet_wording import (
    ACCURACY_LINK,
    CORRELATION_LINK,
    MAJORITY,
    condorcet_sentence,
    condorcet_working,
    votes_link,
)
from lessons.kit.controls import control
from lessons.kit.fields import Number, Role
from lessons.kit.lesson import Run, View
from lessons.kit.screen import REVEAL, Screen
from render import palette
from render.frame import Frame, Panel, Question, Working, column, row
from render.layers import Boxes, Dots, Label, Layer, Lines, strokes
from render.markup import tag
from render.plane import Axis, Plane

ACCURACY = Number("accuracy", "Each voter is right, p", 0.65, Role.VIEW, low=0.05, high=0.95, step=0.01)
CORRELATION = Number(
    "correlation", "Correlation of errors, ρ", 0, Role.VIEW,
    "With this probability all the voters copy one vote. Otherwise they vote independently.",
    low=0, high=1, step=0.05,
)  # fmt: skip

_VOTERS = np.arange(1, 102, 2)
_OPENING_STEP = 5
_GUESSES = ("Under 50%", "50 to 69%", "70 to 89%", "90% or more")
_GUESSES_FROM = (0.5, 0.7, 0.9)


@dataclass(frozen=True)
class Jury:
    accuracy: float
    correlation: float
    is_public = True


def pick_jury(screen: Screen) -> Run:
    return CONDORCET.on(Jury(screen[ACCURACY], screen[CORRELATION]), _OPENING_STEP)


def frame(jury: Jury, step: int, screen: Screen) -> Frame:
    voters = int(_VOTERS[step])
    sliders = row(
        _slider(screen, ACCURACY, ACCURACY_LINK),
        _slider(screen, CORRELATION, CORRELATION_LINK),
        share=0,
    )
    working = Working(condorcet_working(voters, jury.accuracy, jury.correlation))

    def question() -> Question:
        majority = rounded(float(majority_accuracy(voters, jury.accuracy, jury.correlation)), 3)
        text = f"With {count(voters, 'voter')}, each right {decimal(100 * jury.accuracy)}% of the time, "
        text += f"and their errors correlated by {decimal(jury.correlation)}, " * bool(jury.correlation)
        stage = column(sliders, _curves(jury, None))
        right = bisect_right(_GUESSES_FROM, majority)
        return Question(f"{text}how often is the majority right?", stage, _GUESSES, [right])

    drawn = step + 1 if screen[REVEAL] else len(_VOTERS)  # the rest of the curve answers the next questions
    stage = column(sliders, row(_curves(jury, step, drawn), _bars(jury, voters)), working)
    return Frame(
        condorcet_sentence(voters, jury.accuracy, jury.correlation),
        stage,
        within={votes_link(k): MAJORITY for k in range(voters // 2 + 1, voters + 1)},
        question=question if step else None,
    )


def _slider(screen: Screen, field: Number, link: str) -> Panel:
    slider = control(screen, field)
    return replace(slider, markup=tag("div", slider.markup, data_link=link))


def _curves(jury: Jury, step: int | None, drawn: int = 0) -> Panel:
    """The first `drawn` points of the curve, with a dot at `step`. Without one, only a single voter."""
    voters, accuracy = _VOTERS[:drawn], jury.accuracy
    curve = majority_accuracy(voters, accuracy, jury.correlation)
    layers: list[Layer] = [
        strokes(-np.inf, accuracy, np.inf, accuracy, dashed=True, key="one"),
        Label(88, accuracy, "one voter"),
    ]
    if jury.correlation and drawn == len(_VOTERS):
        free = majority_accuracy(voters, accuracy)
        layers += [Lines(voters, free, palette.GOOD, dashed=True), Label(60, free[29], "if independent")]
    if step is not None:
        layers += [
            Lines(voters, curve, palette.ACCENT, 3),
            Dots(voters[step], curve[step], size=15, key="now"),
        ]
    y = Axis("The majority is right", *((0.48, 1.06) if accuracy >= 0.5 else (-0.02, 0.55)), is_percent=True)
    alt = "The chance that the majority is right, against the number of voters."
    return Plane(Axis("Voters", -1, 104), y, layers, alt, share=3)


def _bars(jury: Jury, voters: int) -> Panel:
    votes, chances = np.arange(voters + 1), right_votes(voters, jury.accuracy, jury.correlation)
    colours = [palette.ACCENT if right > voters / 2 else palette.BAD for right in votes]
    links = list(map(votes_link, votes.tolist()))
    top = 1.2 * chances.max()
    layers = [
        Boxes(votes - 0.42, np.zeros(len(votes)), votes + 0.42, chances, colours, 0.65, links),
        strokes(voters / 2, -np.inf, voters / 2, np.inf, dashed=True),
        Label(voters / 4 - 0.25, 0.88 * top, "majority wrong"),
        Label(3 * voters / 4 + 0.25, 0.88 * top, "majority right"),
    ]
    names = [str(right) for right in votes] if voters < 12 else []
    x = Axis(f"Right votes, of {voters}", -0.6, voters + 0.6, names)
    alt = f"The chance of each number of right votes among {voters}."
    return Plane(x, Axis("Chance", 0, top, is_percent=True), layers, alt, share=2)


CONDORCET = View(frame, lambda _: len(_VOTERS))
