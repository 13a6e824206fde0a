"""Condorcet's curve: why a vote beats its voters, and how shared mistakes spoil that."""

import numpy as np
import streamlit as st

from core.ensembles.condorcet import majority_accuracy, right_votes
from core.explain.comparison import condorcet_sentence, condorcet_working
from render import palette
from ui.charts import Figure, axis, chart, figure, line, marker
from ui.fields import Number, Role
from ui.lesson import say, work
from ui.screen import Screen
from ui.stepper import stepper

ACCURACY = Number("accuracy", "Each voter is right, p", 0.65, Role.VIEW, low=0.05, high=0.95, step=0.01)
CORRELATION = Number(
    "correlation", "Correlation of errors, ρ", 0, Role.VIEW,
    "With this probability all the voters copy one vote. Otherwise they vote independently.",
    low=0, high=1, step=0.05,
)  # fmt: skip

_VOTERS = np.arange(1, 102, 2)
_OPENING_STEP = 5
_WORKING = 120  # pixels


def condorcet_controls(screen: Screen) -> None:
    screen.control(ACCURACY)
    screen.control(CORRELATION)


def show_condorcet(screen: Screen) -> None:
    accuracy, correlation = screen[ACCURACY], screen[CORRELATION]
    step = stepper(screen, len(_VOTERS), default=_OPENING_STEP)
    voters, height = int(_VOTERS[step]), screen.height - _WORKING
    say(screen, condorcet_sentence(voters, accuracy, correlation))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        alt = "The chance that the majority is right, against the number of voters."
        chart(_curves(step, accuracy, correlation), alt, height, "curve")
    with right:
        alt = f"The chance of each number of right votes among {voters}."
        chart(_bars(voters, accuracy, correlation), alt, height, "votes")
    work(screen, condorcet_working(voters, accuracy, correlation))


def _curves(step: int, accuracy: float, correlation: float) -> Figure:
    curve = majority_accuracy(_VOTERS, accuracy, correlation)
    traces = [line(_VOTERS, curve, f"majority, ρ = {correlation:g}", palette.ACCENT)]
    if correlation:
        traces.append(
            line(_VOTERS, majority_accuracy(_VOTERS, accuracy), "if independent", palette.GOOD, "dash")
        )
    traces += [
        line(_VOTERS[[0, -1]], [accuracy] * 2, "one voter", palette.GREY, "dot"),
        marker(_VOTERS[step], curve[step]),
    ]
    span = (0.48, 1.02) if accuracy >= 0.5 else (-0.02, 0.52)
    return figure(traces, axis("Voters"), axis("The majority is right", range=span, tickformat=".0%"))


def _bars(voters: int, accuracy: float, correlation: float) -> Figure:
    votes, chances = np.arange(voters + 1), right_votes(voters, accuracy, correlation)
    sides = (
        ("majority wrong", votes < voters / 2, palette.BAD),
        ("majority right", votes > voters / 2, palette.ACCENT),
    )
    traces = [
        {"type": "bar", "x": votes[own], "y": chances[own], "name": name, "marker": {"color": colour}}
        for name, own, colour in sides
    ]
    x = axis(f"Right votes, of {voters}", dtick=voters // 12 + 1)
    return figure(traces, x, axis("Chance", tickformat=".0%"), barmode="overlay")
