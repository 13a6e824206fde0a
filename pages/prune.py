"""Prune an overfitted tree, one cut at a time."""

from dataclasses import replace

from core.trees.pruning.error_based import CONFIDENCE as USUAL_CONFIDENCE
from core.trees.recipe import PRUNING_TITLES, Recipe, pruning_methods
from ui.fields import Choice, Flag, Number
from ui.growing import CHI_SQUARE, GROWTH_FIELDS, LEAST_GAIN, pick_algorithm, pick_details, pick_stopping
from ui.lesson import more_settings, run_lesson
from ui.prune.compare import show_comparison
from ui.prune.results import Job
from ui.prune.steps import CUTS, VIEW, show_hand, show_steps
from ui.screen import Screen
from ui.source import GENERATED, REAL, SEED, SOURCE_FIELDS, load, pick_source
from ui.stepper import STEP
from ui.tree_view import DRAWING, TREE_FIELDS

VIEWS = {"steps": show_steps, "hand": show_hand, "compare": show_comparison}
METHOD = Choice("method", "Method", "reduced-error", options={})
STRICT = Flag("strict", "Cut only to improve", False, help="Otherwise a tie goes to the smaller tree.")
ALPHA = Number(
    "alpha",
    "Your α",
    0,
    help="The price of a leaf. At 0, the validation rows choose.",
    low=0,
    high=1e12,
    step=0.005,
    style="box",
)
CONFIDENCE = Number(
    "confidence",
    "Confidence",
    USUAL_CONFIDENCE,
    help="Lower is more pessimistic, and prunes more.",
    low=0.01,
    high=0.5,
    step=0.01,
)
FIELDS = (
    VIEW, *SOURCE_FIELDS, METHOD, STRICT, ALPHA, CONFIDENCE, *GROWTH_FIELDS, LEAST_GAIN,
    CHI_SQUARE, STEP, CUTS,
    *TREE_FIELDS,
)  # fmt: skip


def controls(screen: Screen) -> tuple[str, Job]:
    source = pick_source(
        screen, "heart_disease", [*REAL, "watermelon_2_train", "hours_played", *GENERATED], seed=None
    )
    view = screen.control(VIEW, label_visibility="collapsed")
    methods = {name: PRUNING_TITLES[name] for name in pruning_methods(load(source).is_regression)}
    method = screen.control(replace(METHOD, options=methods)) if view == "steps" else "none"
    strict = method in ("reduced-error", "bottom-up") and screen.control(STRICT)
    alpha = screen.control(ALPHA) if method == "cost-complexity" else 0
    confidence = screen.control(CONFIDENCE) if method == "error-based" else USUAL_CONFIDENCE
    screen.control(SEED)
    with more_settings("How the tree grows"):
        source, settings = pick_details(screen, source, pick_algorithm(screen, source, "cart"))
        stopping = pick_stopping(screen, source)
        screen.control(DRAWING)
    return view, Job(source, Recipe(settings, stopping, method, strict, alpha or None, confidence))


def stage(screen: Screen, settings: tuple[str, Job]) -> None:
    view, job = settings
    VIEWS[view](screen, job)


run_lesson("prune", FIELDS, controls, stage)
