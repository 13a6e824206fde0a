"""AdaBoost: one round at a time, as a sum of its members, or with the learner's own stumps."""

from lessons.boosting.picking import PICKS
from lessons.boosting.rounds import BELOW, ROUNDS
from lessons.boosting.terms import TERMS, Summed
from lessons.common.pools import CRITERION, DEPTH, LEARNER, MIN_LEAF, POOL_FIELDS, pick_pool, pool_links
from lessons.common.sums import CLASS, ROW, SUMS_STYLE, opening_round, pick_class
from lessons.common.tree_view import TREE_FIELDS
from lessons.kit.fields import OneOf
from lessons.kit.lesson import Lesson, Run, View
from lessons.kit.screen import Screen
from lessons.kit.source import (
    DATA,
    GENERATED,
    REAL,
    TEXTBOOK,
    Source,
    load,
    pick_source,
    source_params,
    with_classes,
    without_choices,
)
from render.frame import Frame, column
from render.markup import link, paragraph

VIEW = OneOf(
    "view", "View", "rounds", style="radio",
    options={"rounds": "Reweigh the rows", "sum": "Add up the members", "pick": "Pick the stumps yourself"},
)  # fmt: skip


def prepare(screen: Screen) -> Run:
    view, every = screen.control(VIEW), [*GENERATED, *TEXTBOOK, *REAL]
    # A numeric target is on offer only to one who came with it, to be sent on.
    offered = [name for name in every if with_classes([name]) or name == screen.params.get(DATA.name)]
    source = without_choices(pick_source(screen, "moons", offered, seed=None))
    if load(source).is_regression:
        return _ONWARD.on(source)
    setup = pick_pool(screen, source, ["adaboost"])
    pool_links(screen, setup)
    if view == "sum":
        summed = Summed(setup, pick_class(screen, load(source)))
        return TERMS.on(summed, opening_round(setup.settings.members))
    if view == "pick" and setup.settings.classifiers:
        screen.note("The given classifiers leave no stump to pick. Empty their box, under More settings.")
    elif view == "pick":
        screen.hide(LEARNER, DEPTH, CRITERION, MIN_LEAF)
        return PICKS.on(setup)
    screen.control(BELOW)
    return ROUNDS.on(setup)


def _send_on(source: Source, step: int, screen: Screen) -> Frame:
    rows = source_params(screen, source)
    return Frame(
        f"AdaBoost needs classes, and '{load(source).target.name}' is a number. Gradient boosting predicts "
        "numbers: each member is fitted to what the earlier ones left over.",
        column(paragraph(link("gradient", "Open these rows in Gradient boosting →", rows))),
    )


_ONWARD = View(_send_on)
LESSON = Lesson((VIEW, *POOL_FIELDS, ROW, CLASS, BELOW, *TREE_FIELDS), prepare, SUMS_STYLE)
