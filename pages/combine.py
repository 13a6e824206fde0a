"""Combine the members' outputs, by ten rules."""

import streamlit as st

from ui.board import board_styles
from ui.combine.combining import COMBINING_FIELDS, Combining, pick_combining
from ui.combine.comparison import REPEATS, show_comparison
from ui.combine.condorcet import ACCURACY, CORRELATION, condorcet_controls, show_condorcet
from ui.combine.pool import RULE, show_averaging, show_pool
from ui.combine.profile import LAPLACE, LAPLACE_ROWS, VIEW, profile_controls, show_profile
from ui.combine.regions import POINT, show_regions
from ui.combine.typed import TYPED_FIELDS
from ui.fields import Fields
from ui.lesson import run_lesson
from ui.pools import METHOD
from ui.screen import Screen
from ui.source import DATA, load
from ui.stepper import STEP

ON_PAPER = {"profile": (profile_controls, show_profile), "condorcet": (condorcet_controls, show_condorcet)}
ON_A_POOL = {"pool": show_pool, "regions": show_regions, "compare": show_comparison}
FIELDS: Fields = (
    VIEW, *TYPED_FIELDS, *COMBINING_FIELDS, LAPLACE, LAPLACE_ROWS, RULE, POINT, REPEATS,
    ACCURACY, CORRELATION, STEP,
)  # fmt: skip


def controls(screen: Screen) -> tuple[str, Combining | None]:
    board_styles()
    if not screen[VIEW]:
        brings_pool = DATA.name in st.query_params or METHOD.name in st.query_params
        screen.params[VIEW.name] = "pool" if brings_pool else "profile"
    view = screen.control(VIEW, then=lambda: screen.clear(STEP), label_visibility="collapsed")
    if view in ON_PAPER:
        ON_PAPER[view][0](screen)
        return view, None
    if view == "compare":
        screen.control(REPEATS)
    return view, pick_combining(screen, "moons" if view == "regions" else "heart_disease")


def stage(screen: Screen, settings: tuple[str, Combining | None]) -> None:
    view, combining = settings
    if combining is None:
        ON_PAPER[view][1](screen)
    elif load(combining.pooling.source).is_regression:
        show_averaging(screen, combining.pooling)
    else:
        ON_A_POOL[view](screen, combining)


run_lesson("combine", FIELDS, controls, stage)
