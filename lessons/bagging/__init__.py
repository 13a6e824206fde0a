"""Bagging, random subspaces and forests."""

from dataclasses import replace
from pathlib import Path

from lessons.bagging.members import ADD_MEMBERS
from lessons.bagging.why import WHY
from lessons.common.pools import BAGGED, POOL_FIELDS, pick_pool, pool_links
from lessons.common.tree_view import TREE_FIELDS
from lessons.kit.fields import OneOf, Role
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Screen
from lessons.kit.source import GENERATED, REAL, TEXTBOOK, pick_source

VIEW = OneOf(
    "view", "View", "steps", Role.VIEW, options={"steps": "Add members", "why": "Why it works"}, style="radio"
)


def prepare(screen: Screen) -> Run:
    view = screen.control(VIEW, then=lambda: screen.clear(STEP), labelled=False)
    source = pick_source(screen, "moons", [*GENERATED, *REAL, *TEXTBOOK], seed=None)
    setup = pick_pool(screen, source, BAGGED)
    pool_links(screen, setup)
    if view == "why":  # it tries every depth, so one study serves them all
        return WHY.on(replace(setup, settings=replace(setup.settings, depth=None)))
    return ADD_MEMBERS.on(setup)


LESSON = Lesson((VIEW, *POOL_FIELDS, *TREE_FIELDS), prepare, Path(__file__).with_name("style.css"))
