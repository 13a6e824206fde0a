"""Grow a tree, one node at a time."""

from dataclasses import replace

from ui.fields import Choice, Role, Whole
from ui.grow.compare import show_comparison
from ui.grow.hand import HAND_FIELDS, QUIZ, show_hand
from ui.grow.steps import BELOW, NODE, show_steps
from ui.grow.use import USE_FIELDS, show_use
from ui.growing import (
    CHI_SQUARE,
    GROWTH_FIELDS,
    LEAST_GAIN,
    MOVES,
    Growing,
    moves_field,
    pick_algorithm,
    pick_details,
    pick_stopping,
)
from ui.lesson import more_settings, run_lesson
from ui.screen import Screen
from ui.source import GENERATED, REAL, SEED, SOURCE_FIELDS, TEXTBOOK, load, pick_source
from ui.stepper import STEP
from ui.tree_view import DRAWING, TREE_FIELDS

VIEWS = {"steps": show_steps, "hand": show_hand, "compare": show_comparison, "use": show_use}
VIEW = Choice(
    "view", "View", "steps", Role.VIEW, style="radio",
    options={
        "steps": "Watch it grow", "hand": "Choose the splits yourself",
        "compare": "Compare the criteria", "use": "Use the tree",
    },
)  # fmt: skip
HELD_OUT = Whole(
    "held-out", "Rows held out, %", 0, help="They only judge the finished tree.", low=0, high=50, step=5
)
FIELDS = (
    VIEW, *SOURCE_FIELDS, *GROWTH_FIELDS, LEAST_GAIN, CHI_SQUARE, HELD_OUT, MOVES, STEP, NODE, BELOW,
    *TREE_FIELDS, *HAND_FIELDS, *USE_FIELDS,
)  # fmt: skip
ENOUGH_TO_HOLD_OUT = 50  # rows


def controls(screen: Screen) -> tuple[str, Growing]:
    source = pick_source(screen, "play_tennis", [*TEXTBOOK, *REAL, *GENERATED], seed=None)
    data = load(source)
    views = {
        key: title for key, title in VIEW.options.items() if not (data.is_regression and key == "compare")
    }
    view = screen.control(replace(VIEW, options=views), label_visibility="collapsed")
    if view == "hand":
        screen.control(QUIZ)
    settings = pick_algorithm(screen, source, "id3")
    with more_settings():
        source, settings = pick_details(screen, source, settings)
        stopping = pick_stopping(screen, source)
        # A tree built by hand is judged on rows that it has not seen, if the table can spare them.
        is_duel = (view == "hand" or MOVES.name in screen.params) and len(data) >= ENOUGH_TO_HOLD_OUT
        held_out = screen.control(replace(HELD_OUT, default=30 if is_duel else 0), format="%d%%")
        screen.control(SEED)
        screen.control(DRAWING)
    return view, Growing(source, settings, stopping, held_out / 100)


def stage(screen: Screen, settings: tuple[str, Growing]) -> None:
    view, growing = settings
    moves = screen[moves_field(growing.rows.train, growing.settings)]
    VIEWS[view](screen, replace(growing, moves=moves))


run_lesson("grow", FIELDS, controls, stage)
