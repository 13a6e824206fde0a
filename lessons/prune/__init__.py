"""Prune an overfitted tree, one cut at a time."""

from dataclasses import replace
from pathlib import Path

from core.trees.recipe import PRUNING_TITLES, Recipe, pruning_methods
from lessons.common.growing import (
    CHI_SQUARE,
    GROWTH_FIELDS,
    LEAST_GAIN,
    pick_algorithm,
    pick_details,
    pick_stopping,
)
from lessons.common.tree_view import DRAWING, FOLD, TREE_FIELDS
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Screen
from lessons.kit.source import GENERATED, REAL, SEED, SOURCE_FIELDS, load, pick_source
from lessons.prune.compare import COMPARE
from lessons.prune.hand import HAND
from lessons.prune.settings import ALPHA, CONFIDENCE, CUTS, METHOD, STRICT, VIEW, PruneSetup
from lessons.prune.steps import STEPS

VIEWS = {"steps": STEPS, "hand": HAND, "compare": COMPARE}
FIELDS = (
    VIEW, *SOURCE_FIELDS, METHOD, STRICT, ALPHA, CONFIDENCE, *GROWTH_FIELDS, LEAST_GAIN, CHI_SQUARE, CUTS,
    *TREE_FIELDS,
)  # fmt: skip


def prepare(screen: Screen) -> Run:
    offered = [*REAL, "watermelon_2_train", "hours_played", *GENERATED]
    source = pick_source(screen, "heart_disease", offered, seed=None)
    view = screen.control(VIEW, then=lambda: screen.clear(STEP, FOLD), labelled=False)
    with screen.more_settings("How the tree grows"):
        source, settings = pick_details(screen, source, pick_algorithm(screen, source, "cart"))
        recipe = Recipe(settings, pick_stopping(screen, source))
        screen.control(DRAWING)
    if view == "steps":
        recipe = _pick_method(screen, recipe, load(source).is_regression)
    screen.control(SEED)
    return VIEWS[view].on(PruneSetup(source, recipe))


def _pick_method(screen: Screen, recipe: Recipe, is_regression: bool) -> Recipe:
    cuts = screen[CUTS]

    def keep_cuts() -> None:
        """Other settings grow another tree, and clear the cuts. These leave the tree as it is."""
        screen[CUTS] = cuts

    methods = {name: PRUNING_TITLES[name] for name in pruning_methods(is_regression)}
    recipe = replace(recipe, pruning=screen.control(replace(METHOD, options=methods), keep_cuts))
    if recipe.pruning == "cost-complexity":
        return replace(recipe, alpha=screen.control(ALPHA, keep_cuts) or None)
    if recipe.pruning == "error-based":
        return replace(recipe, confidence=screen.control(CONFIDENCE, keep_cuts))
    return replace(recipe, strict=screen.control(STRICT, keep_cuts))


LESSON = Lesson(FIELDS, prepare, Path(__file__).with_name("style.css"))
