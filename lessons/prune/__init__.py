"""Prune an overfitted tree, one cut at a time."""

from dataclasses import replace
from pathlib import Path

from core.trees.recipe import PRUNING_TITLES, Recipe
from core.trees.settings import preset
from core.trees.stopping import Stopping
from lessons.common.counted_folds import MISTAKES
from lessons.common.growing import (
    CRITERION,
    GROWTH_FIELDS,
    STOPPING_FIELDS,
    pick_algorithm,
    pick_details,
    pick_stopping,
)
from lessons.common.tree_view import DRAWING, FOLD
from lessons.common.typed_tree import TYPED
from lessons.common.weights import CLASS_WEIGHT, class_weight_field
from lessons.kit.fields import Fields, as_typed
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Screen
from lessons.kit.source import (
    GENERATED,
    REAL,
    SEED,
    SOURCE_FIELDS,
    TEXTBOOK,
    Source,
    load,
    pick_source,
    without_choices,
)
from lessons.prune.compare import COMPARE
from lessons.prune.cross_validation import CROSS_VALIDATION, TUNE, FoldSetup
from lessons.prune.hand import HAND
from lessons.prune.settings import ALPHA, CONFIDENCE, CUTS, FOLDS, METHOD, STRICT, VIEW, PruneSetup
from lessons.prune.steps import STEPS

VIEWS = {"steps": STEPS, "hand": HAND, "compare": COMPARE}
_COSTS = {"gini": "Gini", "entropy": "Entropy", "error": "Error rate"}
_FOR_A_TYPED_TREE = ("steps", "hand")
FIELDS: Fields = (
    VIEW, *SOURCE_FIELDS, METHOD, STRICT, ALPHA, CONFIDENCE, FOLDS, TUNE, *GROWTH_FIELDS,
    *STOPPING_FIELDS, TYPED, CUTS, MISTAKES, FOLD, DRAWING, CLASS_WEIGHT,
)  # fmt: skip
# A tree of 17 nodes, which a room can read, and which three cuts make better on unseen rows.
_OPENING = {"data": "moons", "size": "80", "noise": "0.3", "seed": "25"}


def prepare(screen: Screen) -> Run:
    if screen.params.get(VIEW.name) == "cross-validation" and (counted := screen[MISTAKES]):
        screen.control(MISTAKES)
        screen.note("An exercise's counts. Empty this box to cross-validate on data.")
        return CROSS_VALIDATION.on(counted)
    # A textbook's table is too small to split, but will do to judge a typed tree or to leave one out.
    takes_any = screen[TYPED] or screen.params.get(VIEW.name) == "cross-validation"
    small = TEXTBOOK if takes_any else ["watermelon_2_train", "hours_played"]
    source = pick_source(screen, "heart_disease", [*REAL, *small, *GENERATED], seed=None)
    typed = screen[TYPED]
    views = {key: title for key, title in VIEW.options.items() if not typed or key in _FOR_A_TYPED_TREE}
    view = screen.control(replace(VIEW, options=views), then=lambda: screen.clear(STEP, FOLD), labelled=False)
    if typed:
        screen.note(
            "Cross-validating and comparing grow trees of their own. Empty your tree's box for those."
        )
    if view == "cross-validation":
        return _cross_validate(screen, source)
    with screen.more_settings("Your tree" if typed else "How the tree grows"):
        source, recipe = (source, _as_typed(source)) if typed else _pick_growth(screen, source)
        if view != "compare" and not typed and (data := load(source)).classes:
            weighed = replace(recipe.settings, class_weight=screen.control(class_weight_field(data)))
            recipe = replace(recipe, settings=weighed)
        if view != "compare":
            screen.control(TYPED)
            screen.control(DRAWING)
    setup = PruneSetup(source, recipe, typed)
    if view == "steps":
        setup = replace(setup, recipe=_pick_method(screen, recipe, setup.methods))
    if typed and screen[replace(METHOD, options=as_typed(setup.methods))] == "cost-complexity":
        setup = replace(setup, recipe=_pick_cost(screen, source, setup.recipe))
    if view == "steps" and not (typed or setup.recipe.needs_validation):
        setup = replace(setup, source=without_choices(source))
    if not typed or source.name in GENERATED:
        screen.control(SEED)
    return VIEWS[view].on(setup)


def _pick_growth(screen: Screen, source: Source, tuned: str = "alpha") -> tuple[Source, Recipe]:
    source, settings = pick_details(screen, source, pick_algorithm(screen, source, "cart"), tuned)
    return source, Recipe(settings, pick_stopping(screen, source) if tuned == "alpha" else Stopping())


def _as_typed(source: Source) -> Recipe:
    """Of growth's settings only the impurity is left to matter, to cost-complexity."""
    return Recipe(preset("cart", load(source).is_regression))


def _pick_cost(screen: Screen, source: Source, recipe: Recipe) -> Recipe:
    """What cost-complexity charges a typed leaf. A grown one is charged by the criterion that grew it."""
    if load(source).is_regression:
        return recipe
    field = replace(CRITERION, label="A leaf's cost", default=recipe.settings.criterion, options=_COSTS)
    return replace(recipe, settings=replace(recipe.settings, criterion=screen.control(field)))


def _cross_validate(screen: Screen, source: Source) -> Run:
    tuned = screen.control(TUNE)
    folds = screen.control(replace(FOLDS, default=max(FOLDS.low, min(FOLDS.default, len(load(source))))))
    with screen.more_settings("How the tree grows"):
        source, recipe = _pick_growth(screen, source, tuned)
        screen.control(DRAWING)
    screen.control(SEED)
    return CROSS_VALIDATION.on(FoldSetup(source, recipe, folds, tuned))


def _pick_method(screen: Screen, recipe: Recipe, offered: list[str]) -> Recipe:
    cuts = screen[CUTS]

    def keep_cuts() -> None:
        """Other settings grow another tree, and clear the cuts. These leave the tree as it is."""
        screen[CUTS] = cuts

    methods = {name: PRUNING_TITLES[name] for name in offered}
    recipe = replace(recipe, pruning=screen.control(replace(METHOD, options=methods), keep_cuts))
    if recipe.pruning == "cost-complexity":
        return replace(recipe, alpha=screen.control(ALPHA, keep_cuts) or None)
    if recipe.pruning == "error-based":
        return replace(recipe, confidence=screen.control(CONFIDENCE, keep_cuts))
    return replace(recipe, strict=screen.control(STRICT, keep_cuts))


LESSON = Lesson(FIELDS, prepare, Path(__file__).with_name("style.css"), _OPENING)
