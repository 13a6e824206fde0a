"""Why trees overfit, and what it takes and costs to stop them early."""

from dataclasses import replace

from ui.fields import Choice, Whole, as_typed
from ui.growing import GROWTH_FIELDS, pick_algorithm, pick_details
from ui.lesson import more_settings, run_lesson
from ui.screen import Screen
from ui.source import GENERATED, REAL, SEED, SOURCE_FIELDS, TEXTBOOK, pick_source
from ui.stepper import STEP
from ui.stopping_views import COST, Trial, show_chi_square, show_cost, show_overfitting
from ui.tree_view import DRAWING, TREE_FIELDS

VIEWS = {"overfit": show_overfitting, "chi-square": show_chi_square, COST: show_cost}
EXAMPLES = {"overfit": "moons", "chi-square": "restaurant", COST: "xor"}
VIEW = Choice(
    "view", "View", "overfit", style="radio",
    options={"overfit": "Watch it overfit", "chi-square": "The chi-square test", COST: "What stopping costs"},
)  # fmt: skip
RULE = Choice(
    "rule",
    "Loosen, step by step",
    "depth",
    options={"depth": "Depth", "min-leaf": "Rows per leaf", "min-gain": "Least gain"},
)
LABEL_NOISE = Whole(
    "label-noise", "Label noise", 0, help="The share of rows given a wrong target.", low=0, high=40, step=5
)
LEVEL = Choice(
    "level",
    "Significance level",
    "0.05",
    options=as_typed(["0.001", "0.01", "0.05", "0.1", "0.25", "0.5"]),
    style="slider",
)
FIELDS = (VIEW, *SOURCE_FIELDS, RULE, LABEL_NOISE, LEVEL, *GROWTH_FIELDS, STEP, *TREE_FIELDS)


def controls(screen: Screen) -> tuple[str, Trial]:
    view = screen.control(VIEW, label_visibility="collapsed")
    is_test = view == "chi-square"
    source = pick_source(
        screen, EXAMPLES[view], [*(TEXTBOOK if is_test else ()), *GENERATED, *REAL], is_test, seed=None
    )
    rule = screen.control(RULE) if view == "overfit" else COST
    level = screen.control(LEVEL) if is_test else LEVEL.default
    noise = (
        0
        if is_test
        else screen.control(replace(LABEL_NOISE, default=20 if view == "overfit" else 0), format="%d%%")
    )
    with more_settings("How the tree grows"):
        source, settings = pick_details(
            screen, source, pick_algorithm(screen, source, "id3" if is_test else "cart")
        )
        screen.control(SEED)
        screen.control(DRAWING)
    return view, Trial(source, settings, rule, noise / 100, float(level))


def stage(screen: Screen, settings: tuple[str, Trial]) -> None:
    view, trial = settings
    VIEWS[view](screen, trial)


run_lesson("stop", FIELDS, controls, stage)
