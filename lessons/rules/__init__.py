"""What C5.0 adds to C4.5: rule sets, winnowing and costs. Boosting has a lesson of its own."""

from dataclasses import replace

from core.trees.settings import TreeSettings
from lessons.common.growing import GROWTH_FIELDS, pick_algorithm, pick_details
from lessons.common.sums import ROW
from lessons.common.tree_view import TREE_FIELDS
from lessons.kit.fields import OneOf
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import Screen
from lessons.kit.source import (
    GENERATED,
    REAL,
    SEED,
    SOURCE_FIELDS,
    TEXTBOOK,
    Source,
    load,
    pick_source,
    source_params,
)
from lessons.rules import costs, induction, vote, winnowing

_VIEWS = {"rules": "From tree to rules", "vote": "The rules vote", "winnow": "Winnowing", "costs": "Costs"}
VIEW = OneOf("view", "View", "rules", options=_VIEWS, style="radio")

# Iris has short rules that overlap, but its leaves are too pure for noise or costs to sway them.
_EXAMPLES = {"rules": "iris", "vote": "iris", "winnow": "blobs", "costs": "blobs"}
_BOOSTED = {"learner": "c45", "members": "10"}
_MIXED_LEAF = 0.05  # of the rows


def prepare(screen: Screen) -> Run:
    view = screen.control(VIEW, labelled=False)
    source = pick_source(screen, _EXAMPLES[view], [*REAL, *TEXTBOOK, *GENERATED], classes_only=True)
    settings = pick_algorithm(screen, source, "c45")
    noise_features = screen.control(winnowing.NOISE_FEATURES) if view == "winnow" else 0
    with screen.more_settings():
        source, settings = pick_details(
            screen, source, _mixed(settings, source) if view == "costs" else settings
        )
        is_pruned = view in ("rules", "vote") and screen.control(induction.PRUNED)
    screen.link("boosting", "Boost ten C4.5 trees →", source_params(screen, source) | _BOOSTED)
    if view == "winnow":
        return winnowing.STEPS.on(winnowing.WinnowSetup(source, settings, noise_features))
    if view == "costs":
        return costs.STEPS.on(costs.CostSetup(source, settings, screen[costs.costs_field(load(source))]))
    if source.name not in GENERATED:
        screen.hide(SEED)
    return (vote.VOTE if view == "vote" else induction.STEPS).on(
        induction.RuleSetup(source, settings, is_pruned)
    )


def _mixed(settings: TreeSettings, source: Source) -> TreeSettings:
    """A pure leaf answers the same whatever the costs, so leaves are kept large enough to be mixed."""
    return replace(settings, min_leaf=max(settings.min_leaf, int(_MIXED_LEAF * len(load(source)))))


LESSON = Lesson(
    (
        VIEW, *SOURCE_FIELDS, *GROWTH_FIELDS, *TREE_FIELDS,
        induction.PRUNED, ROW, winnowing.NOISE_FEATURES, costs.COSTS,
    ),
    prepare,
)  # fmt: skip
