"""AdaBoost, one round at a time."""

from dataclasses import replace

import streamlit as st

from core.explain import boosting
from ui.boosting import errors_by_round, ledger, weighted_planes
from ui.charts import Click, chart
from ui.fields import Choice, Coded, Role
from ui.lesson import run_lesson, say, work
from ui.member_plots import canvas, show_key, show_member
from ui.pools import POOL_FIELDS, Pooling, fitted, pick_pool, pool_links
from ui.screen import Screen
from ui.source import GENERATED, REAL, TEXTBOOK, pick_source
from ui.stepper import STEP, stepper
from ui.text import heading, paragraph, show
from ui.tree_view import TREE_FIELDS

ROW: Coded[int | None] = Coded("row", "Row", None, Role.WORK, read=int, write=str)
BELOW = Choice(
    "below",
    "Under the plot",
    "errors",
    Role.VIEW,
    options={"errors": "Errors", "tree": "The tree"},
    style="buttons",
)
FIELDS = (*POOL_FIELDS, STEP, ROW, BELOW, *TREE_FIELDS)
PLANE_SHARE = 0.54  # of the height
WORKING_HEIGHT = 315


def controls(screen: Screen) -> Pooling:
    source = pick_source(screen, "moons", [*GENERATED, *TEXTBOOK, *REAL], classes_only=True, seed=None)
    pooling = pick_pool(screen, source, ["adaboost"])
    screen.control(BELOW)
    pool_links(screen, pooling)
    return pooling


def stage(screen: Screen, pooling: Pooling) -> None:
    trial = fitted(pooling)
    pool = trial.pool
    if not pool.rounds:
        say(screen, pool.stopped or "")
        show(paragraph("There is nothing to vote with. A deeper tree or another learner may do better."))
        return
    # A dropped member has no round of its own, so the reason for stopping gets a step.
    step = stepper(screen, len(pool) + pool.dropped_one, "Round")
    index = min(step, len(pool) - 1)
    say(screen, boosting.step_sentence(trial, step))
    numbers = pool.data.row_numbers.tolist()
    row = replace(
        ROW,
        read=lambda text: numbers.index(int(text)),
        write=lambda at: "" if at is None else str(numbers[at]),
    )
    left, right = st.columns([4, 3], gap="medium")
    with left:
        plots(screen, pooling, index, row)
    with right:
        focus = screen[row]
        arithmetic(screen, pooling, index, pool.rounds[index].worst_row if focus is None else focus)


def plots(screen: Screen, pooling: Pooling, index: int, row: Coded[int | None]) -> None:
    trial, drawn = fitted(pooling), canvas(pooling)
    data, height = trial.pool.data, int(screen.height * PLANE_SHARE)

    def follow(click: Click) -> None:
        if click.row in range(len(data)):
            screen[row] = click.row

    alt = f"The training rows sized by their weights before and after round {index + 1}."
    chart(weighted_planes(trial, drawn, index), alt, height, "planes", follow)
    notes = ["Area is weight. Ringed rows are wrong."]
    notes += ["Fainter is a closer vote."] * bool(drawn.backdrop) + ["× is a wrong label."] * bool(
        trial.flipped.any()
    )
    rest = screen.height - height - show_key(data.classes, [*notes, *drawn.notes(data), *trial.notices]) - 16
    if screen[BELOW] == "tree":
        show_member(screen, trial.pool.members[index], rest)
    else:
        errors = errors_by_round(trial, pooling.holds_out, index)
        chart(errors, "The weighted vote's error after each round.", rest, "errors")


def arithmetic(screen: Screen, pooling: Pooling, index: int, focus: int) -> None:
    trial = fitted(pooling)
    pool, round_ = trial.pool, trial.pool.rounds[index]
    with st.container(height=screen.height, border=False):
        show(heading(boosting.member_title(pool, index)))
        work(screen, boosting.round_working(round_))
        show(
            ledger(pooling, index, focus, screen.height - WORKING_HEIGHT),
            heading(f"Row {pool.data.row_numbers[focus]} (click a point to follow another)"),
        )
        votes = boosting.vote_working(pool, trial.on_training.alone[: index + 1, focus])
        work(screen, [boosting.update_working(round_, focus), *votes])


run_lesson("boosting", FIELDS, controls, stage)
