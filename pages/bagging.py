"""Bagging, random subspaces and forests, one member at a time."""

import streamlit as st

from ui.bagging.steps import show_steps
from ui.bagging.why import show_why
from ui.component import asset
from ui.fields import Choice, Role
from ui.lesson import run_lesson
from ui.pools import BAGGED, POOL_FIELDS, Pooling, pick_pool, pool_links
from ui.screen import Screen
from ui.source import GENERATED, REAL, TEXTBOOK, pick_source
from ui.stepper import STEP
from ui.tree_view import TREE_FIELDS

VIEWS = {"steps": show_steps, "why": show_why}
VIEW = Choice(
    "view",
    "View",
    "steps",
    Role.VIEW,
    options={"steps": "Add members", "why": "Why it works"},
    style="radio",
)
FIELDS = (VIEW, *POOL_FIELDS, STEP, *TREE_FIELDS)


def controls(screen: Screen) -> tuple[str, Pooling]:
    st.html(f"<style>{asset('bagging.css')}</style>")
    view = screen.control(VIEW, label_visibility="collapsed")
    pooling = pick_pool(
        screen, pick_source(screen, "moons", [*GENERATED, *REAL, *TEXTBOOK], seed=None), BAGGED
    )
    pool_links(screen, pooling)
    return view, pooling


def stage(screen: Screen, settings: tuple[str, Pooling]) -> None:
    view, pooling = settings
    VIEWS[view](screen, pooling)


run_lesson("bagging", FIELDS, controls, stage)
